/* `goto`, and the marks and checkpoints that it can go to. */
#pragma once

#include "command/command.h"
#include "debug/marks.h"

CommandHandler run_goto, run_mark, run_checkpoint, run_restart, delete_checkpoint, info_checkpoints;

/* Its name and its destination, as `mark` takes them. */
void format_mark(Text *out, const Mark *mark);
/* As `goto` reads it. */
MomentName destination_name(Destination destination);
