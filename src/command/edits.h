/* `edit` and `reload`: changing a ghost without leaving the session. */
#pragma once

#include "command/command.h"

CommandHandler run_edit, run_reload;
