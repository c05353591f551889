/* `info`: all that the screen shows, as text. */
#pragma once

#include "console/command.h"

/* Those of the selected frame's proc or macro, a line each. */
void format_locals(Text *out, const Session *session, const char *margin);
