/* Private to the assembler: subroutines. `call` stores the return address in the proc's one return cell, and
 * `ret` jumps through that. */
#pragma once

#include "asm/assembly.h"

void begin_proc(Assembly *assembly, const Token *head);
void end_proc(Assembly *assembly, const Token *head);
void add_call(Assembly *assembly, const Token *head);
void add_return(Assembly *assembly, const Token *head);
/* Once the items are in order: complains of any way into a proc but a call, of falling out of one, and of
 * recursion. */
void check_procs(Assembly *assembly);
/* If the jump leads from a proc to another that returns, adds it after a `mov` that passes on the return
 * address. Otherwise returns false. */
bool add_tail_call(Assembly *assembly, Item jump);
