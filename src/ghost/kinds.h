/* Private to the CPU: the kinds of decoded instruction, and the handlers that run groups of them. */
#pragma once

#include "ghost/cpu.h"

/* LOAD, STORE and ADD_LOAD are the common uses of an indirect operand, and INDIRECT is any other. SQUARE is
 * INT 7, and RETURN is any computed jump. PAST_END fills the addresses after the program, and WRAP leads from
 * address 255 back to 0. Some kinds are two instructions: SET_ is a MOV and then arithmetic on the same cell,
 * and SQUARE_ is INT 7 and then a branch on its answer.
 *
 * The order matters. In a fused group of three, the first kind is below PREFIX_KINDS, the second below
 * LEADING_KINDS, and the last below FUSED_KINDS. */
// clang-format off
typedef enum {
    KIND_NONE, KIND_MOV, KIND_ADD, KIND_SET_ADD,
    KIND_SUB, KIND_AND, KIND_XOR, KIND_JLT, KIND_JEQ, KIND_JGT, KIND_JUMP, KIND_LOAD, KIND_STORE, KIND_ADD_LOAD,
    KIND_SQUARE, KIND_INT, KIND_SET_SUB, KIND_SET_AND, KIND_SET_ADD_LOAD, KIND_SQUARE_JEQ, KIND_SQUARE_JGT,
    KIND_MUL, KIND_OR,
    KIND_DIV, KIND_RETURN, KIND_HALT,
    KIND_INDIRECT, KIND_INDIRECT_RETURN, KIND_PRINT, KIND_PAST_END, KIND_WRAP,
    PREFIX_KINDS = KIND_SUB, LEADING_KINDS = KIND_DIV, FUSED_KINDS = KIND_INDIRECT
} SlotKind;
// clang-format on

extern Handler *const fused_handlers[PREFIX_KINDS][LEADING_KINDS][FUSED_KINDS];
Handler run_alone, run_trap, run_guard, run_table_guard, run_guarded_sum;
