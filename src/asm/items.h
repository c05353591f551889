/* Private to the assembler: adds to a pass's list of items, and gives them their addresses when it ends. */
#pragma once

#include "asm/assembly.h"

/* Of the present statement, with no operands yet. */
Position position_here(Assembly *assembly, Form form);
Item instruction_item(Opcode opcode, Position position);
void set_operand(Item *item, int index, OperandValue value, int column);
/* `mov pc, MARK`. */
Item jump_item(Position position, int mark);

void add_item(Assembly *assembly, Item item);
int new_mark(Assembly *assembly);
void add_mark(Assembly *assembly, int mark);
/* Returns its name, or NONE. */
int add_label(Assembly *assembly, const Token *word, SymbolKind kind);

typedef enum { PERHAPS, SURELY } Certainty;

/* Whether control goes on past the end of these items. */
bool falls_out(const Assembly *assembly, const Item *first, const Item *end, Certainty certainty);
/* The label that a jump or a branch names as its target, or NONE. */
int target_label(const Assembly *assembly, const Item *item);

/* Fills in the program's code, unless it is too long. */
void lay_out(Assembly *assembly);
