/* A place in a program as the user names it, which may come to other addresses once the program is edited.
 * A Location owns its strings; location_free() releases them. */
#pragma once

#include "asm/scope.h"
#include "asm/source_map.h"
#include "asm/symbols.h"
#include "asm/versions.h"

typedef enum { LOCATION_LABEL, LOCATION_LINE, LOCATION_ADDRESS } LocationKind;

typedef struct {
    LocationKind kind;
    int program; /* its first index in the setup */
    char *file;  /* of a line: its program_file_path(), or null for the main file */
    char *label;
    int number;                /* the offset from the label, the line, or the address */
    Fingerprint old_statement; /* that it was on, if an edit has deleted that */
} Location;

Location location_copy(const Location *location);
void location_free(Location *location);
Location location_of_line(const Program *program, int index, FileLine line);
/* NO_FILE if the program does not have it. */
int location_file(const Location *location, const Program *program);
/* There is at least one address, unless this fails. */
bool location_addresses(const Location *location, const Program *program, Set *addresses, Text *error);
/* An instruction has several lines if it comes from a macro or an include. This is the one that the location
 * names; for the name of a macro, that is the first line of its body. */
Span location_span(const Location *location, const Program *program, int address);
/* The names that a condition sees there. */
Scope location_scope(const Location *location, const Program *program, int address);
/* Makes a line of `old` the line that it has become in `edited`, perhaps in another file. Returns false if it
 * was deleted; it then goes back there if a later edit restores it. `versions` must be of those two. */
bool location_follow(Location *location, const Program *old, const Program *edited, const Versions *versions);
/* Whether `other` is the same label of a macro, in this use or another. */
bool is_same_label(const Symbol *other, const Symbol *label);
/* Those of its addresses that count only when their branch is taken; see program_branches_for(). */
Set location_branches(const Location *location, const Program *program);
