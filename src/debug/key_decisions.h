/* Private to the debugger's interface: picks the few decisions of a run that `why` shows on one small
 * screen. */
#pragma once

#include "debug/why.h"

/* Sets `is_key` and `earlier`. */
void choose_key_decisions(Why *why);
