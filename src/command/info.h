/* The part of `info locals` that `backtrace full` shares. */
#pragma once

#include "console/command.h"

/* Adds the variables of the selected frame's proc or macro, a line each. */
void format_locals(Text *out, const Session *session, const char *margin);
