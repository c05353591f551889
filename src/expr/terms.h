/* The parts of the game that an expression can name with a $. */
#pragma once

#include "expr/distance.h"
#include "game/game.h"

enum { MAX_TERM_ARGUMENTS = 4 };

typedef enum {
    TERM_GHOST,
    TERM_X,
    TERM_Y,
    TERM_DIR,
    TERM_VITALITY,
    TERM_EXITS,
    TERM_RUNS,
    TERM_REQUEST,
    TERM_STEPS,
    TERM_PC,
    TERM_TICK,
    TERM_SCORE,
    TERM_LIVES,
    TERM_LX,
    TERM_LY,
    TERM_LDIR,
    TERM_FRIGHT,
    TERM_PILLS,
    TERM_GHOSTS,
    TERM_SQUARE,
    TERM_DISTANCE,
    TERM_COUNT
} Term;

typedef enum { OF_GAME, OF_GHOST, OF_RUN /* a ghost's, and changing during its run */ } TermOwner;

typedef struct {
    const char *name;
    TermOwner owner;
    int arguments; /* a ghost's term may omit its argument, and is then the selected ghost's */
    const char *usage, *help;
} TermInfo;

extern const TermInfo terms[TERM_COUNT];

/* TERM_COUNT if there is none. The name has no $. */
Term term_named(const char *name);
/* The ghost must exist. `arguments` are the coordinates of the terms that take those, and only TERM_DISTANCE
 * needs `distances`. */
int64_t term_value(Term term, const Game *game, int ghost, const int64_t *arguments, Distances *distances);
