/* Finds the plain pointers (see pointers.h) that reach a cell which the assembler gave to a variable or a
 * proc. clashes.c defines the words. */
#pragma once

#include "analysis/pointers.h"

typedef enum {
    CLASH_NONE,
    CLASH_MOVABLE,  /* assembling again, with the chosen cells elsewhere, may mend it */
    CLASH_IN_DOUBT, /* the pointer may rely on where an array was put, so moving that could break it */
} ClashKind;

typedef struct {
    ClashKind kind;
    const Pointer *pointer;
    int cell; /* a chosen one that it reaches */
} Clash;

/* `have_moved` says that the chosen cells have already been moved, so that no pointer relies on where they
 * are. */
Clash find_clash(const Program *program, const Pointers *pointers, bool have_moved);
/* Adds the addresses that the assembler must not choose. If a pointer has no bound, that leaves only the part
 * of memory furthest from where it was seen. */
void reserve_for_pointers(const Program *program, const Pointers *pointers, Set *reserved);
/* Gives the program an assert for each pointer that may yet reach a chosen cell. */
void add_pointer_checks(Program *program, const Pointers *pointers, bool have_moved);

/* Both say what is wrong and how to mend it, with no capital or full stop. */
void format_clash(Text *out, const Program *program, Clash clash);
/* For a check that has failed, with that value in its register. */
void format_pointer_hit(Text *out, const Program *program, const SourceAssert *check, int address);
