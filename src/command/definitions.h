/* Turns user-defined commands and blocks back into text, for showing and saving. */
#pragma once

#include "console/command.h"

/* Adds the commands that would make the definition again. */
void format_definition(Text *out, const Console *console, const Definition *definition);
/* Indents the lines of a block by their depth. */
void format_block(Text *out, const Console *console, const Lines *lines, const char *margin);
