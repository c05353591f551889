/* Private to the assembler: works out operands, with C's operators on constants. A value is unknown after an
 * error, and while it waits for a later pass. */
#pragma once

#include "asm/names.h"

/* A constant is from -128 to 255. The usage is that of the first name in the phrase. */
OperandValue evaluate_operand(Assembly *assembly, Phrase phrase, Usage usage);
/* Evaluates a phrase with no error and no effect on the program. A constant may be of any size. */
OperandValue peek_value(Assembly *assembly, Phrase phrase);
/* Evaluates a constant in a range. Returns false, and leaves `*number` alone, if it is unknown or wrong.
 * `what` is the subject of the error message, such as "the count". */
bool evaluate_number(Assembly *assembly, Phrase phrase, const char *what, int lowest, int highest,
                     int *number);
