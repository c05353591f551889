/* The interface that a Lambda-Man implements, and the loop that plays a tick against him.
 * A player belongs to one thread; player_free() releases it. */
#pragma once

#include <stdatomic.h>

#include "game/game.h"

typedef struct Player Player;

enum { MAX_NOTED_BYTES = 1 << 16 };

/* What one run of Lambda-Man's program did: its main, or a step. */
typedef struct {
    int tick, instructions;
    const char *failure; /* its name, or null */
    char *lines;         /* of DBUG, as in the trace, and cut short at about MAX_NOTED_BYTES; or null */
} PlayerRun;

struct Player {
    /* Forgets everything and looks at a game that is about to start. */
    void (*start)(Player *player, const Game *game);
    Direction (*move)(Player *player, const Game *game);
    void (*release)(Player *player);
    /* A copy of what he remembers, which the caller frees. Without these a move depends on the game alone,
     * and after start() he can be asked about any moment. The first gives null if it would take over
     * `*bytes`. */
    void *(*save)(Player *player, size_t *bytes);
    void (*restore)(Player *player, const void *saved);
    bool has_program;
    /* Hears his program's DBUG lines and failures. May be null. */
    void (*listen)(void *context, const char *message);
    void *context;
    uint8_t steering;              /* the latest arrow key, for the player `keys` */
    const atomic_int *interrupted; /* cuts start() short, and he must then start again; may be null */
    bool takes_notes;              /* of his program's runs, in: */
    PlayerRun latest;              /* its lines are his, unless they are taken */
    int failures;
    bool failed_to_start; /* his program's main failed, so he never decides a move */
    Text failure;         /* the first run that failed */
    int failure_tick;
    Text error; /* once set, he has passed a limit of ghostdbg's, and the game cannot go on */
};

void player_free(Player *player);
/* Asks for his move, or aborts the game. */
void player_decide(Player *player, Game *game);
/* Begins a tick, and returns whether the game goes on. `player` is null if there is no Lambda-Man. */
bool game_open_tick(Game *game, Player *player);
void game_play_tick(Game *game, Player *player, const Code *codes);
