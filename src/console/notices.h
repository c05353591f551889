/* Words what the session has to tell apart from its answers. */
#pragma once

#include "console/console.h"

/* A session's listener, whose context is the console. */
void word_notice(void *context, const Notice *notice);
/* Says how many warnings the checks give, if any. */
void tell_of_warnings(Console *console);
/* After a motion that printed a long trace, says how to hide it. */
void tell_of_flood(Console *console);
