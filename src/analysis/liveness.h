/* Private to the analysis: which cells may still be read, in this run or a later one. */
#pragma once

#include "analysis/flow.h"

/* A pass of flow_analyse(), once the calls are known. */
void flow_find_liveness(Flow *flow);
