/* Puts the findings of `test` in the order in which to read them, and makes one of those that have one cause.
 */
#pragma once

#include "testing/verdict.h"

void rank_findings(Verdict *verdict);
