/* Turns a Lambda-Man program into Ops, and picks the handler that runs the most of them at once. */
#include "lambdaman/gcc/ops.h"

static GccKind kind_of(const GccInstruction *instruction) {
    static const GccKind kinds[GCC_OPCODE_COUNT] = {
        [GCC_LD] = DO_LD,     [GCC_LDC] = DO_LDC, [GCC_CAR] = DO_CAR,   [GCC_CDR] = DO_CDR,
        [GCC_CONS] = DO_CONS, [GCC_ADD] = DO_ADD, [GCC_SUB] = DO_SUB,   [GCC_MUL] = DO_MUL,
        [GCC_DIV] = DO_DIV,   [GCC_CEQ] = DO_CEQ, [GCC_CGT] = DO_CGT,   [GCC_CGTE] = DO_CGTE,
        [GCC_ATOM] = DO_ATOM, [GCC_LDF] = DO_LDF, [GCC_ST] = DO_ST,     [GCC_DUM] = DO_DUM,
        [GCC_DBUG] = DO_DBUG, [GCC_BRK] = DO_BRK, [GCC_SEL] = DO_SEL,   [GCC_TSEL] = DO_TSEL,
        [GCC_JOIN] = DO_JOIN, [GCC_AP] = DO_AP,   [GCC_TAP] = DO_TAP,   [GCC_RAP] = DO_RAP,
        [GCC_TRAP] = DO_TRAP, [GCC_RTN] = DO_RTN, [GCC_STOP] = DO_STOP,
    };
    if (instruction->opcode == GCC_LD && instruction->operands[0] == 0)
        return DO_LD0;
    if (instruction->opcode == GCC_LD && instruction->operands[0] == 1)
        return DO_LD1;
    return kinds[instruction->opcode];
}

static bool fuses_with_next(const Op *op) {
    return op->kind < GCC_LEADING_KINDS && op[1].handler != gcc_run_alone;
}

static GccHandler *handler_of(const Op *op) {
    if (!fuses_with_next(op))
        return gcc_fused_handlers[DO_NONE][DO_NONE][op->kind];
    if (op->kind >= GCC_PREFIX_KINDS || !fuses_with_next(op + 1))
        return gcc_fused_handlers[DO_NONE][op->kind][op[1].kind];
    return gcc_fused_handlers[op->kind][op[1].kind][op[2].kind];
}

/* A branch holds its targets as distances in bytes. */
static uint32_t distance_to(uint32_t target, uint32_t from, uint32_t length) {
    return (MIN(target, length) - from) * (uint32_t)sizeof(Op);
}

GccCode *gcc_decode(const GccProgram *program) {
    const uint32_t length = (uint32_t)program->count;
    GccCode *const code = xcalloc(1, sizeof(GccCode) + (length + 1) * sizeof(Op));
    code->length = length;
    code->ops[length] = (Op){.handler = gcc_run_alone, .kind = DO_ILLEGAL};
    for (uint32_t address = length; address-- > 0;) {
        const GccInstruction *const instruction = &program->items[address];
        Op *const op = &code->ops[address];
        const bool jumps = gcc_ends_block(instruction->opcode);
        const bool cut = !jumps && op[1].reach == GCC_LONGEST_BLOCK;
        *op = (Op){NULL,
                   (uint32_t)instruction->operands[0],
                   (uint32_t)instruction->operands[1],
                   (uint16_t)(jumps || cut ? 1 : op[1].reach + 1),
                   (uint8_t)kind_of(instruction),
                   instruction->opcode};
        if (op->kind == DO_SEL || op->kind == DO_TSEL) {
            op->a = distance_to(op->a, address, length);
            op->b = distance_to(op->b, address, length);
        }
        op->handler = cut || op->kind >= GCC_FUSED_KINDS ? gcc_run_alone : handler_of(op);
    }
    return code;
}
