/* Private to the debugger's interface: lists the decisions of a run, by walking through it once. */
#pragma once

#include "debug/why.h"

/* Fills in the decisions, all but `is_key` and `earlier`. */
void find_decisions(Session *session, Why *why);
