/* The tables that `arena` prints. */
#pragma once

#include "arena/standings.h"

/* Adds the table of all the games, then one for each group, and then their notes. With `has_details`, each
 * table has a second part. There must be some games. */
void format_standings(Text *out, const Standings *standings, const GameNumbers *games, bool has_details);
