/* Private to the assembler: divides a line's tokens into operands, at commas or, without them, at spaces. */
#pragma once

#include "asm/assembly.h"

typedef enum {
    SPLIT_AT_SPACES, /* `y[2]` and `look.x` are each one operand */
    SPLIT_EAGERLY,   /* `a[2]` and `a%x` are each two, as in `mov a[2]` */
} Splitting;

/* Takes one operand, and any comma after it. It is empty if the cursor is at a comma. */
Phrase take_phrase(const Token **cursor, Splitting splitting);
/* The same, for a list of any length. It remarks on `N -1, 2`, which may have been meant as two. */
Phrase take_list_item(Assembly *assembly, const Token **cursor);
Phrase rest_of_line(const Token *cursor);
/* Whether the phrase needs brackets to stay one value beside an operator. */
bool needs_brackets(Phrase phrase);
void format_phrase(Text *out, Phrase phrase);
