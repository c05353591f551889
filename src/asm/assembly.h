/* Private to the assembler: the state of one assembly, which owns all that it points to but its options.
 *
 * A pass reads the whole source, expands it, and works out every operand at once. A name that is defined
 * further on has the value that the pass before gave it, or is unknown. Passes repeat, quietly, until one
 * changes no name. If that one has errors, it is made once more to word them.
 *
 * A pass makes a list of items, in which the lines of an `if` may change places. Addresses are given out only
 * when it ends, as are the cells of variables.
 *
 * A scope is the whole program, a proc, or one use of a macro or turn of a rept. Each has a key, which is the
 * same from pass to pass. */
#pragma once

#include "asm/assembler.h"
#include "asm/vocabulary.h"

enum { NONE = -1, GLOBAL_SCOPE = 0, NAME_BUCKETS = 512, MAX_WORK = 300000000, WORK_FOR_A_TOKEN = 25 };

/* A run of tokens. The one after it can always be read. */
typedef struct {
    const Token *first;
    int count;
} Phrase;

typedef struct {
    bool known;
    OperandKind kind;
    int64_t number;
    int name;       /* that it was written as, or NONE */
    int waits;      /* the name that keeps it unknown, or NONE */
    int length;     /* in cells, if it is a whole variable */
    bool floats;    /* it comes from a cell that the assembler chose */
    bool addresses; /* it comes from a label */
    bool points;    /* it comes from `&name` */
} OperandValue;

/* A comparison of two operands. */
typedef struct {
    Operator sign;
    OperandValue sides[2];
    int columns[2];
} Comparison;

typedef struct {
    char *spelling;
    SymbolKind kind;
    uint64_t scope, home; /* its home is the proc around it, or else GLOBAL_SCOPE */
    int next;             /* in its bucket */
    OperandValue value;
    int cell; /* a proc's return cell, or NONE */
    /* Passes in which it was last: */
    int declared, used, taken; /* a label is taken if it is used as a value, not jumped to */
    /* These hold for the pass that declared it: */
    Span span;
    int statement, proc, site;
    int length;   /* of a variable */
    bool indexed; /* it was declared as an array */
    bool placed;  /* by `at` */

    bool returns; /* a proc that has a `ret` */
    int sets;     /* how often a setting has been set */
    Set defines;  /* the -Ds that its value depends on, by index */
    int item;     /* of a label, once the items are in order */
} Name;

typedef struct {
    LIST(Name) all; /* of every pass so far */
    int buckets[NAME_BUCKETS];
    LIST(int) declared; /* in this pass */
} NameTable;

/* What a macro's parameter, or a rept's counter, stands for. */
typedef struct Binding {
    Token name;
    Phrase value;
    bool needs_backslash;
    const struct Binding *next;
    bool is_counter;
    int file; /* that declares it */
} Binding;

typedef struct {
    Token name;
    Span span;
    int last_line;       /* its endm */
    Binding *parameters; /* with their defaults */
    int parameter_count;
    const Binding *outer; /* those in force where it was defined */
} Macro;

/* Lines that are being read. */
typedef struct {
    int file, line, last_line;
    int site;
    const Binding *bindings;
    int macro; /* whose body this is, or NONE */
    /* Of a rept: */
    int turns;
    Token counter;
} SourceInput;

typedef struct {
    char *path;
    Source *source; /* null if it could not be read */
    char *problem;
    bool is_another_path; /* for a source that was already read */
} OpenedFile;

typedef enum { ITEM_INSTRUCTION, ITEM_MARK, ITEM_LEAP, ITEM_ASSERT, ITEM_PROC_END } ItemKind;

/* A mark is a place to jump to. A leap is a jump over no instructions, so only asserts notice it. */
typedef struct {
    ItemKind kind;
    int mark;    /* that it is, or that it aims at; or NONE */
    int operand; /* that becomes the address of that mark */
    int name;    /* of a label or a proc, or NONE */
    bool is_return_point;
    bool stores_address; /* or reckons with one */
    int assert;          /* its index in the program */
    Instruction instruction;
    Position position; /* its symbols and proc are names, until the end */
    int address;
} Item;

/* An if, while or proc that has not ended yet. */
typedef struct {
    Keyword keyword;
    Position opening, middle; /* the middle is its else */
    Comparison test;
    bool decided, has_else;
    bool is_switched; /* its test depends on a -D */
    size_t first_item, middle_item;
} OpenBlock;

/* All that begins afresh with each pass. */
typedef struct {
    bool changed;  /* some name is not as the pass before left it */
    bool guessed;  /* some value was unknown */
    bool ran_away; /* a limit was passed, and so some of the source was left out */
    size_t errors;
    int muted;
    bool is_peeking; /* what is worked out now is no use of any name or cell */
    bool noting;     /* the latest error was shown, so notes on it are too */

    LIST(SourceInput) inputs;
    LIST(Macro) macros;
    LIST(uint64_t) site_keys;
    LIST(void *) garbage;
    bool over_budget;
    size_t expanded; /* characters */
    Set builtins_used;
    Set defines_used; /* by index; those that only a definition uses are its own until that is used */
    int assert_words;

    LIST(Token) line; /* it ends with TOKEN_END */
    Span span;        /* of its statement */
    int statement;
    const char *written; /* null until it is needed */
    int proc;            /* a name, or NONE */

    LIST(OpenBlock) blocks;
    LIST(Item) items;
    int instructions, marks;
    Set taken_cells; /* by address */
} Pass;

typedef struct {
    Program *program;
    AssemblyOptions options;
    Diagnostics *diagnostics; /* null in a quiet pass */
    size_t first_diagnostic;
    int pass_number;
    uint64_t *work;        /* of all passes, in steps that each take about as long */
    uint64_t peeking_work; /* counted apart, so that it cannot make a program too large */
    int changing;          /* a name that changed in the latest pass */
    NameTable names;
    LIST(OpenedFile) files;
    Pass pass;
} Assembly;

#define UNKNOWN ((OperandValue){.name = NONE, .waits = NONE})

static inline OperandValue known_value(OperandKind kind, int64_t number) {
    return (OperandValue){true, kind, number, NONE, NONE};
}

static inline OperandValue constant_value(int64_t number) {
    return known_value(OPERAND_CONSTANT, number);
}

static inline bool is_constant(OperandValue value) {
    return value.known && value.kind == OPERAND_CONSTANT;
}

static inline Operand operand_of(OperandValue value) {
    return (Operand){(uint8_t)value.kind, (uint8_t)value.number};
}

static inline Name *name_at(const Assembly *assembly, int index) {
    return &assembly->names.all.items[index];
}

static inline bool is_label_kind(SymbolKind kind) {
    return kind == SYMBOL_LABEL || kind == SYMBOL_PROC;
}

static inline bool is_variable_kind(SymbolKind kind) {
    return kind == SYMBOL_VARIABLE || kind == SYMBOL_TABLE;
}

/* For "%.*s". */
#define SHOWN(token) MIN((token).length, 60), (token).start
