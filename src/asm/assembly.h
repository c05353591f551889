/* Private to the assembler: the state of one assembly, which owns all that it points to but its options.
 *
 * There is no syntax tree. A pass reads the whole source, expands macros, and evaluates each operand as it
 * comes. A count, a condition or the length of a table may use a name that is defined further on. Such a name
 * has the value from the previous pass, or is unknown, so passes repeat, silently, until one changes no name.
 * A program with no such use takes two passes, or three if it has variables. If the last pass has errors, it
 * is run once more to report them.
 *
 * A pass makes a list of items: instructions, asserts, and anchors, which are places to jump to. Jumps refer
 * to anchors and not to addresses, because the two halves of an `if` may change places. Addresses are given
 * out when the pass ends, as are the cells of variables.
 *
 * A scope is the whole program, a proc, one use of a macro, or one turn of a rept. Each has a hash as its
 * key, which is the same from pass to pass.
 *
 * The head of a statement is its first token after any labels. The function for a statement is given that. */
#pragma once

#include "asm/assembler.h"
#include "asm/conditions.h"
#include "asm/vocabulary.h"

enum { GLOBAL_SCOPE = 0, NAME_BUCKETS = 512, MAX_WORK = 300000000, WORK_FOR_A_TOKEN = 25 };

/* Consecutive tokens, such as one operand. The token after the last can always be read. */
typedef struct {
    const Token *first;
    int count;
} Phrase;

/* A name while assembling. After the last pass it becomes a Symbol. */
typedef struct {
    char *spelling;
    SymbolKind kind;
    uint64_t scope;
    uint64_t proc_scope; /* that of the proc around it, or GLOBAL_SCOPE */
    int next;            /* in its bucket */
    OperandValue value;
    int cell;      /* a proc's return cell, or NONE */
    bool returned; /* `returns`, as the previous pass ended */
    /* The last pass in which it was declared, used, used other than as the target of a jump, and named in
     * lines that a constant test left out: */
    int declared, used, used_as_value, mentioned;
    /* These hold for the pass that declared it: */
    Span span;
    int statement, proc, site;
    int length;   /* of a variable */
    bool indexed; /* it was declared as an array */
    bool placed;  /* by `at` */
    bool returns; /* it is a proc that has a `ret` or a tail call */
    int sets;     /* how often `set` has assigned it */
    Set defines;  /* the -Ds that its value depends on, by index */
    int item;     /* a label's index among the items, once they are in order */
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
    int file; /* the file that declares it */
} Binding;

typedef struct {
    Token name;
    Span span;
    int last_line;       /* its endm */
    Binding *parameters; /* with their defaults */
    int parameter_count;
    const Binding *outer; /* the bindings in force where it was defined */
} Macro;

/* A file, macro body or rept body that is being read. */
typedef struct {
    int file, line, last_line;
    int site;
    const Binding *bindings;
    int macro; /* the macro whose body this is, or NONE */
    /* Of a rept: */
    int turns;
    Token counter;
} SourceInput;

typedef struct {
    char *path;
    Source *source; /* null if it could not be read */
    char *problem;
    bool is_another_path; /* the source was already read under another path, and is not owned here */
} OpenedFile;

typedef enum {
    ITEM_INSTRUCTION,
    ITEM_ANCHOR,
    ITEM_EMPTY_JUMP, /* a jump over no instructions: it makes no code, but may skip asserts */
    ITEM_ASSERT,
    ITEM_PROC_END
} ItemKind;

typedef struct {
    ItemKind kind;
    int anchor;  /* an anchor's number, or that of a jump's target; or NONE */
    int operand; /* which operand gets the anchor's address */
    int name;    /* of a label or a proc, or NONE */
    bool is_return_point;
    bool keeps_instruction; /* a `continue` that no test may do, since that test could be its own target */
    bool stores_address;    /* it stores, or calculates with, pc or a label's address */
    bool is_label_value[MAX_OPERANDS]; /* the operand is a constant that depends on a label, even if it is not
                                          yet known */
    int assert;                        /* an index in the program's asserts */
    Instruction instruction;
    Position position; /* its symbols and proc are indexes of names until names_publish() */
    int address;
} Item;

/* An if, while or proc that has not ended yet. */
typedef struct {
    Keyword keyword;
    Position opening, middle;          /* the middle is its else */
    Condition *condition;              /* of an if or a while, which owns it */
    int break_anchor, continue_anchor; /* of a while; each is NONE until something jumps to it */
    bool decided; /* its test is constant, and the lines that it leaves out were skipped */
    bool has_else, depends_on_define;
    size_t first_item, middle_item;
} OpenBlock;

/* All that begins afresh with each pass. */
typedef struct {
    bool changed;      /* some name differs from the previous pass */
    bool has_unknowns; /* some value was unknown */
    bool truncated;    /* a limit or an error has left some of the source unread */
    size_t errors;
    int muted;             /* while it is positive, errors are neither counted nor shown */
    bool is_peeking;       /* evaluating marks no name or cell as used; see peek_value() */
    bool last_error_shown; /* notes are shown only after an error that was */

    LIST(SourceInput) inputs;
    LIST(Macro) macros;
    LIST(uint64_t) site_keys; /* the key of each site's scope */
    LIST(void *) allocations; /* freed when the pass ends */
    bool over_budget;         /* it has too many characters or instructions to expand any more */
    size_t expanded;          /* the characters that macros, repts and includes have brought in */
    Set builtins_used;        /* see builtin_number() */
    Set defines_used;         /* -Ds, by index; one in a definition counts only once that name is used */
    int assert_words;

    LIST(Token) line; /* the present line, which ends with TOKEN_END */
    Span span;        /* of its statement */
    int statement;
    const char *written; /* the statement's text; null until it is needed */
    int proc;            /* a name, or NONE */

    LIST(OpenBlock) blocks;
    LIST(Item) items;
    int instructions, anchors;
    Set taken_cells; /* by address */
} Pass;

typedef struct {
    Program *program;
    AssemblyOptions options;
    Diagnostics *diagnostics; /* null in a quiet pass */
    size_t first_diagnostic;
    int pass_number;
    uint64_t *work;        /* the effort of all passes, in units that each take about as long */
    uint64_t peeking_work; /* counted apart, so that peeking cannot make a program exceed MAX_WORK */
    int changing;          /* a name that changed in the latest pass */
    NameTable names;
    LIST(OpenedFile) files;
    Pass pass;
} Assembly;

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
