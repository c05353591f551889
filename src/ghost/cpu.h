/* The ghost CPU. One threaded interpreter serves playing and debugging: a run can pause at any instruction,
 * and a trap slows only the instruction that it is on. A Cpu is plain data. Code points into itself, so it
 * is decoded in place and never copied. */
#pragma once

#include "ghost/isa.h"
#include "ghost/view.h"

typedef enum { RUN_GOING, RUN_HALTED, RUN_BUDGET, RUN_DIVIDED_BY_ZERO, RUN_PAST_END } RunEnd;

static inline bool is_fault(RunEnd end) {
    return end == RUN_DIVIDED_BY_ZERO || end == RUN_PAST_END;
}

/* The constants 0 to 255 follow the cells, so that every operand is an index into one array. */
enum { CELL_CONSTANTS = CELL_COUNT };

/* The index among them of an operand's value or, if it is indirect, of its register. */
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

/* A quick test that spares a trap: it springs only where `springs` is set for the values of two cells. */
typedef struct {
    uint16_t cells[2];
    bool (
        *springs)[256]; /* by the second cell's value, then the first's; one row if that is CELL_CONSTANTS */
} Guard;

typedef struct {
    bool at[MAX_INSTRUCTIONS];
    const Guard *guards[MAX_INSTRUCTIONS]; /* may be null; they must outlive the code */
} Traps;

/* Where INT 8 goes. */
typedef struct {
    void (*print)(void *context, const Cpu *cpu);
    void *context;
} Printer;

typedef struct Slot Slot;
typedef intptr_t Handler(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit);

struct Slot {
    Handler *handler;     /* runs this instruction and those fused with it */
    const Slot *target;   /* for a computed jump, the first slot */
    uint16_t left, right; /* cells */
    int16_t reach;        /* instructions from here to the next that never falls through */
    int16_t toll;         /* what jumping to the target costs in credit */
    uint8_t kind, opcode, pc;
    bool left_indirect, right_indirect, trapped;
};

typedef struct {
    Slot slots[MAX_INSTRUCTIONS + 1];
    struct {
        const Guard *guard;
        Handler *handler;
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

static inline bool guard_springs(const Guard *guard, const Cpu *cpu) {
    return !guard || guard->springs[cpu->cells[guard->cells[1]]][cpu->cells[guard->cells[0]]];
}

static inline void cpu_check_for_end(Cpu *cpu, const Code *code) {
    if (cpu->end != RUN_GOING)
        return;
    if (cpu->steps == BUDGET)
        cpu->end = RUN_BUDGET;
    else if (cpu->pc >= code->length)
        cpu->end = RUN_PAST_END;
}

/* RunScope until the run ends, `limit` steps are done, or a trap springs, even on the first instruction.
 * It is inline because the call would be a tenth of the cost of a short run. */
static inline void cpu_run(Cpu *cpu, const Code *code, const View *view, int limit) {
    do {
        const Slot *const slot = &code->slots[cpu->pc];
        const intptr_t credit = limit - cpu->steps - slot->reach;
        if (slot->trapped && guard_springs(code->guarded[slot->pc].guard, cpu))
            return;
        if (credit < 0) {
            cpu_step(cpu, code, view);
        } else {
            cpu->steps = (uint16_t)(limit - slot->handler(slot, cpu, view, credit));
            cpu_check_for_end(cpu, code);
        }
    } while (cpu->end == RUN_GOING && cpu->steps < limit);
}
