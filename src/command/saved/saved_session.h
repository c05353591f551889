/* `save session`: writes the commands that rebuild the session. */
#pragma once

#include "console/command.h"

#define SESSION_HEADER "# ghostdbg session "
enum { SESSION_VERSION = 3 };
