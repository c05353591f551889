/* Everything that `test` reports about one program: the findings of the static checks, and those of the
 * games. A Verdict borrows the examples of its tally; verdict_free() releases the rest. */
#pragma once

#include "testing/observation.h"

/* What the games showed of one finding. */
typedef struct {
    const Example *example;
    uint64_t times, games; /* 0 if its message has the figures */
} Evidence;

typedef struct {
    Diagnostics diagnostics; /* each one's tag is its index in `evidence` plus 1, or 0 for none */
    LIST(Evidence) evidence;
} Verdict;

Verdict judge_program(const Program *program, const ObservedProgram *observed);
void verdict_free(Verdict *verdict);
