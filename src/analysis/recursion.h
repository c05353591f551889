/* Finds a proc that is called again before it has returned, by way of a jump. The assembler sees only the
 * calls that stand in a proc's own lines. */
#pragma once

#include "analysis/flow.h"

enum { NO_RECURSION = -1 };

/* Whether any proc has a jump that may leave it. Without one there is nothing to find. */
bool procs_jump_out(const Program *program);
/* The address of the call that overwrites the return cell, or NO_RECURSION. A proc that jumps away for good,
 * as to start the run again, may well be called again. */
int find_recursion(const Flow *flow);
