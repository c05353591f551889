/* The file that `set logging` copies output to. */
#pragma once

#include "console/console.h"

bool log_switch(Console *console, bool on);
bool log_set_path(Console *console, const char *arguments);
