/* The ghost CPU's interpreter, which is threaded by tail calls.
 *
 * decode.c turns each instruction into a Slot with a kind and a handler. What each kind does is written once,
 * in EACH_SLOT_KIND, and becomes an inline function such as do_ADD(). Macros fuse up to three kinds into one
 * handler: run_MOV__SUB__JEQ() runs those three and then calls the handler of the next slot. Compilers make
 * that call a jump. Where one does not, the budget of a run bounds the depth of the stack.
 *
 * Steps are paid for at jumps, not one by one. A block runs from an instruction to the next one that never
 * falls through, such as `mov pc` or `hlt`. `credit` is the steps that will be left at the end of the present
 * block. A jump refunds the rest of its own block and pays for the target's: a branch that skips the last 3
 * instructions of its block to enter one of 7 has a jump_charge of 4. Once the credit is negative the handler
 * returns, and cpu_run() takes the last steps one at a time. */
#include <string.h>

#include "ghost/kinds.h"

#define INLINE static inline __attribute__((always_inline))

/* A handler's arguments. Everything that takes this is inlined, so they stay in registers. */
typedef struct {
    const Slot *slot;
    Cpu *cpu;
    const View *view;
    intptr_t credit;
} GhostThread;

/* What follows an instruction: the next one in this handler, another handler, or a return to the caller. */
typedef enum { NEXT_INLINE, NEXT_HANDLER, NEXT_RETURN } Continuation;

INLINE const Code *code_of(const Slot *slot) {
    return (const Code *)(const void *)(slot - slot->pc);
}

INLINE uint8_t *cell(const GhostThread *thread, uint16_t index, bool indirect) {
    return &thread->cpu->cells[slot_cell(thread->cpu, index, indirect)];
}

INLINE Continuation fall_through(GhostThread *thread) {
    thread->slot++;
    return NEXT_INLINE;
}

INLINE Continuation jump(GhostThread *thread, const Slot *target, intptr_t jump_charge, Continuation next) {
    thread->slot = target;
    thread->credit -= jump_charge;
    return __builtin_expect(thread->credit < 0, 0) ? NEXT_RETURN : next;
}

/* The instruction counts as a step, but pc stays on it. */
INLINE Continuation end_run(GhostThread *thread, RunEnd end) {
    thread->cpu->end = (uint8_t)end;
    thread->credit--;
    return NEXT_RETURN;
}

INLINE Continuation compute_into(GhostThread *thread, Opcode opcode, uint8_t *left, bool right_indirect) {
    const uint8_t right = *cell(thread, thread->slot->right, right_indirect);
    if (opcode == OP_DIV && right == 0)
        return end_run(thread, RUN_DIVIDED_BY_ZERO);
    *left = (uint8_t)isa_compute(opcode, *left, right);
    return fall_through(thread);
}

INLINE Continuation compute(GhostThread *thread, Opcode opcode, bool left_indirect, bool right_indirect) {
    return compute_into(thread, opcode, cell(thread, thread->slot->left, left_indirect), right_indirect);
}

/* A MOV and then arithmetic on the same cell. Finding the cell once lets its value stay in a register. */
INLINE Continuation set_and_compute(GhostThread *thread, Opcode opcode, bool right_indirect) {
    uint8_t *const left = cell(thread, thread->slot->left, false);
    compute_into(thread, OP_MOV, left, false);
    return compute_into(thread, opcode, left, right_indirect);
}

INLINE Continuation branch_on(GhostThread *thread, Opcode opcode, uint8_t left, bool right_indirect) {
    const Slot *const slot = thread->slot;
    if (__builtin_expect_with_probability(
            isa_compare(opcode, left, *cell(thread, slot->right, right_indirect)), 1, 0.5))
        return jump(thread, slot->target, slot->jump_charge, NEXT_HANDLER);
    return fall_through(thread);
}

INLINE Continuation branch(GhostThread *thread, Opcode opcode, bool left_indirect, bool right_indirect) {
    return branch_on(thread, opcode, *cell(thread, thread->slot->left, left_indirect), right_indirect);
}

