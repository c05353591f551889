/* The ghost CPU's instruction set, as static tables. The assembler, the CPU's observers, the checks and the
 * help all read these rows. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

enum { MAX_INSTRUCTIONS = 256, BUDGET = 1024, MAX_OPERANDS = 3, INTERRUPT_COUNT = 9 };

/* A cell is a place that holds a byte: registers A to H, then memory. */
enum { CELL_A, CELL_B, REGISTER_COUNT = 8, CELL_MEMORY = 8, CELL_COUNT = CELL_MEMORY + 256, NO_CELL = -1 };

/* The order is the contest's, and a Lambda-Man program sees these numbers. */
typedef enum {
    OP_MOV,
    OP_INC,
    OP_DEC,
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_DIV,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_JLT,
    OP_JEQ,
    OP_JGT,
    OP_INT,
    OP_HLT,
    OPCODE_COUNT
} Opcode;

typedef enum { OPERAND_REGISTER, OPERAND_INDIRECT, OPERAND_CONSTANT, OPERAND_MEMORY, OPERAND_PC } OperandKind;

typedef struct {
    uint8_t kind; /* OperandKind */
    uint8_t value;
} Operand;

typedef struct {
    uint8_t opcode;
    Operand operands[MAX_OPERANDS];
} Instruction;

typedef enum { ROLE_NONE, ROLE_READ, ROLE_WRITE, ROLE_UPDATE, ROLE_TARGET, ROLE_INTERRUPT } Role;

typedef struct {
    const char *name;
    int operand_count;
    Role roles[MAX_OPERANDS];
    const char *sign; /* the operator that it applies */
    const char *usage, *help;
} OpcodeInfo;

/* What a byte stands for, as an argument or a result of an interrupt. */
typedef enum {
    MEANS_NOTHING,
    MEANS_X,
    MEANS_Y,
    MEANS_DIRECTION,
    MEANS_GHOST,
    MEANS_VITALITY,
    MEANS_SQUARE,
    MEANS_DIFFERENCE, /* of two coordinates */
    MEANING_COUNT
} Meaning;

typedef struct {
    const char *name;
    Meaning in[2], out[2]; /* registers A and B */
    const char *help;
} InterruptInfo;

enum {
    INT_REQUEST,
    INT_LAMBDAMAN,
    INT_SECOND,
    INT_INDEX,
    INT_HOME,
    INT_POSITION,
    INT_STATE,
    INT_SQUARE,
    INT_PRINT
};

extern const OpcodeInfo opcodes[OPCODE_COUNT];
extern const InterruptInfo interrupts[INTERRUPT_COUNT];
extern const char *const meaning_names[MEANING_COUNT];

static inline bool is_coordinate(Meaning meaning) {
    return meaning == MEANS_X || meaning == MEANS_Y;
}

/* Whether an interrupt that expects `wanted` may be passed `given`. A ghost's index passes for a direction,
 * because some ghosts use it as one. */
static inline bool meaning_suits(Meaning given, Meaning wanted) {
    return given == wanted || given == MEANS_NOTHING || given == MEANS_DIFFERENCE ||
           (given == MEANS_GHOST && wanted == MEANS_DIRECTION);
}

/* Whether a source may write the number as an operand. A negative one is taken modulo 256. */
static inline bool fits_byte(int64_t number) {
    return number >= -128 && number <= 255;
}

/* The result of an arithmetic instruction before it wraps. The divisor must not be 0. */
static inline int isa_compute(Opcode opcode, int left, int right) {
    switch (opcode) {
    case OP_INC: return left + 1;
    case OP_DEC: return left - 1;
    case OP_ADD: return left + right;
    case OP_SUB: return left - right;
    case OP_MUL: return left * right;
    case OP_DIV: return (int)((unsigned)left / (unsigned)right);
    case OP_AND: return left & right;
    case OP_OR: return left | right;
    case OP_XOR: return left ^ right;
    default: return right;
    }
}

