/* A place in a program as the user names it, which may come to other addresses once the program is edited.
 * A Location owns its label. */
#pragma once

#include "asm/source_map.h"

typedef enum { LOCATION_LABEL, LOCATION_LINE, LOCATION_ADDRESS } LocationKind;

typedef struct {
    LocationKind kind;
    int program; /* its first index in the setup */
    int file;    /* of a line */
    char *label;
    int number; /* the offset from the label, the line, or the address */
} Location;

/* There is at least one address, unless this fails. */
bool location_addresses(const Location *location, const Program *program, Set *addresses, Text *error);
/* Makes a line of `old` the line that its instruction is on in `edited`. */
void location_follow(Location *location, const Program *old, const Program *edited);
