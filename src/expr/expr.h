/* Expressions with C's operators, compiled once against a program's names.
 * The caller owns an Expr and releases it with expr_free(). */
#pragma once

#include "asm/symbols.h"
#include "game/game.h"

enum { MAX_EXPRESSION_DEPTH = 200 };

typedef enum {
    TERM_GHOST,
    TERM_X,
    TERM_Y,
    TERM_DIR,
    TERM_VITALITY,
    TERM_RUNS,
    TERM_REQUEST,
    TERM_STEPS,
    TERM_PC,
    TERM_TICK,
    TERM_SCORE,
    TERM_LIVES,
    TERM_LX,
    TERM_LY,
    TERM_SQUARE,
    TERM_COUNT
} Term;

typedef enum { OF_GAME, OF_GHOST, OF_RUN /* a ghost's, and changing during its run */ } TermOwner;

typedef struct {
    const char *name;
    TermOwner owner;
    const char *help;
} TermInfo;

extern const TermInfo terms[TERM_COUNT];

/* TERM_COUNT if there is none. The name has no $. */
Term term_named(const char *name);

typedef enum {
    NODE_NUMBER,
    NODE_CELL,
    NODE_ARRAY, /* a whole expression only; within one, an array is its first cell */
    NODE_TERM,
    NODE_MEMORY,
    NODE_NOT,
    NODE_COMPLEMENT,
    NODE_CHOICE,
    NODE_AND,
    NODE_OR,
    NODE_OPERATOR,
} NodeKind;

/* What a value depends on. */
typedef struct {
    Set cells;
    bool any_memory; /* through an address that is computed */
    bool ghost, run, world;
    bool names; /* of the program */
} Uses;

/* Whether an operand is, or may be, one of the cells. */
bool may_touch(const Operand *operands, int count, const Uses *uses);

typedef struct Expr Expr;
struct Expr {
    NodeKind kind;
    int64_t value; /* the number, cell, term or operator */
    int length;    /* of the array that a cell is the first of, or 0 */
    Expr *parts[3];
    int depth;
    Uses uses;
};

/* `$1`, `$name`: values that the user has kept. */
typedef struct {
    char *name;
    int64_t value;
} KeptValue;

typedef struct {
    LIST(int64_t) printed;
    LIST(KeptValue) named;
} KeptValues;

/* Null if there is none. */
KeptValue *kept_value_named(const KeptValues *kept, const char *name);

typedef struct {
    const Program *program;
    const KeptValues *kept; /* null in an expression that is kept for later */
    int address;            /* whose local names are seen, or NO_ADDRESS */
} Scope;

static inline Scope scope_of(const Program *program) {
    return (Scope){program, NULL, NO_ADDRESS};
}

/* Reads as much as makes an expression, and moves the cursor past it. Returns null on errors. */
Expr *expr_parse(const char **cursor, Scope scope, Text *error);
/* The same, but the expression must be the whole text. */
Expr *expr_parse_all(const char *text, Scope scope, Text *error);
/* The text with its local names spelt in full, so that it means the same anywhere. The caller frees it. */
char *expr_qualify(const char *text, Scope scope);
/* These take their expressions over. */
Expr *expr_negate(Expr *expr);
Expr *expr_at_address(int address, Expr *there, Expr *elsewhere);
void expr_free(Expr *expr);
/* Either may be null. */
bool expr_same(const Expr *expr, const Expr *other);
bool expr_is_comparison(const Expr *expr);

typedef struct {
    const Game *game;
    int ghost;
    const uint8_t *cells;
    Set *touched;      /* collects the cells that are read; may be null */
    const char *error; /* set by a failure, which makes the value meaningless */
} Evaluation;

static inline Evaluation evaluation_of(const Game *game, int ghost) {
    return (Evaluation){game, ghost, game->ghosts[ghost].cpu.cells, NULL, NULL};
}

int64_t expr_value(const Expr *expr, Evaluation *evaluation);