INLINE Continuation operate_indirectly(GhostThread *thread) {
    const Slot *const slot = thread->slot;
    if (opcode_branches(slot->opcode))
        return branch(thread, slot->opcode, slot->left_indirect, slot->right_indirect);
    return compute(thread, slot->opcode, slot->left_indirect, slot->right_indirect);
}

/* A computed jump. Every later instruction waits for its target, so the rare jump to itself is handled by a
 * branch and adds no arithmetic to the usual path. */
INLINE Continuation jump_to_cell(GhostThread *thread, bool indirect) {
    const Slot *const slot = thread->slot;
    const uint8_t value = *cell(thread, slot->right, indirect);
    if (__builtin_expect(isa_jump(slot->pc, value) != value, 0))
        return jump(thread, slot + 1, slot[1].block_steps, NEXT_RETURN);
    return jump(thread, slot->target + value, slot->target[value].block_steps, NEXT_HANDLER);
}

INLINE void answer(Cpu *cpu, uint8_t a, uint8_t b) {
    cpu->cells[CELL_A] = a;
    cpu->cells[CELL_B] = b;
}

INLINE Continuation read_square(GhostThread *thread) {
    uint8_t *const cells = thread->cpu->cells;
    cells[CELL_A] = thread->view->squares[cells[CELL_B]][cells[CELL_A]];
    return fall_through(thread);
}

INLINE Continuation test_square(GhostThread *thread, Opcode opcode) {
    read_square(thread);
    return branch_on(thread, opcode, thread->cpu->cells[CELL_A], false);
}

INLINE Continuation interrupt(GhostThread *thread, int number) {
    Cpu *const cpu = thread->cpu;
    const View *const view = thread->view;
    const uint8_t a = cpu->cells[CELL_A];
    const bool is_ghost = a < view->ghost_count;
    if (number == INT_REQUEST && a < DIRECTION_COUNT) {
        cpu->request = a;
        cpu->asked = true;
    } else if (number == INT_INDEX) {
        cpu->cells[CELL_A] = cpu->index;
    } else if (number == INT_POSITION && is_ghost) {
        answer(cpu, view->ghosts[a].x, view->ghosts[a].y);
    } else if (number == INT_STATE && is_ghost) {
        answer(cpu, view->ghosts[a].vitality, view->ghosts[a].direction);
    } else if (number == INT_LAMBDAMAN && view->has_lambdaman) {
        answer(cpu, view->lambdaman.x, view->lambdaman.y);
    } else if (number == INT_HOME && is_ghost) {
        answer(cpu, view->homes[a].x, view->homes[a].y);
    }
    return fall_through(thread);
}

INLINE Continuation print(GhostThread *thread) {
    const Printer *const printer = &code_of(thread->slot)->printer;
    thread->cpu->pc = thread->slot->pc;
    printer->print(printer->context, thread->cpu);
    return fall_through(thread);
}

// clang-format off
#define EACH_SLOT_KIND(X) \
    X(NONE, NEXT_INLINE) \
    X(MOV, compute(thread, OP_MOV, false, false)) \
    X(ADD, compute(thread, OP_ADD, false, false)) \
    X(SUB, compute(thread, OP_SUB, false, false)) \
    X(MUL, compute(thread, OP_MUL, false, false)) \
    X(DIV, compute(thread, OP_DIV, false, false)) \
    X(AND, compute(thread, OP_AND, false, false)) \
    X(OR, compute(thread, OP_OR, false, false)) \
    X(XOR, compute(thread, OP_XOR, false, false)) \
    X(LOAD, compute(thread, OP_MOV, false, true)) \
    X(STORE, compute(thread, OP_MOV, true, false)) \
    X(ADD_LOAD, compute(thread, OP_ADD, false, true)) \
    X(SET_ADD, set_and_compute(thread, OP_ADD, false)) \
    X(SET_SUB, set_and_compute(thread, OP_SUB, false)) \
    X(SET_AND, set_and_compute(thread, OP_AND, false)) \
    X(SET_ADD_LOAD, set_and_compute(thread, OP_ADD, true)) \
    X(JLT, branch(thread, OP_JLT, false, false)) \
    X(JEQ, branch(thread, OP_JEQ, false, false)) \
    X(JGT, branch(thread, OP_JGT, false, false)) \
    X(INDIRECT, operate_indirectly(thread)) \
    X(JUMP, jump(thread, thread->slot->target, thread->slot->jump_charge, NEXT_INLINE)) \
    X(WRAP, jump(thread, thread->slot->target, thread->slot->jump_charge, NEXT_HANDLER)) \
    X(RETURN, jump_to_cell(thread, false)) \
    X(INDIRECT_RETURN, jump_to_cell(thread, true)) \
    X(SQUARE, read_square(thread)) \
    X(SQUARE_JEQ, test_square(thread, OP_JEQ)) \
    X(SQUARE_JGT, test_square(thread, OP_JGT)) \
    X(INT, interrupt(thread, thread->slot->left)) \
    X(PRINT, print(thread)) \
    X(HALT, end_run(thread, RUN_HALTED)) \
    X(PAST_END, NEXT_RETURN)

