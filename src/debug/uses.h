/* Where the selected ghost's program uses a cell, a label, a constant or a macro. */
#pragma once

#include "debug/session.h"

typedef enum { USE_READ, USE_WRITE, USE_JUMP, USE_CALL, USE_RETURN, USE_NAME, USE_KIND_COUNT } UseKind;

/* It is plain data. Each set is of addresses. */
typedef struct {
    Set of_kind[USE_KIND_COUNT];
    Set computed; /* the uses that are only possible: through a pointer or a computed jump */
} UsesFound;

bool session_uses(Session *session, const char *name, UsesFound *uses, Text *error);
