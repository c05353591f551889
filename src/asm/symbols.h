/* Finds a program's names, and the names of its cells and addresses. */
#pragma once

#include "asm/program.h"

enum { NO_ADDRESS = -1 };

/* A name without its sigil. */
const char *bare_name(const char *spelling);

/* Labels and definitions are two sets of names. With % or $ the definition is meant, and otherwise the label.
 */
bool prefers_definition(const char *name);
/* Whether a name is spelt like the one of the two that this passes over, so that either may have been meant.
 * A definition with % or $ is never in doubt, because its sigil tells it apart. */
bool is_in_doubt(Token name, Token label, Token definition);

/* Whether the name is seen, unqualified, from that instruction. */
bool symbol_is_seen(const Program *program, const Symbol *symbol, int address);
/* A label that was given is listed until a better one replaces it. */
bool symbol_is_listed_label(const Program *program, const Symbol *symbol);
bool symbol_is_local(const Symbol *symbol);

/* These find a name whatever its case and sigil. A local one is found by its whole spelling, or from an
 * address that sees it, or if no other line has a local of that name. The address may be NO_ADDRESS. */
const Symbol *program_symbol_at(const Program *program, const char *name, bool label, int address);
const Symbol *program_symbol(const Program *program, const char *name, bool label);
/* What a name means as an operand. */
const Symbol *program_lookup(const Program *program, const char *name, int address);
/* The parameter or counter of the innermost use around an address that has that name, or null. */
const Argument *program_argument(const Program *program, const char *name, int address);
/* Whether is_in_doubt() holds of it. */
bool program_doubts(const Program *program, const char *name, int address);
/* Adds a sentence on what an unknown name might have been, if there is anything to say. */
void program_suggest(Text *out, const Program *program, const char *name, bool only_labels);

/* The last label at or before an address, of those that it sees. */
const Symbol *program_label_before(const Program *program, int address);
/* The first label at an address, or null. */
const Symbol *program_label_at(const Program *program, int address);

/* The author's name for a cell, or else `a` or `[7]`. */
void format_cell(Text *out, const Program *program, int cell);
/* `label`, `label+2` or `*7`. */
void format_address(Text *out, const Program *program, int address);
