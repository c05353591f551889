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
    int length;  /* of an array, and otherwise 0 */
    int address; /* of a label; 256 after the last instruction of a full program */
    int alias;   /* the symbol that a definition is another name for, or NO_SYMBOL */
    int proc;    /* that it is local to, or NO_SYMBOL */
    int site;    /* the macro use or rept that it is local to, or NO_SITE */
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
    bool always;   /* it lies on all those ways; or else on these: */
    bool at_start; /* of a run */
    bool falls;    /* from the instruction before */
    Set jumps;     /* the instructions that may jump there */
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
    int site;
    const char *name, *text;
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
    Set table_cells;              /* which are set even where no instruction writes them */
    LIST(SourceAssert) asserts;
    LIST(Remark) remarks;
    LIST(Argument) arguments; /* in the order of their sites */
    Lines strings;            /* that all those point to */
} Program;

void program_free(Program *program);
/* Takes over a string, which then lasts as long as the program. */
const char *program_keep(Program *program, char *string);
/* Works out `cell_symbols`. */
void program_name_cells(Program *program);
