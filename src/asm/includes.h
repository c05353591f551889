/* Private to the assembler: `include`. Each file is read once, however many passes and lines ask for it. */
#pragma once

#include "asm/assembly.h"

void include_file(Assembly *assembly, const Token *head);
/* Frees the files that the last pass did not give to the program. */
void includes_free(Assembly *assembly);
