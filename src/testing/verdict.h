/* Everything that `test` reports about one program: the findings of the static checks, and those of the
 * games. A Verdict borrows the examples of its tally; verdict_free() releases the rest. */
#pragma once

#include "testing/observation.h"

/* An edit that has cured a fault. */
typedef struct {
    char *edit;                     /* the line as it would be mended, or null */
    size_t runs;                    /* on which the edit was tried */
    double rate_before, rate_after; /* at which they showed the fault */
} Trial;

/* What the games showed of one finding. */
typedef struct {
    const Example *example;
    uint64_t times, games; /* 0 if its message has the figures */
    const char *question;  /* the command that explains the example */
    bool is_guess;         /* nothing proves that its line is the cause */
    bool were_edits_tried;
    Trial trial;
} Evidence;

typedef struct {
    Diagnostics diagnostics; /* each one's tag is its index in `evidence` plus 1, or 0 for none */
    LIST(Evidence) evidence;
} Verdict;

Verdict judge_program(const Program *program, const ObservedProgram *observed, int threads);
void verdict_free(Verdict *verdict);
