/* An assembled ghost, with its names and its source map. A program may have many files, one line may have
 * many addresses, and addresses need not rise with lines. A Program owns its files and its symbols;
 * program_free() releases them. */
#pragma once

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

/* One use of text that stands elsewhere. Its own span may have a site in turn. */
typedef struct {
    Span span;
} Site;

typedef struct {
    char *spelling; /* as its author wrote it, sigil included */
    bool is_label;
    bool used;
    Span span;
    Operand value;
    int address; /* of a label; 256 after the last instruction of a full program */
    int alias;   /* the symbol that a definition is another name for, or NO_SYMBOL */
} Symbol;

typedef struct {
    Span span;
    int columns[MAX_OPERANDS]; /* of its operands */
    int symbols[MAX_OPERANDS]; /* what each operand was written as, or NO_SYMBOL */
} Position;

typedef struct {
    Source *source;          /* MAIN_FILE */
    LIST(Source *) includes; /* the files after it */
    LIST(Site) sites;
    int length;
    Instruction code[MAX_INSTRUCTIONS];
    Position positions[MAX_INSTRUCTIONS];
    LIST(Symbol) symbols;
    int cell_symbols[CELL_COUNT]; /* the first name of each cell, or NO_SYMBOL */
} Program;

/* Takes over the source, which may be null. Returns null after reporting every error. */
Program *assemble(Source *source, Diagnostics *diagnostics);
void program_free(Program *program);

/* A name without its sigil. */
const char *bare_name(const char *spelling);
/* Finds a label or a definition, whatever its case and sigil. */
const Symbol *program_symbol(const Program *program, const char *name, bool label);
/* Finds what a name means as an operand: with % or $ a definition comes first, otherwise a label. */
const Symbol *program_lookup(const Program *program, const char *name);
/* The symbol that program_lookup() passes over although the name is spelt like it, or null. Then either may
 * have been meant. A definition with % or $ is never in doubt, because its sigil tells it apart. */
const Symbol *program_rival(const Program *program, const char *name);
const char *program_nearest_name(const Program *program, const char *name);
/* The last label at or before an address. */
const Symbol *program_label_before(const Program *program, int address);
/* The first label at an address, or null. */
const Symbol *program_label_at(const Program *program, int address);

/* The author's name for a cell, or else `a` or `[7]`. */
void format_cell(Text *out, const Program *program, int cell);
/* `label`, `label+2` or `*7`. */
void format_address(Text *out, const Program *program, int address);
