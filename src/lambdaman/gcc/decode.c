/* Turns a Lambda-Man program into Ops, one for each instruction. ops.c explains blocks and handlers. */
#include "lambdaman/gcc/fusions.h"
#include "lambdaman/gcc/joins.h"

enum { NO_JUMP = -1, LONGEST_CHAIN = 8 };

typedef struct {
    const GccProgram *program;
    const int32_t *pairs;
    GccCode *code;
} Decoder;

static GccPart kind_of(const GccInstruction *instruction) {
    static const GccPart kinds[GCC_OPCODE_COUNT] = {
        [GCC_LD] = DO_LD_LOCAL, [GCC_LDC] = DO_LDC, [GCC_CAR] = DO_HALF,    [GCC_CDR] = DO_HALF,
        [GCC_CONS] = DO_CONS,   [GCC_ADD] = DO_SUM, [GCC_SUB] = DO_SUM,     [GCC_MUL] = DO_MUL,
        [GCC_DIV] = DO_DIV,     [GCC_CEQ] = DO_CEQ, [GCC_CGT] = DO_GREATER, [GCC_CGTE] = DO_GREATER,
        [GCC_ATOM] = DO_ATOM,   [GCC_LDF] = DO_LDF, [GCC_ST] = DO_ST_LOCAL, [GCC_DUM] = DO_DUM,
        [GCC_DBUG] = DO_DBUG,   [GCC_BRK] = DO_BRK, [GCC_SEL] = DO_SEL,     [GCC_TSEL] = DO_TSEL,
        [GCC_JOIN] = DO_JOIN,   [GCC_AP] = DO_AP,   [GCC_TAP] = DO_TAP,     [GCC_RAP] = DO_RAP,
        [GCC_TRAP] = DO_TRAP,   [GCC_RTN] = DO_RTN, [GCC_STOP] = DO_STOP,
    };
    const uint32_t depth = (uint32_t)instruction->operands[0];
    const GccPart kind = kinds[instruction->opcode];
    if ((kind != DO_LD_LOCAL && kind != DO_ST_LOCAL) || depth == 0)
        return kind;
    if (depth <= GCC_DEEPEST_OUTER)
        return kind == DO_LD_LOCAL ? DO_LD_OUTER : DO_ST_OUTER;
    return kind == DO_LD_LOCAL ? DO_LD_FAR : DO_ST_FAR;
}

static uint32_t offset_of(const Decoder *decoder, int64_t address) {
    return (uint32_t)gcc_entry(decoder->code, (int32_t)address);
}

/* The target of a paired JOIN, or of an LDC and TSEL, which compilers use for a goto; otherwise NO_JUMP. Adds
 * the jump's instructions to `folded`. */
static int64_t unconditional_jump(const Decoder *decoder, int64_t address, int *folded) {
    if (address >= decoder->code->length)
        return NO_JUMP;
    const GccInstruction *const instruction = &decoder->program->items[address];
    if (instruction->opcode == GCC_JOIN && decoder->pairs[address] != NOT_PAIRED) {
        *folded += 1;
        return decoder->pairs[address] + 1;
    }
    if (instruction->opcode != GCC_LDC || address + 1 == decoder->code->length ||
        instruction[1].opcode != GCC_TSEL)
        return NO_JUMP;
    *folded += 2;
    return (uint32_t)instruction[1].operands[!instruction->operands[0]];
}

/* Decodes the instruction at `from` as an Op for `address`. `a` and `b` are its operands, except that:
 *   SEL and TSEL hold the distances to their targets, in bytes;
 *   LDF has the offset of its target's Op in `b`;
 *   SUM has its sign in `a`; and HALF and GREATER have 1 there for CDR and CGTE. */
static void decode(const Decoder *decoder, uint32_t from, uint32_t address, Op *op) {
    const GccInstruction *const instruction = &decoder->program->items[from];
    const GccOpcode opcode = instruction->opcode;
    const uint32_t here = offset_of(decoder, address);
    *op = (Op){.a = (uint32_t)instruction->operands[0],
               .b = (uint32_t)instruction->operands[1],
               .block_steps = 1,
               .kind = (uint8_t)kind_of(instruction),
               .opcode = (uint8_t)opcode};
    if (opcode == GCC_SEL || opcode == GCC_TSEL) {
        op->a = offset_of(decoder, op->a) - here;
        op->b = offset_of(decoder, op->b) - here;
        if (decoder->pairs[from] != NOT_PAIRED)
            op->kind = DO_TSEL;
    } else if (opcode == GCC_LDF) {
        op->b = offset_of(decoder, op->a);
    } else if (op->kind == DO_SUM) {
        op->a = opcode == GCC_ADD ? 1 : (uint32_t)-1;
    } else if (op->kind == DO_HALF || op->kind == DO_GREATER) {
        op->a = opcode == GCC_CDR || opcode == GCC_CGTE;
    }
}

/* A chain of unconditional jumps becomes one GOTO, or a copy of the RTN or branch that it ends at. The Op,
 * which starts as zeros, is filled in place: copying one that has just been written stalls the processor. */
static void decode_through_jumps(const Decoder *decoder, uint32_t address, Op *op) {
    int folded = 0;
    int64_t end = address;
    while (folded < LONGEST_CHAIN) {
        const int64_t next = unconditional_jump(decoder, end, &folded);
        if (next == NO_JUMP)
            break;
        end = next;
    }
    if (end < decoder->code->length)
        decode(decoder, (uint32_t)end, address, op);
    if (folded && op->kind != DO_RTN && op->kind != DO_TSEL) {
        *op = (Op){.a = offset_of(decoder, end) - offset_of(decoder, address),
                   .block_steps = (uint16_t)folded,
                   .kind = DO_GOTO,
                   .opcode = GCC_JOIN};
    } else {
        op->folded_jumps = (uint8_t)folded;
        op->block_steps += op->folded_jumps;
    }
}

GccCode *gcc_decode(const GccProgram *program) {
    const uint32_t length = (uint32_t)program->count;
    GccCode *const code = xcalloc(1, sizeof(GccCode) + (length + 1) * sizeof(Op));
    int32_t *const pairs = gcc_pair_joins(program);
    uint16_t *const calls = xcalloc(length + 1, sizeof *calls); /* see choose_handler() */
    code->length = length;
    code->ops[length] = (Op){.handler = gcc_handlers[DO_ILLEGAL], .kind = DO_ILLEGAL};
    for (uint32_t address = length; address-- > 0;) {
        Op *const op = &code->ops[address];
        decode_through_jumps(&(Decoder){program, pairs, code}, address, op);
        if (!ends_block(op->kind) && op[1].block_steps >= GCC_LONGEST_BLOCK) {
            op->handler = gcc_run_slowly;
            continue;
        }
        if (!ends_block(op->kind))
            op->block_steps = (uint16_t)(op->block_steps + op[1].block_steps);
        choose_handler(op, &calls[address]);
    }
    free(pairs);
    free(calls);
    return code;
}
