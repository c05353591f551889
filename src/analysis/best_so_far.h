/* Recognises a step of a search for the least or the greatest of some values. */
#pragma once

#include "asm/program.h"

typedef enum { BEST_UNKNOWN, BEST_LEAST, BEST_GREATEST } BestEnd;

/* A `jlt` or a `jgt` keeps the best so far if just one of its ways soon copies one operand over the other. */
BestEnd end_kept(const Program *program, int pc);
