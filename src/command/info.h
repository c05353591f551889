/* `info`: all that the screen shows, as text. */
#pragma once

#include "command/command.h"

CommandHandler info_registers, info_variables, info_labels, info_ghosts, info_game, info_moment, info_profile,
    info_warnings;

/* Those of the selected frame's proc or macro, a line each. */
void format_locals(Text *out, const Session *session, const char *margin);
