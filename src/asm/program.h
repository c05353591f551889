/* An assembled ghost, with its names and its source map. A program may have many files, one line may have
 * many addresses, and addresses need not rise with lines. A Program owns all that it points to;
 * program_free() releases it. */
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

/* Some text on one line, and the site that brought it into the program, or NO_SITE. */
typedef struct {
    int file, line, column, length;
    int site;
} Span;

typedef enum { SITE_INCLUDE, SITE_MACRO, SITE_REPT } SiteKind;

/* One use of text that stands elsewhere. Its own span may have a site in turn. */
typedef struct {
    Span span;
    SiteKind kind;
    const char *name; /* the macro's, or the keyword */
    int turn;         /* of a rept, from 0 */
    int statement;    /* as in a Position */
    int written_in;   /* the site whose parameters its lines see too, or NO_SITE */
    int first_argument, argument_count;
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

/* Only the first stands in the source. Of several names for one thing, the latest from the user is shown. */
typedef enum { BY_SOURCE, BY_LIFTING, BY_USER } Author;

typedef struct {
    const char *spelling; /* as its author wrote it, sigil included; a local one is like `look.x` */
    const char *local;    /* as it is written where it is seen */
    SymbolKind kind;
    bool is_label; /* a proc is one too */
    bool used;
    Author author;
    Span span;
    Operand value;
    int length;       /* of an array, and otherwise 0 */
    int address;      /* of a label; 256 after the last instruction of a full program */
    bool is_negative; /* a constant that was written so, and keeps its sign in a calculation */
    int alias;        /* the symbol that a definition is another name for, or NO_SYMBOL */
    int proc;         /* that it is local to, or NO_SYMBOL */
    int site;         /* the macro use or rept that it is local to, or NO_SITE */
} Symbol;

/* What the assembler made an instruction for. */
typedef enum {
    FORM_WRITTEN,
    FORM_CALL,
    FORM_RETURN,
    FORM_TEST, /* the branch of an if, a while, or a jne and its like */
    FORM_GLUE, /* a jump round the lines of one */
    FORM_FILL, /* of a table */
} Form;

typedef struct {
    Span span;
    int columns[MAX_OPERANDS]; /* of its operands */
    int symbols[MAX_OPERANDS]; /* what each operand was written as, or NO_SYMBOL */
    const char *written;       /* its statement, with a macro's arguments put in */
    int statement;             /* counts the lines as they were read, so each use of a line has its own */
    int proc;                  /* that it is in, or NO_SYMBOL */
    Form form;
    bool takes_address; /* one of its constants is made from `&name` */
    /* What lifting finds its constants to be: */
    Meaning meanings[MAX_OPERANDS];
    bool stores_address;
    bool respelt; /* `written` has names that the source has not */
    /* A test's branch may differ from what was written. This is that, as a comparison of its two operands: */
    Operator comparison;
    int offsets[2]; /* to add to their values */
    bool inverted;  /* it jumps if that fails */
} Position;

/* An `assert` in the source. It has no instruction, so it lies on some of the ways to an address. */
typedef struct {
    Span span;
    const char *written;
    const char *closed; /* the same with every name replaced, so that it means the same anywhere */
    int address;
    bool always;           /* it lies on all those ways; or else on these: */
    bool at_start;         /* of a run */
    bool falls;            /* from the instruction before */
    Set jumps;             /* the instructions that may jump there */
    bool is_pointer_check; /* it is not in the source, but says that this register misses the chosen cells: */
    int pointer;
} SourceAssert;

typedef enum {
    REMARK_HIDDEN_NAME,
    REMARK_NEVER_TRUE,
    REMARK_CONDITIONAL_SET,
    REMARK_SPLIT_OPERAND
} RemarkKind;

/* A likely slip that only the assembler can see. The checks report it. */
typedef struct {
    RemarkKind kind;
    Span span;
    const char *message;
} Remark;

/* What a macro's parameter or a rept's counter stands for in one use, with any outer ones put in. */
typedef struct {
    const char *name, *text;
    bool needs_backslash; /* it is spelt like a register, which the bare word still means */
    bool has_value;       /* it may be a mnemonic or an operator instead */
    OperandKind kind;
    int64_t number; /* with its sign, and of any size */
    int symbol;     /* that it is, if it is a plain name; or NO_SYMBOL */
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
    Set table_cells;              /* a 0 in one takes no instruction */
    Set chosen_cells;             /* that the assembler gave out, to variables, tables and procs */
    Set addressed_cells;          /* whose address `&` gives */
    Set address_entries;          /* cells of tables whose values are made from `&name` */
    /* How it differs from what 0.2.0 made of its source, which an older saved session must say: */
    bool has_moved_cells, parameter_hides_name;
    LIST(SourceAssert) asserts;
    LIST(Remark) remarks;
    LIST(Argument) arguments; /* in the order of their sites */
    Lines strings;            /* that all those point to */
} Program;

void program_free(Program *program);
/* Takes over a string, which then lasts as long as the program. */
const char *program_keep(Program *program, char *string);
/* The cells of tables whose value is 0, and which so are set although nothing writes them. */
Set program_zero_cells(const Program *program);
/* Works out `cell_symbols`. */
void program_name_cells(Program *program);
