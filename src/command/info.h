/* `info`: all that the screen shows, as text. */
#pragma once

#include "command/command.h"

CommandHandler run_info, info_registers, info_variables, info_labels, info_ghosts, info_game, info_moment,
    info_profile, info_warnings;
