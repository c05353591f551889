/* Private to the debugger's interface: lists the decisions of a run, by walking through it once. */
#pragma once

#include "debug/why.h"

/* Fills in the decisions. */
void find_decisions(Session *session, Why *why);
