/* Words a value as the sum of its terms, for `why` and `origin`. */
#pragma once

#include "timeline/recording.h"

/* A row for each term of what that step wrote, after the indent. */
void format_sum(Text *out, const Recording *run, int step, int indent);
