/* All that a test has to say of one program: what the checks find, and what games have shown.
 * A Verdict borrows the examples of its tally; verdict_free() releases the rest. */
#pragma once

#include "testing/observation.h"

/* What the games showed of one finding. */
typedef struct {
    const Example *example;
    uint64_t times, games; /* 0 if its message has the figures */
} Evidence;

typedef struct {
    Diagnostics diagnostics; /* the tag of each is its place in the evidence, from 1, or 0 */
    LIST(Evidence) evidence;
} Verdict;

Verdict judge_program(const Program *program, const ObservedProgram *watched);
void verdict_free(Verdict *verdict);
