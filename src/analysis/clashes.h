/* A clash is a plain pointer that reaches a cell which the assembler gave to a variable or a proc; see
 * pointers.h.
 *
 * A pointer that stays in a declared array is no clash. The analysis often allows more than a pointer really
 * reaches, so for one that is in such an array, only what the sample games show counts. */
#pragma once

#include "analysis/pointers.h"

typedef enum {
    CLASH_NONE,
    CLASH_MOVABLE,  /* the chosen cells can be given out again, elsewhere */
    CLASH_IN_DOUBT, /* the pointer may rely on where an array was put, so moving that could break it */
} ClashKind;

typedef struct {
    ClashKind kind;
    const Pointer *pointer;
    int cell; /* a chosen one that it reaches */
} Clash;

/* `have_moved` says that the cells were given out again, so that no pointer relies on where they are. */
Clash find_clash(const Program *program, const Pointers *pointers, bool have_moved);
/* Adds the addresses that must not be given out. Where a pointer has no bound, that is all but those furthest
 * from where it was seen. */
void reserve_for_pointers(const Program *program, const Pointers *pointers, Set *reserved);
/* Gives the program an assert for each pointer that may yet reach a chosen cell. */
void add_pointer_checks(Program *program, const Pointers *pointers, bool have_moved);

/* Both say what is wrong and how to mend it, with no capital or full stop. */
void format_clash(Text *out, const Program *program, Clash clash);
/* For a check that has failed, with that value in its register. */
void format_pointer_hit(Text *out, const Program *program, const SourceAssert *check, int address);
