/* Assembles a ghost, and then settles what only the analysis can see: cells that a pointer reaches, and
 * recursion. */
#pragma once

#include "asm/assembler.h"

/* Like assemble(). With `is_lenient`, a clash or recursion is only a warning; see AssemblyOptions too. */
Program *assemble_and_analyse(Source *source, const Defines *defines, bool is_lenient,
                              Diagnostics *diagnostics);
/* Assembles the same text with other defines. It does not matter if the files have since changed. */
Program *assemble_again(const Program *earlier, const Defines *defines, Diagnostics *diagnostics);
