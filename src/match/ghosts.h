/* Loads ghost programs. */
#pragma once

#include "asm/program.h"

/* Takes over the source, which may be null, and marks the defines that it uses. Returns null on errors. */
Program *ghost_assemble(Source *source, Defines *defines, Diagnostics *diagnostics);
/* Reports each that no program has marked. */
void report_unused_defines(const Defines *defines, Diagnostics *diagnostics);

/* These take an array of MAX_GHOSTS programs, in which one may stand several times. `kept` may be null. */
void open_ghosts(Program **programs, const char *const *names, int count, Defines *defines, bool is_lenient,
                 Diagnostics *diagnostics);
/* Reads and assembles them again. With null `defines`, each keeps its own, and one that cannot have changed
 * is shared. */
void reopen_ghosts(Program **programs, Program *const *old, int count, Defines *defines,
                   Diagnostics *diagnostics);
void free_ghosts(Program **programs, Program *const *kept);
