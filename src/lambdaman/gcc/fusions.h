/* Gives each Op the handler that gets to the end of its block in the fewest calls. */
#pragma once

#include "lambdaman/gcc/ops.h"

typedef struct Fusions Fusions;

/* The caller frees the result. */
Fusions *fusions_new(void);
/* The Ops after it must have theirs. `calls` has that fewest number for each of them, and gets this one's. */
void choose_handler(const Fusions *fusions, Op *op, uint16_t *calls);
