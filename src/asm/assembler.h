/* Makes a program from its source. */
#pragma once

#include "asm/program.h"

/* All zeros will do. */
typedef struct {
    const Defines *defines;
    /* An assert is in the debugger's language, which only the caller knows. */
    bool (*can_test)(const Program *program, const char *closed, bool is_lenient, Text *error);
    Set reserved;    /* addresses of memory that must not be given out */
    bool is_lenient; /* what is only likely to be wrong is a warning, so that a saved session always opens */
    bool hides_parameters_from_includes; /* as when sessions of formats 1 and 2 were saved */
} AssemblyOptions;

/* Takes over the source, which may be null. Returns null after reporting every error. */
Program *assemble(Source *source, AssemblyOptions options, Diagnostics *diagnostics);
