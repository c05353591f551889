/* The names that the selected ghost's program defines, with their values. The caller frees the list's items.
 */
#pragma once

#include "debug/session.h"

enum { UNCHANGED = -1 };

typedef struct {
    const char *name; /* as it would be written here */
    Operand meaning;
    uint8_t value;   /* of that operand */
    int cell;        /* that it stands for or, as a constant, is the name of; or NO_CELL */
    uint8_t content; /* of that cell */
    int before;      /* its content before the latest motion, or UNCHANGED */
    int length;      /* of an array that begins at that cell, or 0 */
    bool is_local;   /* to the present proc, or the present use of a macro */
} Variable;

typedef LIST(Variable) Variables;

/* The local ones come first. Those of other procs and macros come last, and only if `all` is set. */
Variables session_variables(const Session *session, bool all);
/* The selected ghost's cell before the latest motion or change, or UNCHANGED. After a long way, only a cell
 * whose watch has fired counts as changed. */
int session_cell_before(const Session *session, int cell);
