/* The commands that show and search code. */
#pragma once

#include "command/command.h"

CommandHandler run_list, run_disassemble, run_search;
