/* Private to the assembler: says what an undefined name may have been meant to be. */
#pragma once

#include "asm/names.h"

void complain_of_undefined(Assembly *assembly, const Token *word, Usage usage);