#define DEFINE_KIND(kind, body) \
    INLINE Continuation do_##kind(GhostThread *thread) { (void)thread; return body; }
#define CASE_OF_KIND(kind, body) case KIND_##kind: return do_##kind(thread);

EACH_SLOT_KIND(DEFINE_KIND)

INLINE Continuation perform(GhostThread *thread) {
    switch (thread->slot->kind) {
    EACH_SLOT_KIND(CASE_OF_KIND)
    default: return NEXT_RETURN;
    }
}

// clang-format on

/* Returns to cpu_run(), with the number of steps that are left. */
INLINE intptr_t leave(const GhostThread *thread) {
    thread->cpu->pc = thread->slot->pc;
    return thread->credit + thread->slot->block_steps;
}

INLINE intptr_t dispatch(const GhostThread *thread, Continuation next) {
    return next == NEXT_RETURN
               ? leave(thread)
               : thread->slot->handler(thread->slot, thread->cpu, thread->view, thread->credit);
}

/* The handler for the kinds that are never fused. */
intptr_t run_alone(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) {
    GhostThread thread = {slot, cpu, view, credit};
    return dispatch(&thread, perform(&thread));
}

intptr_t run_trap(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) {
    return leave(&(GhostThread){slot, cpu, view, credit});
}

INLINE bool table_allows(const Guard *guard, const Cpu *cpu) {
    return guard->table[cpu->cells[guard->cells[1]]][cpu->cells[guard->cells[0]]];
}

INLINE bool guard_allows(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view) {
    return (!guard->needs_wrap || slot_wraps(slot, cpu)) && (!guard->table || table_allows(guard, cpu)) &&
           (!guard->test || guard->test(guard, slot, cpu, view));
}

bool trap_springs(Cpu *cpu, const Code *code, const View *view) {
    const Slot *const slot = &code->slots[cpu->pc];
    const Guard *const guard = slot->trapped ? code->guarded[slot->pc].guard : NULL;
    return guard ? guard_allows(guard, slot, cpu, view) : slot->trapped;
}

__attribute__((noinline)) intptr_t run_guard(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) {
    const Code *const code = code_of(slot);
    if (guard_allows(code->guarded[slot->pc].guard, slot, cpu, view))
        return run_trap(slot, cpu, view, credit);
    return code->guarded[slot->pc].handler(slot, cpu, view, credit);
}

/* These two settle a guard's usual case with no call, and leave the rest to run_guard(). */
intptr_t run_table_guard(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) {
    const Code *const code = code_of(slot);
    if (table_allows(code->guarded[slot->pc].guard, cpu))
        return run_guard(slot, cpu, view, credit);
    return code->guarded[slot->pc].handler(slot, cpu, view, credit);
}

intptr_t run_guarded_sum(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) {
    const int right = cpu->cells[slot_cell(cpu, slot->right, slot->right_indirect)];
    const int sum = cpu->cells[slot->left] + (slot->opcode == OP_ADD ? right : -right);
    if (sum & ~UINT8_MAX)
        return run_guard(slot, cpu, view, credit);
    cpu->cells[slot->left] = (uint8_t)sum;
    return slot[1].handler(slot + 1, cpu, view, credit);
}

