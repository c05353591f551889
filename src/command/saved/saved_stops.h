/* `save breakpoints`, and the parts of it that a saved session shares. */
#pragma once

#include "console/command.h"
#include "stops/stop.h"

/* The commands that set a stop again. In a session they give it its own number and hits. */
void format_stop_script(Text *out, const Console *console, const Stop *stop, bool in_session);
/* Whether the file is missing, is empty, or begins with the header. */
bool is_ours_to_replace(const char *path, const char *header);
