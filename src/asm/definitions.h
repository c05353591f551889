/* Private to the assembler: definitions, `set`, and the constants that -D gives. */
#pragma once

#include "asm/assembly.h"

void add_definition(Assembly *assembly, const Token *word, const Token *value);
void add_setting(Assembly *assembly, const Token *head);
/* When the pass ends: defines each -D that the source does not. */
void supply_defines(Assembly *assembly);
/* After the last pass: sets `used` and `is_local_to_macro` in the program's defines. */
void mark_used_defines(Assembly *assembly);
