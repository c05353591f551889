/* The commands that arrange the screen, which are gdb's. */
#pragma once

#include "command/command.h"

#define PANE_WORDS "src asm maze ghosts regs vars memory cmd"

CommandHandler run_layout, run_focus, run_winheight, run_tui, info_windows;

/* The next open pane in a direction, 1 or -1. */
PaneId next_open_pane(const Arrangement *arrangement, int step);
const char *pane_name(PaneId pane);
