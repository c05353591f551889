/* Chooses names for a program's jump targets and cells, from what it does with them. */
#pragma once

#include "analysis/flow.h"

/* Whether it has no label, and no name for any cell. */
bool is_bare(const Program *program);
/* The program must be bare, and the flow its own. `hints` may be null, or the same code with names to borrow.
 */
void lift_names(Program *program, const Flow *flow, const Program *hints);
