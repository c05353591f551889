/* The commands that show code. */
#pragma once

#include "command/command.h"

CommandHandler run_list, run_disassemble, run_backtrace;
