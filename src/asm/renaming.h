/* Names that are given to an assembled program, by lifting or by the user, and instructions spelt with them.
 */
#pragma once

#include "asm/symbols.h"

/* A cell, or an address. */
typedef struct {
    bool is_address;
    int number;
} NameTarget;

/* Whether the word could be such a name: a plain one, which hides nothing that is built in. */
bool is_fit_name(const char *name, Text *error);
/* The symbol's, if it stands for one. */
bool name_target_of(const Symbol *symbol, NameTarget *target);
/* The name must be fit, and not one of the source's. If it was given to something else, it moves. */
void program_give_name(Program *program, NameTarget target, const char *name, Author author);
/* After names have been given: makes them the ones that cells and instructions are shown by. */
void program_respell(Program *program);
/* What the CPU executes, with every name that the program has for its operands. */
void format_named_instruction(Text *out, const Program *program, int address);
