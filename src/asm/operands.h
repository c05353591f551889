/* Private to the assembler: works out operands, with C's operators on constants. A value is unknown after an
 * error, and while it waits for a later pass. */
#pragma once

#include "asm/names.h"

/* A constant is from -128 to 255. The usage is that of the first name in the phrase. */
OperandValue evaluate_operand(Assembly *assembly, Phrase phrase, Usage usage);
/* What a phrase would be, with no error and no effect on the program. A constant may be of any size. */
OperandValue peek_value(Assembly *assembly, Phrase phrase);
/* Leaves the number as it is, and returns false, if the value is unknown. `what` begins the error's sentence.
 */
bool evaluate_number(Assembly *assembly, Phrase phrase, const char *what, int lowest, int highest,
                     int *number);
/* Any constant expression is a test too, of whether it is not 0. */
Comparison evaluate_test(Assembly *assembly, Phrase phrase);
