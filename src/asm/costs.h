/* Private to the assembler: says where the instructions of a program that is too long have gone. */
#pragma once

#include "asm/assembly.h"

void complain_of_length(Assembly *assembly);
