/* Makes a program from its source. */
#pragma once

#include "asm/program.h"

/* All zeros gives the defaults. */
typedef struct {
    const Defines *defines;
    /* Checks an assert's expression. That is in the debugger's language, which the assembler cannot parse. */
    bool (*can_test)(const Program *program, const char *closed, bool is_lenient, Text *error);
    const Program *earlier; /* the files that it included are taken from it, whatever the disk now has */
    Set reserved;           /* addresses of memory that must not be given out */
    bool is_lenient;        /* likely mistakes are only warnings, so that a saved session always opens */
    bool hides_parameters_from_includes; /* as when sessions of formats 1 and 2 were saved */
} AssemblyOptions;

/* Takes over the source, which may be null. Returns null after reporting every error. */
Program *assemble(Source *source, AssemblyOptions options, Diagnostics *diagnostics);
