/* Private to the assembler: an operand while it is being worked out, and a comparison of two. Both are plain
 * data. */
#pragma once

#include "base/operators.h"
#include "ghost/isa.h"

enum { NONE = -1 };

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

#define UNKNOWN ((OperandValue){.name = NONE, .waits_for = NONE})

static inline OperandValue known_value(OperandKind kind, int64_t number) {
    return (OperandValue){.known = true, .kind = kind, .number = number, .name = NONE, .waits_for = NONE};
}

static inline OperandValue constant_value(int64_t number) {
    return known_value(OPERAND_CONSTANT, number);
}

static inline bool is_constant(OperandValue value) {
    return value.known && value.kind == OPERAND_CONSTANT;
}

static inline Operand operand_of(OperandValue value) {
    return (Operand){(uint8_t)value.kind, (uint8_t)value.number};
}
