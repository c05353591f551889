/* Writes a program out as a source with names for its numbers, and with its comments kept. */
#pragma once

#include "asm/program.h"

/* It assembles to the same instructions. Names that the user has given come before any others. */
void format_lifted_source(Text *out, const Program *original);
