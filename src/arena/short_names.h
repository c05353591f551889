/* Cuts entrants' names down to what tells them apart. It goes by the names alone, which stored results have.
 */
#pragma once

#include "base/text.h"

/* If all are one ghost or team with different values, that is left out and added to `shared`, which may be
 * null. The caller calls lines_clear(). */
Lines short_names(char *const *names, size_t count, Text *shared);
