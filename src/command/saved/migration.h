/* Brings the lines of sessions that older releases saved up to the present format. In format 1, a number with
 * a leading 0 was decimal, a name that is both a label and a definition meant the label, `--a` was two signs,
 * and typed moves came after ticks that may already have needed them. */
#pragma once

#include "console/console.h"

/* Adds the lines that now do what this one did in format 1. */
void migrate_line(Text *out, const char *line, const Console *console);
