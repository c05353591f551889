/* An assembled ghost, with the positions and names of its source.
 * A Program owns its Source and its symbols; program_free() releases them. */
#pragma once

#include "base/source.h"
#include "ghost/isa.h"

enum { NO_SYMBOL = -1 };

typedef struct {
    char *spelling; /* as its author wrote it, sigil included */
    bool is_label;
    bool used;
    int line, column;
    Operand value;
    int address; /* of a label; 256 after the last instruction of a full program */
    int alias;   /* the symbol that a definition is another name for, or NO_SYMBOL */
} Symbol;

typedef struct {
    int line, column;
    int length;                /* of the instruction's text */
    int columns[MAX_OPERANDS]; /* of its operands */
    int symbols[MAX_OPERANDS]; /* what each operand was written as, or NO_SYMBOL */
} Position;

typedef struct {
    Source *source;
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
/* The first instruction on or after a line, or -1. */
int program_address_of_line(const Program *program, int line);
/* An address past the end belongs to the last instruction's line. */
int program_line(const Program *program, int address);
Place program_place(const Program *program, int address);
Place program_symbol_place(const Program *program, const Symbol *symbol);

/* The author's name for a cell, or else `a` or `[7]`. */
void format_cell(Text *out, const Program *program, int cell);
/* `label`, `label+2` or `*7`. */
void format_address(Text *out, const Program *program, int address);
/* The instruction as its author wrote it, without label or comment. */
void format_written(Text *out, const Program *program, int address);
