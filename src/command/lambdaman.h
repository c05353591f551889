/* The command `info lambdaman`. */
#pragma once

#include "command/command.h"

CommandHandler info_lambdaman;
