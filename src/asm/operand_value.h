/* Private to the assembler: an operand while it is being worked out, and a comparison of two. Both are plain
 * data. */
#pragma once

#include "base/operators.h"
#include "ghost/isa.h"

typedef struct {
    bool known;
    OperandKind kind;
    int64_t number;
    int name;              /* the name that it was written as, or NONE */
    int waits_for;         /* the name that keeps it unknown, or NONE */
    int length;            /* in cells, if it is a whole variable */
    bool from_chosen_cell; /* it depends on a cell that the assembler chose */
    bool from_label;       /* it depends on a label */
    bool from_address_of;  /* it depends on `&name` */
} OperandValue;

/* A comparison of two operands. */
typedef struct {
    Operator sign;
    OperandValue sides[2];
    int columns[2];
} Comparison;

typedef enum { TEST_FAILS, TEST_HOLDS, TEST_UNDECIDED } TestOutcome;
