/* Words a value as the sum of its terms, for `why` and `origin`. */
#pragma once

#include "console/output.h"
#include "debug/scores.h"

/* A row for each term of what that step wrote, after the indent. */
void format_sum(LinkedText *linked, const Recording *run, int step, TermScope scope, int indent);