static inline bool isa_compare(Opcode opcode, int left, int right) {
    if (opcode == OP_JEQ)
        return left == right;
    return opcode == OP_JLT ? left < right : left > right;
}

/* A jump to itself falls through, because PC then advances. */
static inline uint8_t isa_jump(uint8_t pc, uint8_t target) {
    return (uint8_t)(target + (target == pc));
}

static inline bool opcode_branches(int opcode) {
    return opcode == OP_JLT || opcode == OP_JEQ || opcode == OP_JGT;
}

/* INC, DEC, ADD and SUB. */
static inline bool opcode_sums(Opcode opcode) {
    return opcode == OP_INC || opcode == OP_DEC || opcode == OP_ADD || opcode == OP_SUB;
}

static inline bool is_branch(const Instruction *instruction) {
    return opcode_branches(instruction->opcode);
}

/* MOV and arithmetic, which write their first operand. */
static inline bool computes(const Instruction *instruction) {
    return !is_branch(instruction) && instruction->opcode != OP_INT && instruction->opcode != OP_HLT;
}

static inline bool can_wrap(const Instruction *instruction) {
    return opcode_sums(instruction->opcode) || instruction->opcode == OP_MUL;
}

static inline bool may_fault(const Instruction *instruction) {
    const Operand divisor = instruction->operands[1];
    return instruction->opcode == OP_DIV && (divisor.kind != OPERAND_CONSTANT || divisor.value == 0);
}

static inline bool writes_pc(const Instruction *instruction) {
    return instruction->opcode == OP_MOV && instruction->operands[0].kind == OPERAND_PC;
}

static inline bool is_interrupt(const Instruction *instruction, int number) {
    return instruction->opcode == OP_INT && instruction->operands[0].value == number;
}

static inline bool same_operand(Operand a, Operand b) {
    return a.kind == b.kind && a.value == b.value;
}

static inline Operand cell_operand(int cell) {
    return cell < CELL_MEMORY ? (Operand){OPERAND_REGISTER, (uint8_t)cell}
                              : (Operand){OPERAND_MEMORY, (uint8_t)(cell - CELL_MEMORY)};
}

/* -1 if there is no such mnemonic. Case does not matter. */
int opcode_named(const char *name);
/* The operand must be a register, or memory at a fixed address. */
static inline int direct_cell(Operand operand) {
    return operand.kind == OPERAND_REGISTER ? operand.value : CELL_MEMORY + operand.value;
}

/* The cell that an operand names, or NO_CELL. An indirect operand needs `cells`, which may be null. */
static inline int operand_cell(Operand operand, const uint8_t *cells) {
    switch (operand.kind) {
    case OPERAND_REGISTER:
    case OPERAND_MEMORY: return direct_cell(operand);
    case OPERAND_INDIRECT: return cells ? CELL_MEMORY + cells[operand.value] : NO_CELL;
    default: return NO_CELL;
    }
}

uint8_t operand_value(Operand operand, int pc, const uint8_t *cells);
/* Whether the branch at pc is taken, with those cells. */
bool will_branch(const Instruction *branch, int pc, const uint8_t *cells);
/* The address that an instruction always jumps to, or -1. */
int fixed_jump_target(const Instruction *instruction);
/* The constant address that a jump or a branch may go to, or -1. */
int constant_target(const Instruction *instruction);
bool is_computed_jump(const Instruction *instruction);

/* What an instruction touches. Reads include the registers of indirect operands. */
typedef struct {
    Operand reads[6], writes[2];
    int read_count, write_count;
} Access;

Access instruction_access(const Instruction *instruction);

void format_operand(Text *out, Operand operand);
/* The plain form that the judges load. */
void format_instruction(Text *out, const Instruction *instruction);

/* The result of MOV or arithmetic before it wraps. A division by zero leaves its operand as it is. */
int unwrapped_result(const Instruction *instruction, int pc, const uint8_t *cells);
