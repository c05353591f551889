/* Arranges the findings of `test` for reading. */
#pragma once

#include "testing/verdict.h"

/* Puts the likeliest cause first. */
void rank_findings(Verdict *verdict);
/* Makes one finding of those that have one cause. They must have been ranked. */
void fold_findings(Verdict *verdict);
