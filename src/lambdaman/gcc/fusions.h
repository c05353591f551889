/* Gives each Op the handler that gets to the end of its block in the fewest calls. */
#pragma once

#include "lambdaman/gcc/ops.h"

/* The Ops after it must have theirs. `calls` has that fewest number for each of them, and gets this one's. */
void choose_handler(Op *op, uint16_t *calls);
