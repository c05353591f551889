/* Private to the assembler: `macro` and `rept`. */
#pragma once

#include "asm/assembly.h"

void define_macro(Assembly *assembly, const Token *head);
void use_macro(Assembly *assembly, const Token *head, int index);
void begin_rept(Assembly *assembly, const Token *head);
/* endm or endr. */
void end_body(Assembly *assembly, const Token *head);
/* The member of `builtins_used` for a keyword or a mnemonic, or NONE. */
int builtin_number(Token word);
