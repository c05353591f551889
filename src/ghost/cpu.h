/* The ghost CPU. One interpreter serves playing and debugging: a run can pause at any instruction, and a trap
 * slows only the instruction that it is on. cpu.c explains how it works.
 *
 * A Cpu is plain data. A Code is a decoded program. It points into itself, so it must never be copied. */
#pragma once

#include "ghost/isa.h"
#include "ghost/view.h"

typedef enum { RUN_GOING, RUN_HALTED, RUN_BUDGET, RUN_DIVIDED_BY_ZERO, RUN_PAST_END } RunEnd;

static inline bool is_fault(RunEnd end) {
    return end == RUN_DIVIDED_BY_ZERO || end == RUN_PAST_END;
}

/* The constants 0 to 255 follow the cells, so that every operand is an index into one array. */
enum { CELL_CONSTANTS = CELL_COUNT };

/* The index in `cells` of an operand's value or, if the operand is indirect, of its register. */
static inline uint16_t operand_slot(Operand operand, int pc) {
    switch (operand.kind) {
    case OPERAND_MEMORY: return CELL_MEMORY + operand.value;
    case OPERAND_CONSTANT: return CELL_CONSTANTS + operand.value;
    case OPERAND_PC: return (uint16_t)(CELL_CONSTANTS + pc);
    default: return operand.value;
    }
}

typedef struct {
    uint16_t steps; /* instructions done in this run */
    uint8_t pc;
    uint8_t end; /* RunEnd */
    uint8_t request;
    bool asked; /* whether this run has made a request */
    uint8_t index;
    uint8_t cells[CELL_COUNT + 256];
} Cpu;

typedef struct Slot Slot;

/* A filter on a trap, which the interpreter applies without returning. The trap springs only if each part
 * that the guard has allows it. */
typedef struct Guard Guard;
struct Guard {
    bool needs_wrap; /* the instruction's result must wrap round */
    uint16_t cells[2];
    /* By the second cell's value, then the first's. It has one row if the second is CELL_CONSTANTS. */
    bool (*table)[256];
    /* It must leave the CPU as it was. The CPU's `pc` and `steps` are out of date. */
    bool (*test)(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view);
    void *context; /* for the test */
};

/* The addresses before which cpu_run() returns. */
typedef struct {
    bool at[MAX_INSTRUCTIONS];
    const Guard *guards[MAX_INSTRUCTIONS]; /* may be null; they must outlive the code */
} Traps;

/* Where INT 8 goes. */
typedef struct {
    void (*print)(void *context, const Cpu *cpu);
    void *context;
} Printer;

typedef intptr_t Handler(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit);

/* A decoded instruction. */
struct Slot {
    Handler *handler;     /* runs this instruction and those fused with it */
    const Slot *target;   /* of a jump or branch; for a computed jump, slot 0 */
    uint16_t left, right; /* the operands, as indexes in the Cpu's cells */
    int16_t block_steps;  /* the instructions from here to the end of the block */
    int16_t jump_charge;  /* what jumping to the target takes from the credit */
    uint8_t kind, opcode, pc;
    bool left_indirect, right_indirect, trapped;
};

typedef struct {
    Slot slots[MAX_INSTRUCTIONS + 1];
    struct {
        const Guard *guard;
        Handler *handler; /* the slot's own, which the trap has replaced */
    } guarded[MAX_INSTRUCTIONS];
    int length;
    Printer printer;
} Code;

/* `traps` may be null, and so may the printer's function. */
void code_decode(Code *code, const Instruction *instructions, int length, const Traps *traps,
                 Printer printer);

void cpu_reset(Cpu *cpu, int index);

static inline void cpu_begin_run(Cpu *cpu, uint8_t direction) {
    cpu->steps = 0;
    cpu->pc = 0;
    cpu->end = RUN_GOING;
    cpu->request = direction;
    cpu->asked = false;
}

/* Executes one instruction, trapped or not. */
void cpu_step(Cpu *cpu, const Code *code, const View *view);

/* Makes an instruction's changes to the cells, and no others. The instruction must write a cell. */
void cpu_write(Cpu *cpu, const Slot *slot, const View *view);

/* The index in `cells` of a slot's operand. */
static inline int slot_cell(const Cpu *cpu, uint16_t operand, bool indirect) {
    return indirect ? CELL_MEMORY + cpu->cells[operand] : operand;
}

/* Whether the result of a sum or a product would wrap round. */
static inline bool slot_wraps(const Slot *slot, const Cpu *cpu) {
    return isa_compute(slot->opcode, cpu->cells[slot_cell(cpu, slot->left, slot->left_indirect)],
                       cpu->cells[slot_cell(cpu, slot->right, slot->right_indirect)]) &
           ~UINT8_MAX;
}

/* Whether the interpreter is to return before the present instruction. */
bool trap_springs(Cpu *cpu, const Code *code, const View *view);

static inline void cpu_check_for_end(Cpu *cpu, const Code *code) {
    if (cpu->end != RUN_GOING)
        return;
    if (cpu->steps == BUDGET)
        cpu->end = RUN_BUDGET;
    else if (cpu->pc >= code->length)
        cpu->end = RUN_PAST_END;
}

/* Runs until the run ends, `limit` steps are done, or a trap springs, even on the first instruction. It is
 * inline because the call would be a tenth of the cost of a short run. */
static inline void cpu_run(Cpu *cpu, const Code *code, const View *view, int limit) {
    do {
        const Slot *const slot = &code->slots[cpu->pc];
        const intptr_t credit = limit - cpu->steps - slot->block_steps;
        if (slot->trapped && trap_springs(cpu, code, view))
            return;
        if (credit < 0) { /* the limit falls within this block */
            cpu_step(cpu, code, view);
        } else {
            cpu->steps = (uint16_t)(limit - slot->handler(slot, cpu, view, credit));
            cpu_check_for_end(cpu, code);
        }
    } while (cpu->end == RUN_GOING && cpu->steps < limit);
}
