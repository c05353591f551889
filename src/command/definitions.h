/* The user's own commands: `define`, `document` and `alias`. */
#pragma once

#include "console/command.h"

/* The commands that would make it again. */
void format_definition(Text *out, const Console *console, const Definition *definition);
/* Indents the lines of a block by their depth. */
void format_block(Text *out, const Console *console, const Lines *lines, const char *margin);
