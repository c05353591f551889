/* Finds the SELs whose JOINs are known before the program runs, so that both can be plain jumps. */
#pragma once

#include "lambdaman/gcc/program.h"

enum { NOT_PAIRED = -1 };

/* For each such SEL, and each of its JOINs, gives the SEL's address. The caller frees the result. */
int32_t *gcc_pair_joins(const GccProgram *program);
