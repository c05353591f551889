/* Private to the assembler: lays out an `if` or a `while` that has several clauses, a `!`, a break or a
 * continue, in the fewest instructions. The order that it chooses is part of the saved formats. */
#pragma once

#include "asm/assembly.h"

/* The items of a loop's body or of one half of an `if`, while they are off the list. */
typedef struct {
    Item *items;
    size_t count;
    bool has_code, falls;
} Part;

/* Takes the items from `first` on off the list. */
Part take_part(Assembly *assembly, size_t first);
/* Frees the part. */
void put_back(Assembly *assembly, Part part);

/* Whether the part is just a break or a continue, on a line beside the `if`. */
bool is_lone_break(const OpenBlock *block, Part part);
/* These put the parts back. The position of the present line is that of the block's end. */
void lay_out_if(Assembly *assembly, const OpenBlock *block, Part then, Part otherwise);
void lay_out_while(Assembly *assembly, const OpenBlock *block, Part body);
