/* The first line of a saved session: the header, and then the version of its format. */
#pragma once

#define SESSION_HEADER "# ghostdbg session "
enum { SESSION_VERSION = 3 };
