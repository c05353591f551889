/* Loads ghost programs. */
#pragma once

#include "asm/program.h"

/* Takes over the source, which may be null, and marks the defines that it uses. Returns null on errors. */
Program *ghost_assemble(Source *source, Defines *defines, Diagnostics *diagnostics);
/* Reports each define that no program has marked as used. */
void report_unused_defines(const Defines *defines, Diagnostics *diagnostics);

/* These take an array of MAX_GHOSTS programs, in which one may stand several times. */
void open_ghosts(Program **programs, const char *const *names, int count, Defines *defines, bool is_lenient,
                 Diagnostics *diagnostics);
/* Assembles the text of `old` with those defines. With null `defines`, it reads the files again instead: each
 * program keeps its own defines, and one that cannot have changed is shared with `old`. */
void reopen_ghosts(Program **programs, Program *const *old, int count, Defines *defines,
                   Diagnostics *diagnostics);
/* Frees the programs that `kept`, which may be null, does not share. */
void free_ghosts(Program **programs, Program *const *kept);
