#include "ghost/isa.h"

#include <strings.h>

const OpcodeInfo opcodes[OPCODE_COUNT] = {
    [OP_MOV] =
        {"mov", 2, {ROLE_WRITE, ROLE_READ}, "=", "mov D, S", "Copies S to D. With pc as D, jumps to S."},
    [OP_INC] = {"inc", 1, {ROLE_UPDATE}, "+", "inc D", "Adds 1 to D, modulo 256."},
    [OP_DEC] = {"dec", 1, {ROLE_UPDATE}, "-", "dec D", "Subtracts 1 from D, modulo 256."},
    [OP_ADD] = {"add", 2, {ROLE_UPDATE, ROLE_READ}, "+", "add D, S", "Adds S to D, modulo 256."},
    [OP_SUB] = {"sub", 2, {ROLE_UPDATE, ROLE_READ}, "-", "sub D, S", "Subtracts S from D, modulo 256."},
    [OP_MUL] = {"mul", 2, {ROLE_UPDATE, ROLE_READ}, "*", "mul D, S", "Multiplies D by S, modulo 256."},
    [OP_DIV] = {"div",
                2,
                {ROLE_UPDATE, ROLE_READ},
                "/",
                "div D, S",
                "Divides D by S, rounding down. Dividing by 0 ends the run."},
    [OP_AND] = {"and", 2, {ROLE_UPDATE, ROLE_READ}, "&", "and D, S", "Keeps the bits of D that S has too."},
    [OP_OR] = {"or", 2, {ROLE_UPDATE, ROLE_READ}, "|", "or D, S", "Sets in D the bits of S."},
    [OP_XOR] = {"xor", 2, {ROLE_UPDATE, ROLE_READ}, "^", "xor D, S", "Flips in D the bits of S."},
    [OP_JLT] = {"jlt",
                3,
                {ROLE_TARGET, ROLE_READ, ROLE_READ},
                "<",
                "jlt TARGET, X, Y",
                "Jumps to the constant TARGET if X < Y, unsigned."},
    [OP_JEQ] = {"jeq",
                3,
                {ROLE_TARGET, ROLE_READ, ROLE_READ},
                "=",
                "jeq TARGET, X, Y",
                "Jumps to the constant TARGET if X = Y."},
    [OP_JGT] = {"jgt",
                3,
                {ROLE_TARGET, ROLE_READ, ROLE_READ},
                ">",
                "jgt TARGET, X, Y",
                "Jumps to the constant TARGET if X > Y, unsigned."},
    [OP_INT] = {"int", 1, {ROLE_INTERRUPT}, "", "int N", "Calls the game's service N, from 0 to 8."},
    [OP_HLT] = {"hlt", 0, {ROLE_NONE}, "", "hlt", "Ends the run. The ghost then moves."},
};

const InterruptInfo interrupts[INTERRUPT_COUNT] = {
    {"request",
     {MEANS_DIRECTION},
     {MEANS_NOTHING},
     "Requests direction A: 0 up, 1 right, 2 down, 3 left. A value above 3 does nothing."},
    {"Lambda-Man", {MEANS_NOTHING}, {MEANS_X, MEANS_Y}, "A, B = Lambda-Man's x, y."},
    {"second Lambda-Man", {MEANS_NOTHING}, {MEANS_NOTHING}, "Does nothing: there is no second Lambda-Man."},
    {"my index", {MEANS_NOTHING}, {MEANS_GHOST}, "A = this ghost's index."},
    {"start", {MEANS_GHOST}, {MEANS_X, MEANS_Y}, "A, B = the starting x, y of ghost A, if it exists."},
    {"position", {MEANS_GHOST}, {MEANS_X, MEANS_Y}, "A, B = the x, y of ghost A, if it exists."},
    {"state",
     {MEANS_GHOST},
     {MEANS_VITALITY, MEANS_DIRECTION},
     "A = the vitality (0 standard, 1 fright, 2 invisible) and B = the direction of ghost A, if it exists."},
    {"square",
     {MEANS_X, MEANS_Y},
     {MEANS_SQUARE},
     "A = the square at A, B: 0 wall, 1 empty, 2 pill, 3 power pill, 4 fruit, 5 Lambda-Man's start, 6 a "
     "ghost's start."},
    {"print", {MEANS_NOTHING}, {MEANS_NOTHING}, "Prints pc and the registers."},
};

