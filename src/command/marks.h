/* Turns marks and destinations into the text that `mark` and `goto` read. */
#pragma once

#include "console/command.h"
#include "debug/marks.h"

/* Its name and its destination, as `mark` takes them. */
void format_mark(Text *out, const Mark *mark);
MomentName destination_name(Destination destination);
