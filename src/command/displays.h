/* The commands for values that are shown after every motion. */
#pragma once

#include "console/command.h"

/* Those that the selected ghost's program has the names for. */
