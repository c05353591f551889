/* Names that lifting or the user gives to an assembled program, and instructions spelt with them. */
#pragma once

#include "asm/symbols.h"

/* A cell, an array of cells in memory, or an address. */
typedef struct {
    bool is_address;
    int number;
    int length; /* of an array, and otherwise 0 */
} NameTarget;

/* Whether a name may be given: it must be a plain word that hides nothing built in. */
bool is_valid_name(const char *name, Text *error);
/* Gets the cell or address that a symbol stands for. Returns false if it stands for neither. */
bool name_target_of(const Symbol *symbol, NameTarget *target);
/* The name must be valid, and not one of the source's. If it was given to something else, it moves. */
void program_give_name(Program *program, NameTarget target, const char *name, Author author);
/* After names have been given: makes them the ones that cells and instructions are shown by. */
void program_respell(Program *program);
/* What the CPU executes, with every name that the program has for its operands. */
void format_named_instruction(Text *out, const Program *program, int address);
