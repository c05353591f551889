/* Locations as users type them. On errors these fail, and set the console's error. */
#pragma once

#include "console/console.h"
#include "stops/location.h"

/* It replaces the location, which the caller frees even after an error. */
bool take_location(Console *console, const char **cursor, Location *location);
/* These read a location. With nothing to read, they give where the selected ghost is. For `if_taken`, see
 * location_branches(). */
bool take_addresses(Console *console, const char **cursor, int *program, Set *addresses, Set *if_taken);
bool take_address(Console *console, const char **cursor, int *program, int *address);
bool take_line(Console *console, const char **cursor, int *program, FileLine *line);
/* Adds the location as it would be typed, but without the #N: of its program. */
void format_location(Text *out, const Location *location);
