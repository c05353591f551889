/* `goto`, and the marks and checkpoints that it can go to. */
#pragma once

#include "console/command.h"
#include "debug/marks.h"

/* Its name and its destination, as `mark` takes them. */
void format_mark(Text *out, const Mark *mark);
/* As `goto` reads it. */
MomentName destination_name(Destination destination);
