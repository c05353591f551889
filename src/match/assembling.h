/* Assembles a ghost, and then settles what only the analysis can see: cells that a pointer reaches, and
 * recursion. */
#pragma once

#include "asm/assembler.h"

/* As assemble(). A lenient one warns of what would be refused; see AssemblyOptions. */
Program *assemble_and_analyse(Source *source, const Defines *defines, bool is_lenient,
                              Diagnostics *diagnostics);
