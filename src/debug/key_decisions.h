/* Private to the debugger's interface: picks the decisions that tell a run's story on one small screen. */
#pragma once

#include "debug/why.h"

/* Sets `is_key` and `earlier`. */
void choose_key_decisions(Why *why);