const char *const meaning_names[MEANING_COUNT] = {
    "a number",        "an x coordinate", "a y coordinate",  "a direction",
    "a ghost's index", "a vitality",      "a square's code", "a difference of coordinates",
};

int opcode_named(const char *name) {
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (strcasecmp(name, opcodes[opcode].name) == 0)
            return opcode;
    return -1;
}

int operand_cell(Operand operand, const uint8_t *cells) {
    switch (operand.kind) {
    case OPERAND_REGISTER: return operand.value;
    case OPERAND_MEMORY: return CELL_MEMORY + operand.value;
    case OPERAND_INDIRECT: return cells ? CELL_MEMORY + cells[operand.value] : NO_CELL;
    default: return NO_CELL;
    }
}

int fixed_jump_target(const Instruction *instruction) {
    const Operand *const operands = instruction->operands;
    if (writes_pc(instruction) && operands[1].kind == OPERAND_CONSTANT)
        return operands[1].value;
    if (!is_branch(instruction))
        return -1;
    const bool constants = operands[1].kind == OPERAND_CONSTANT && operands[2].kind == OPERAND_CONSTANT;
    const bool known = constants || same_operand(operands[1], operands[2]);
    return known && isa_compare(instruction->opcode, operands[1].value, operands[2].value) ? operands[0].value
                                                                                           : -1;
}

int constant_target(const Instruction *instruction) {
    return is_branch(instruction) ? instruction->operands[0].value : fixed_jump_target(instruction);
}

bool is_computed_jump(const Instruction *instruction) {
    return writes_pc(instruction) && fixed_jump_target(instruction) < 0;
}

static void access_interrupt(Access *access, const InterruptInfo *info) {
    for (int cell = CELL_A; cell <= CELL_B; cell++) {
        if (info->in[cell])
            access->reads[access->read_count++] = (Operand){OPERAND_REGISTER, (uint8_t)cell};
        if (info->out[cell])
            access->writes[access->write_count++] = (Operand){OPERAND_REGISTER, (uint8_t)cell};
    }
}

Access instruction_access(const Instruction *instruction) {
    Access access = {0};
    const OpcodeInfo *const info = &opcodes[instruction->opcode];
    for (int i = 0; i < info->operand_count; i++) {
        const Operand operand = instruction->operands[i];
        const Role role = info->roles[i];
        if (role == ROLE_INTERRUPT)
            access_interrupt(&access, &interrupts[operand.value]);
        if (operand.kind == OPERAND_CONSTANT || operand.kind == OPERAND_PC)
            continue;
        if (role != ROLE_WRITE)
            access.reads[access.read_count++] = operand;
        if (role != ROLE_READ)
            access.writes[access.write_count++] = operand;
        if (operand.kind == OPERAND_INDIRECT)
            access.reads[access.read_count++] = (Operand){OPERAND_REGISTER, operand.value};
    }
    return access;
}

void format_operand(Text *out, Operand operand) {
    switch (operand.kind) {
    case OPERAND_REGISTER: text_printf(out, "%c", 'a' + operand.value); break;
    case OPERAND_INDIRECT: text_printf(out, "[%c]", 'a' + operand.value); break;
    case OPERAND_CONSTANT: text_printf(out, "%d", operand.value); break;
    case OPERAND_MEMORY: text_printf(out, "[%d]", operand.value); break;
    default: text_add(out, "pc"); break;
    }
}

void format_instruction(Text *out, const Instruction *instruction) {
    const OpcodeInfo *const info = &opcodes[instruction->opcode];
    text_add(out, info->name);
    for (int i = 0; i < info->operand_count; i++) {
        text_add(out, i ? "," : " ");
        format_operand(out, instruction->operands[i]);
    }
}

uint8_t operand_value(Operand operand, int pc, const uint8_t *cells) {
    const int cell = operand_cell(operand, cells);
    if (cell != NO_CELL)
        return cells[cell];
    return operand.kind == OPERAND_PC ? (uint8_t)pc : operand.value;
}

int unwrapped_result(const Instruction *instruction, int pc, const uint8_t *cells) {
    const int left = operand_value(instruction->operands[0], pc, cells);
    const int right = operand_value(instruction->operands[1], pc, cells);
    return instruction->opcode == OP_DIV && right == 0 ? left : isa_compute(instruction->opcode, left, right);
}
