/* Private to the assembler: adds to a pass's list of items, and gives them their addresses when it ends. */
#pragma once

#include "asm/assembly.h"

/* The position of the present statement, with no operands yet. */
Position position_here(Assembly *assembly, Form form);
Item instruction_item(Opcode opcode, Position position);
void set_operand(Item *item, int index, OperandValue value, int column);
/* `mov pc, ANCHOR`. */
Item jump_item(Position position, int anchor);

void add_item(Assembly *assembly, Item item);
/* Returns a number for an anchor, which jumps may use before add_anchor() places it. */
int new_anchor(Assembly *assembly);
void add_anchor(Assembly *assembly, int anchor);
/* Declares a label here. Returns its name, or NONE. */
int add_label(Assembly *assembly, const Token *word, SymbolKind kind);

typedef enum { PERHAPS, SURELY } Certainty;

/* Whether control passes the end of these items. PERHAPS counts a jump that may come back. SURELY does not,
 * and also ignores a label that nothing uses. */
bool falls_through(const Assembly *assembly, const Item *first, const Item *end, Certainty certainty);
/* The label that a jump or a branch names as its target, or NONE. */
int target_label(const Assembly *assembly, const Item *item);

/* Fills in the program's code, unless it is too long. */
void lay_out(Assembly *assembly);
