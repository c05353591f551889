/* The names that the selected ghost's program defines, with their values. The caller calls variables_free().
 */
#pragma once

#include "debug/session.h"
#include "timeline/recording.h"

enum { UNCHANGED = -1 };

typedef struct {
    char *name; /* as it would be typed in the selected frame */
    const Symbol *symbol;
    uint8_t value;   /* of the operand that it names */
    int cell;        /* that it stands for or, as a constant, is the name of; or NO_CELL */
    uint8_t content; /* of that cell */
    int before;      /* its content before the latest motion, or UNCHANGED */
    int length;      /* of an array that begins at that cell, or 0 */
    bool is_local;   /* to the present proc, or the present use of a macro */

} Variable;

typedef LIST(Variable) Variables;

/* The local ones come first. Those of other procs and macros come last, and only if `all` is set. */
Variables session_variables(const Session *session, bool all);
void variables_free(Variables variables);
/* The selected ghost's cell before the latest motion or change, or UNCHANGED. After a motion of more than a
 * run, only a cell whose watch has fired counts as changed. */
int session_cell_before(const Session *session, int cell);

/* The cells that matter most now, in order: those that the present line reads or writes, those that are
 * watched, and those that have just changed. Returns how many it has put in `cells`, which has room for
 * CELL_COUNT. */
int session_cells_in_use(Session *session, int *cells);
