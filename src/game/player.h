/* The interface that a Lambda-Man implements, and the loop that plays a tick against him.
 * A player belongs to one thread; player_free() releases it. */
#pragma once

#include <stdatomic.h>

#include "game/game.h"

typedef struct Player Player;

enum { MAX_DBUG_BYTES = 1 << 16 };

/* What one run of Lambda-Man's program did: its main, or a step. */
typedef struct {
    int tick, instructions;
    const char *failure; /* the name of its fault, or null */
    char *lines;         /* its DBUG output as in the trace, cut at about MAX_DBUG_BYTES; or null */
} PlayerRun;

struct Player {
    /* Forgets everything and looks at a game that is about to start. */
    void (*start)(Player *player, const Game *game);
    Direction (*move)(Player *player, const Game *game);
    void (*release)(Player *player);
    /* save() returns a copy of his memory, which the caller frees, and sets `*bytes` to its size; or null if
     * that would be more than `*bytes`. Both are null for a player whose move depends on the game alone.
     * After start(), such a player can be asked about any moment. */
    void *(*save)(Player *player, size_t *bytes);
    void (*restore)(Player *player, const void *saved);
    bool has_program;
    /* Called with each DBUG line and failure of his program. May be null. */
    void (*listen)(void *context, const char *message);
    void *context;
    uint8_t steering;              /* the latest arrow key, for the player `keys` */
    const atomic_int *interrupted; /* cuts start() short, and he must then start again; may be null */
    bool keeps_dbug_lines;         /* whether to keep DBUG output in `latest` */
    PlayerRun latest;              /* he frees its lines, unless the caller takes them */
    int failures;
    bool failed_to_start; /* his program's main failed, so he never decides a move */
    Text failure;         /* the message for the first run that failed */
    int failure_tick;
    Text error; /* once set, he has passed a limit of ghostdbg's, and the game cannot go on */
};

void player_free(Player *player);
/* Asks for his move, or aborts the game. */
void player_decide(Player *player, Game *game);
/* Begins a tick, and returns whether the game goes on. `player` is null if there is no Lambda-Man. */
bool game_open_tick(Game *game, Player *player);
void game_play_tick(Game *game, Player *player, const Code *codes);
