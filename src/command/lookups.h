/* The topics of `info` that find things in the selected ghost's program. */
#pragma once

#include "command/command.h"

CommandHandler info_line, info_source, info_sources, info_symbol, info_address, info_functions, info_uses;
