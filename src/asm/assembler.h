/* Makes a program from its source. */
#pragma once

#include "asm/program.h"

/* Both parts may be null. */
typedef struct {
    const Defines *defines;
    /* An assert is in the debugger's language, which only the caller knows. */
    bool (*can_test)(const Program *program, const char *closed, Text *error);
} AssemblyOptions;

/* Takes over the source, which may be null. Returns null after reporting every error. */
Program *assemble(Source *source, AssemblyOptions options, Diagnostics *diagnostics);
