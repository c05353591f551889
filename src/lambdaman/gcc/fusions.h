/* Gives each Op the handler that gets to the end of its block in the fewest calls. */
#pragma once

#include "lambdaman/gcc/ops.h"

/* The Ops after `op` must already have handlers. `calls[i]` is the number of handlers that run from op[i] to
 * the end of its block, and this sets calls[0]. */
void choose_handler(Op *op, uint16_t *calls);
