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
    NODE_ARRAY,       /* a whole expression only; within one, an array is its first cell */
    NODE_RANGE,       /* an array whose first cell and length are worked out each time */
    NODE_TERM,        /* a part of the game, such as $tick */
    NODE_CONVENIENCE, /* a convenience variable */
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
    bool ghost;      /* which ghost is selected */
    bool run;        /* a term that changes during a run, such as $steps */
    bool run_count;  /* $runs */
    bool world;      /* any term or convenience variable */
    bool names;      /* the program's names */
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

/* When an expression is evaluated, which limits what it may hold. */
typedef enum {
    FOR_DISPLAY, /* at any time, so it assigns nothing */
    FOR_STOP,    /* while the game plays, so it assigns only to convenience variables */
    FOR_TEST,    /* now; an assignment would be a typo for == */
    FOR_COMMAND,
} Occasion;

typedef struct {
    Scope scope;
    KeptValues *kept; /* may be null; it must outlive the expression */
    Occasion occasion;
    bool was_accepted; /* it was accepted before, so a likely mistake in it is not refused */
} ExprContext;

static inline ExprContext global_context(const Program *program) {
    return (ExprContext){.scope = global_scope(program), .occasion = FOR_DISPLAY};
}

/* Reads as much as makes an expression, and moves the cursor past it. Returns null on errors. */
Expr *expr_parse(const char **cursor, ExprContext context, Text *error);
/* The same, but the expression must be the whole text. */
Expr *expr_parse_all(const char *text, ExprContext context, Text *error);
/* Returns the text with each name qualified, so that it means the same in any scope. The caller frees it. */
char *expr_qualify(const char *text, ExprContext context);
/* These take over their arguments. The second makes `$pc == address ? there : elsewhere`. */
Expr *expr_negate(Expr *expr);
Expr *expr_at_address(int address, Expr *there, Expr *elsewhere);
void expr_free(Expr *expr);
/* Either may be null. */
bool expr_same(const Expr *expr, const Expr *other);
bool expr_is_comparison(const Expr *expr);

/* Whether the expression can be assigned to, at least in some games. */
bool expr_is_lvalue(const Expr *expr);

/* Makes an assignment to the game. The target's parts have been evaluated to numbers. Returns null, or an
 * error message that lasts until the evaluation ends. */
typedef const char *Assigner(void *context, const Expr *target, int64_t value);

typedef struct {
    const Game *game;
    int ghost;
    const uint8_t *cells;
    Set *touched;      /* collects the cells that are read; may be null */
    const char *error; /* set by a failure, which makes the value meaningless */
    bool assigns;      /* if false, an assignment gives its value but changes nothing */
    Assigner *assign;  /* for an expression FOR_COMMAND */
    void *context;
} Evaluation;

static inline Evaluation evaluation_of(const Game *game, int ghost) {
    return (Evaluation){.game = game, .ghost = ghost, .cells = game->ghosts[ghost].cpu.cells};
}

int64_t expr_value(const Expr *expr, Evaluation *evaluation);

/* Cells in a row. A single cell has the length 0. */
typedef struct {
    int cell, length;
} Extent;

/* The cells that an expression names now. If it names none, the cell is NO_CELL and nothing is evaluated. */
Extent expr_extent(const Expr *expr, Evaluation *evaluation);
