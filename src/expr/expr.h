/* Expressions with C's operators, compiled once against a program's names.
 * The caller owns an Expr and releases it with expr_free(). */
#pragma once

#include "asm/symbols.h"
#include "expr/kept.h"
#include "expr/terms.h"

enum { MAX_EXPRESSION_DEPTH = 200 };

#define RANGE_ERROR "The count after @ must be at least 1, and stay within memory."

typedef enum {
    NODE_NUMBER,
    NODE_CELL,
    NODE_ARRAY, /* a whole expression only; within one, an array is its first cell */
    NODE_RANGE, /* an array whose first cell and length are worked out each time */
    NODE_TERM,
    NODE_KEPT,
    NODE_MEMORY,
    NODE_NOT,
    NODE_COMPLEMENT,
    NODE_CHOICE,
    NODE_AND,
    NODE_OR,
    NODE_OPERATOR,
    NODE_ABS,
    NODE_MIN,
    NODE_MAX,
    NODE_ASSIGN,  /* with an operator, or NO_OPERATOR */
    NODE_POSTFIX, /* the same, but its value is the old one */
} NodeKind;

/* What a value depends on. */
typedef struct {
    Set cells;
    bool any_memory; /* through an address that is computed */
    bool ghost, run, world;
    bool names; /* of the program */
    bool terms, kept, assigns;
    bool unset; /* a convenience variable that had no value when this was read */
} Uses;

/* Whether an operand is, or may be, one of the cells. */
bool may_touch(const Operand *operands, int count, const Uses *uses);

typedef struct Expr Expr;
struct Expr {
    NodeKind kind;
    int64_t value;        /* the number, cell, term, operator, or index of a convenience variable */
    int64_t source_value; /* of a number: what the assembler would make of the same text */
    int length;           /* of the array that a cell is the first of, or 0 */
    Expr *parts[MAX_TERM_ARGUMENTS];
    KeptValues *kept;
    const uint8_t *cells; /* of an array from the history */
    Distances *distances;
    int depth;
    Uses uses;
};

/* When an expression is worked out, which limits what it may hold. */
typedef enum {
    FOR_DISPLAY, /* at any time, so it assigns nothing */
    FOR_STOP,    /* while the game plays, so it assigns only to convenience variables */
    FOR_TEST,    /* now; an assignment would be a slip for == */
    FOR_COMMAND,
} Occasion;

typedef struct {
    Scope scope;
    KeptValues *kept; /* may be null; it must outlive the expression */
    Occasion occasion;
    bool was_accepted; /* it has been typed before, so what is merely doubtful is not refused */
} ExprContext;

static inline ExprContext global_context(const Program *program) {
    return (ExprContext){.scope = global_scope(program), .occasion = FOR_DISPLAY};
}

/* Reads as much as makes an expression, and moves the cursor past it. Returns null on errors. */
Expr *expr_parse(const char **cursor, ExprContext context, Text *error);
/* The same, but the expression must be the whole text. */
Expr *expr_parse_all(const char *text, ExprContext context, Text *error);
/* The text with a lasting spelling for each name, so that it means the same in any scope. The caller frees
 * it. */
char *expr_qualify(const char *text, ExprContext context);
/* These take their expressions over. */
Expr *expr_negate(Expr *expr);
Expr *expr_at_address(int address, Expr *there, Expr *elsewhere);
void expr_free(Expr *expr);
/* Either may be null. */
bool expr_same(const Expr *expr, const Expr *other);
bool expr_is_comparison(const Expr *expr);

/* Whether it can be assigned to, at least in some games. */
bool expr_is_place(const Expr *expr);

/* Changes the game. The target's parts are numbers. Returns an error that lasts until the evaluation ends, or
 * null. */
typedef const char *Assigner(void *context, const Expr *target, int64_t value);

typedef struct {
    const Game *game;
    int ghost;
    const uint8_t *cells;
    Set *touched;      /* collects the cells that are read; may be null */
    const char *error; /* set by a failure, which makes the value meaningless */
    bool assigns;      /* otherwise an assignment only has its value */
    Assigner *assign;  /* for an expression FOR_COMMAND */
    void *context;
} Evaluation;

static inline Evaluation evaluation_of(const Game *game, int ghost) {
    return (Evaluation){game, ghost, game->ghosts[ghost].cpu.cells};
}

int64_t expr_value(const Expr *expr, Evaluation *evaluation);

/* Cells in a row. A single cell has the length 0. */
typedef struct {
    int cell, length;
} Extent;

/* Where a cell or an array is now. For anything else the cell is NO_CELL, and nothing is worked out. */
Extent expr_extent(const Expr *expr, Evaluation *evaluation);
