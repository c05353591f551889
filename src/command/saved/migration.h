/* Brings the lines of sessions that older releases saved up to the present format. */
#pragma once

#include "console/console.h"

/* Adds the lines that now do what this one did in format 1. */
void migrate_line(Text *out, const char *line, const Console *console);
