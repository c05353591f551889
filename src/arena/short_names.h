/* Shortens entrants' names to the parts that tell them apart. It looks at no files, because merged results
 * have only the names. */
#pragma once

#include "base/text.h"

/* If all are one ghost or team with different values, as in `a.g N=1` and `a.g N=2`, that team's name is left
 * out and added to `shared`, which may be null. The caller calls lines_clear(). */
Lines short_names(char *const *names, size_t count, Text *shared);
