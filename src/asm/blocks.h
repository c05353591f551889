/* Private to the assembler: `if` and `while`, and the stack of blocks that they share with procs. */
#pragma once

#include "asm/assembly.h"

void begin_if(Assembly *assembly, const Token *head);
void begin_else(Assembly *assembly, const Token *head);
void end_if(Assembly *assembly, const Token *head);
void begin_while(Assembly *assembly, const Token *head);
void end_while(Assembly *assembly, const Token *head);
/* Adds a `break` or a `continue`. */
void add_break(Assembly *assembly, const Token *head);

/* Pushes a block. Returns null after an error. */
OpenBlock *open_block(Assembly *assembly, const Token *head, Keyword keyword);
/* Takes the innermost block of that kind off the stack, complaining of any inside it. The caller frees its
 * condition. Returns false if there is none. */
bool close_block(Assembly *assembly, const Token *head, Keyword keyword, OpenBlock *block);
/* Pops all but the outermost `kept` blocks, and reports that each has no end. */
void complain_of_open_blocks(Assembly *assembly, size_t kept);