// clang-format off
/* The groups that have a handler: X(first, second, last), padded in front with NONE. These lists must agree
 * with the order of SlotKind. */
#define EACH_LAST(X, a, b) \
    X(a, b, SQUARE_JEQ) X(a, b, SQUARE_JGT) \
    X(a, b, MOV) X(a, b, ADD) X(a, b, SET_ADD) X(a, b, SUB) X(a, b, AND) X(a, b, XOR) X(a, b, JLT) \
    X(a, b, JEQ) X(a, b, JGT) X(a, b, JUMP) X(a, b, LOAD) X(a, b, STORE) X(a, b, ADD_LOAD) X(a, b, SQUARE) \
    X(a, b, INT) X(a, b, SET_SUB) X(a, b, SET_AND) X(a, b, SET_ADD_LOAD) X(a, b, MUL) X(a, b, OR) \
    X(a, b, DIV) X(a, b, RETURN) X(a, b, HALT)
#define EACH_PAIR(X, a) \
    EACH_LAST(X, a, SQUARE_JEQ) EACH_LAST(X, a, SQUARE_JGT) \
    EACH_LAST(X, a, MOV) EACH_LAST(X, a, ADD) EACH_LAST(X, a, SET_ADD) EACH_LAST(X, a, SUB) \
    EACH_LAST(X, a, AND) EACH_LAST(X, a, XOR) EACH_LAST(X, a, JLT) EACH_LAST(X, a, JEQ) \
    EACH_LAST(X, a, JGT) EACH_LAST(X, a, JUMP) EACH_LAST(X, a, LOAD) EACH_LAST(X, a, STORE) \
    EACH_LAST(X, a, ADD_LOAD) EACH_LAST(X, a, SQUARE) EACH_LAST(X, a, INT) EACH_LAST(X, a, SET_SUB) \
    EACH_LAST(X, a, SET_AND) EACH_LAST(X, a, SET_ADD_LOAD) EACH_LAST(X, a, MUL) EACH_LAST(X, a, OR)
#define EACH_GROUP(X) \
    EACH_LAST(X, NONE, NONE) EACH_PAIR(X, NONE) EACH_PAIR(X, MOV) EACH_PAIR(X, ADD) EACH_PAIR(X, SET_ADD)

#define DEFINE_HANDLER(a, b, c) \
    __attribute__((aligned(64))) /* a short handler then takes one fetch */ \
    static intptr_t run_##a##__##b##__##c(const Slot *slot, Cpu *cpu, const View *view, intptr_t credit) { \
        GhostThread thread = {slot, cpu, view, credit}; \
        Continuation next = do_##a(&thread); \
        if (next == NEXT_INLINE) next = do_##b(&thread); \
        if (next == NEXT_INLINE) next = do_##c(&thread); \
        return dispatch(&thread, next); \
    }
#define LIST_HANDLER(a, b, c) [KIND_##a][KIND_##b][KIND_##c] = run_##a##__##b##__##c,

EACH_GROUP(DEFINE_HANDLER)

Handler *const fused_handlers[PREFIX_KINDS][LEADING_KINDS][FUSED_KINDS] = {EACH_GROUP(LIST_HANDLER)};
// clang-format on

void cpu_reset(Cpu *cpu, int index) {
    memset(cpu, 0, sizeof *cpu);
    cpu->index = (uint8_t)index;
    cpu->end = RUN_HALTED;
    cpu->request = DOWN;
    for (int value = 0; value < 256; value++)
        cpu->cells[CELL_CONSTANTS + value] = (uint8_t)value;
}

void cpu_write(Cpu *cpu, const Slot *slot, const View *view) {
    const uint8_t end = cpu->end;
    perform(&(GhostThread){slot, cpu, view, BUDGET});
    cpu->end = end;
}

void cpu_step(Cpu *cpu, const Code *code, const View *view) {
    GhostThread thread = {&code->slots[cpu->pc], cpu, view, BUDGET};
    perform(&thread);
    cpu->pc = thread.slot->pc;
    cpu->steps++;
    cpu_check_for_end(cpu, code);
}
