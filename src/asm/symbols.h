/* The names by which a program's cells and addresses are shown. */
#pragma once

#include "asm/scope.h"

/* Whether a symbol belongs in a list of labels. One from lifting or the user does until a better replaces
 * it. */
bool symbol_is_listed_label(const Program *program, const Symbol *symbol);
/* Adds a sentence on what an unknown name might have been, if there is anything to say. */
void program_suggest(Text *out, const Program *program, const char *name, bool only_labels);

/* The last label at or before an address, among those that are in scope there. */
const Symbol *program_label_before(const Program *program, int address);
/* The best label at an address, or null. */
const Symbol *program_label_at(const Program *program, int address);

/* The author's name for a cell, or else `a` or `[7]`. */
void format_cell(Text *out, const Program *program, int cell);
/* `label`, `label+2` or `*7`. */
void format_address(Text *out, const Program *program, int address);
/* The label of a subroutine, or its address. The code at address 0 is `main`, if it has no label of its own.
 */
void format_subroutine(Text *out, const Program *program, int entry);
