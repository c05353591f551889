/* An assembled ghost, with its names and its source map. A program may have many files, one line may have
 * many addresses, and addresses need not rise with lines. A Program owns all that it points to;
 * program_free() releases it.
 *
 * A span is a stretch of one line. A site is an `include`, a use of a macro or a turn of a rept. Each span
 * names the site that brought it into the program, and each site has a span, so they form a chain that leads
 * back to the main file. */
#pragma once

#include "asm/defines.h"
#include "base/operators.h"
#include "base/set.h"
#include "base/source.h"
#include "ghost/isa.h"

enum { NO_SYMBOL = -1, NO_SITE = -1, MAIN_FILE = 0 };

typedef struct {
    int file, line;
} FileLine;

typedef struct {
    int file, line, column, length;
    int site; /* or NO_SITE */
} Span;

typedef enum { SITE_INCLUDE, SITE_MACRO, SITE_REPT } SiteKind;

typedef struct {
    Span span;
    SiteKind kind;
    const char *name; /* the macro's, or the keyword */
    int turn;         /* of a rept, from 0 */
    int statement;    /* as in a Position */
    int written_in;   /* the site around its definition, whose parameters it sees too; or NO_SITE */
    int first_argument, argument_count;
    Span definition; /* of a macro; for any other site, its own span */
} Site;

typedef enum {
    SYMBOL_LABEL,
    SYMBOL_PROC,
    SYMBOL_DEFINITION,
    SYMBOL_SETTING,
    SYMBOL_VARIABLE,
    SYMBOL_TABLE,
    SYMBOL_RETURN_CELL
} SymbolKind;

/* Who gave a name. Of several names for one thing, the latest from the user is shown. */
typedef enum { BY_SOURCE, BY_LIFTING, BY_USER } Author;

typedef struct {
    const char *spelling; /* as its author wrote it, sigil included; a local one is like `look.x` */
    const char *local;    /* as it is written within its scope: `x` */
    SymbolKind kind;
    bool is_label; /* true for a proc too */
    bool used;
    Author author;
    Span span;
    Operand value;
    int length;       /* of an array, and otherwise 0 */
    int address;      /* of a label; 256 after the last instruction of a full program */
    bool is_negative; /* a constant that was written negative, and keeps its sign in a calculation */
    int alias;        /* the symbol that a definition is another name for, or NO_SYMBOL */
    int proc;         /* the proc that it is local to, or NO_SYMBOL */
    int site;         /* the macro use or rept that it is local to, or NO_SITE */
} Symbol;

/* What the assembler made an instruction for. */
typedef enum {
    FORM_WRITTEN,
    FORM_CALL,
    FORM_RETURN,
    FORM_TEST,      /* the branch of an if, a while, or a jne and its like */
    FORM_GLUE,      /* a jump that one of those needs besides its test */
    FORM_FILL,      /* a `mov` that fills a table */
    FORM_BREAK,     /* the jump of a break or a continue */
    FORM_TAIL_CALL, /* a jump from one proc to another, or the `mov` that passes on its return address */
} Form;

/* All that is known of one instruction's source. */
typedef struct {
    Span span;
    int columns[MAX_OPERANDS]; /* of its operands */
    int symbols[MAX_OPERANDS]; /* what each operand was written as, or NO_SYMBOL */
    const char *written;       /* its statement, with a macro's arguments put in */
    int statement;             /* counts the lines as they were read, so each use of a line has its own */
    int proc;                  /* the proc that it is in, or NO_SYMBOL */
    bool is_negative[MAX_OPERANDS]; /* it is a constant that was below 0 */
    Form form;
    /* These addresses may pass 255, in a program that is too long. Each is -1 if there is none. */
    int target;              /* of a jump or a branch to a constant */
    int label_value;         /* of the label or return point that it has as a plain value */
    bool names_label;        /* it has a label in an operand */
    bool calculates_address; /* it reads pc, or has a constant that is worked out from a label */
    bool takes_address;      /* one of its constants is made from `&name` */
    /* What lifting finds its constants to be: */
    Meaning meanings[MAX_OPERANDS];
    bool stores_address;
    bool respelt; /* `written` has been rewritten with names that the source lacks */
    /* A test's branch may differ from the source: `if x <= 7` can become `jlt ..., x, 8`. These give the
     * comparison as it was written: */
    Operator comparison;
    int offsets[2]; /* to add to the values of the branch's two operands */
    bool inverted;  /* the branch jumps if the comparison fails */
    int clause;     /* from 1, in a test that has &&, || or !, or in a loop that has a break or a continue;
                       otherwise 0 */
    /* Where an `if` holds only a jump, a branch may do that jump too. Otherwise the line is 0. */
    Span jump_span;
    int jump_statement;
} Position;

/* An `assert` in the source. It has no instruction, so it belongs to some of the paths into an address, and
 * not to the address itself. One that stands above a label is not passed by a jump to that label. */
typedef struct {
    Span span;
    const char *written;
    const char *closed; /* the same with every name replaced, so that it means the same anywhere */
    int address;
    bool always;           /* every path into the address passes it; if not, these do: */
    bool at_start;         /* the start of a run */
    bool falls;            /* falling through from the instruction before */
    Set jumps;             /* the jumps from these addresses */
    bool is_pointer_check; /* the analysis added it, to check that `pointer` reaches none of chosen_cells */
    int pointer;           /* a register */
} SourceAssert;

typedef enum {
    REMARK_HIDDEN_NAME,
    REMARK_NEVER_TRUE,
    REMARK_CONDITIONAL_SET,
    REMARK_SPLIT_OPERAND
} RemarkKind;

/* A likely mistake that only the assembler can see. The checks report it. */
typedef struct {
    RemarkKind kind;
    Span span;
    const char *message;
} Remark;

/* What a macro's parameter or a rept's counter stands for in one use, with any outer ones put in. */
typedef struct {
    const char *name, *text;
    bool needs_backslash; /* it is spelt like a register, which the bare word still means */
    bool has_value;       /* false for a mnemonic or an operator */
    OperandKind kind;
    int64_t number; /* with its sign, and of any size */
    int symbol;     /* if the argument is a plain name; otherwise NO_SYMBOL */
} Argument;

typedef struct {
    Source *source;          /* MAIN_FILE */
    LIST(Source *) includes; /* the files after it */
    Defines defines;
    LIST(Site) sites;
    int length;
    Instruction code[MAX_INSTRUCTIONS];
    Position positions[MAX_INSTRUCTIONS];
    LIST(Symbol) symbols;
    int cell_symbols[CELL_COUNT]; /* the first name of each cell, or NO_SYMBOL */
    Set table_cells;              /* the cells of tables */
    Set chosen_cells;             /* the cells that the assembler gave to variables, tables and procs */
    Set addressed_cells;          /* the cells whose address `&` takes */
    Set address_entries;          /* cells of tables whose values are made from `&name` */
    /* Whether version 0.2.0 assembled this source differently. An older saved session must warn of that. */
    bool has_moved_cells, parameter_hides_name;
    LIST(SourceAssert) asserts;
    LIST(Remark) remarks;
    LIST(Argument) arguments; /* in the order of their sites */
    Lines strings;            /* owns the strings that the fields above point to */
} Program;

void program_free(Program *program);
/* Takes over a string, which then lasts as long as the program. */
const char *program_keep(Program *program, char *string);
/* The cells of tables whose value is 0. They count as set, although no instruction writes them. */
Set program_zero_cells(const Program *program);
/* Works out `cell_symbols`. */
void program_name_cells(Program *program);
