#include "ghost/isa.h"

#include <strings.h>

// clang-format off
const OpcodeInfo opcodes[OPCODE_COUNT] = {
    [OP_MOV] = {.name = "mov", .operand_count = 2, .roles = {ROLE_WRITE, ROLE_READ}, .sign = "=",
                .usage = "mov D, S", .help = "Copies S to D. With pc as D, jumps to S."},
    [OP_INC] = {.name = "inc", .operand_count = 1, .roles = {ROLE_UPDATE}, .sign = "+",
                .usage = "inc D", .help = "Adds 1 to D, modulo 256."},
    [OP_DEC] = {.name = "dec", .operand_count = 1, .roles = {ROLE_UPDATE}, .sign = "-",
                .usage = "dec D", .help = "Subtracts 1 from D, modulo 256."},
    [OP_ADD] = {.name = "add", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "+",
                .usage = "add D, S", .help = "Adds S to D, modulo 256."},
    [OP_SUB] = {.name = "sub", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "-",
                .usage = "sub D, S", .help = "Subtracts S from D, modulo 256."},
    [OP_MUL] = {.name = "mul", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "*",
                .usage = "mul D, S", .help = "Multiplies D by S, modulo 256."},
    [OP_DIV] = {.name = "div", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "/",
                .usage = "div D, S", .help = "Divides D by S, rounding down. Dividing by 0 ends the run."},
    [OP_AND] = {.name = "and", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "&",
                .usage = "and D, S", .help = "Keeps the bits of D that S has too."},
    [OP_OR]  = {.name = "or", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "|",
                .usage = "or D, S", .help = "Sets in D the bits of S."},
    [OP_XOR] = {.name = "xor", .operand_count = 2, .roles = {ROLE_UPDATE, ROLE_READ}, .sign = "^",
                .usage = "xor D, S", .help = "Flips in D the bits of S."},
    [OP_JLT] = {.name = "jlt", .operand_count = 3, .roles = {ROLE_TARGET, ROLE_READ, ROLE_READ}, .sign = "<",
                .usage = "jlt TARGET, X, Y", .help = "Jumps to the constant TARGET if X < Y, unsigned."},
    [OP_JEQ] = {.name = "jeq", .operand_count = 3, .roles = {ROLE_TARGET, ROLE_READ, ROLE_READ}, .sign = "=",
                .usage = "jeq TARGET, X, Y", .help = "Jumps to the constant TARGET if X = Y."},
    [OP_JGT] = {.name = "jgt", .operand_count = 3, .roles = {ROLE_TARGET, ROLE_READ, ROLE_READ}, .sign = ">",
                .usage = "jgt TARGET, X, Y", .help = "Jumps to the constant TARGET if X > Y, unsigned."},
    [OP_INT] = {.name = "int", .operand_count = 1, .roles = {ROLE_INTERRUPT}, .sign = "",
                .usage = "int N", .help = "Calls the game's service N, from 0 to 8."},
    [OP_HLT] = {.name = "hlt", .sign = "", .usage = "hlt", .help = "Ends the run. The ghost then moves."},
};

const InterruptInfo interrupts[INTERRUPT_COUNT] = {
    [INT_REQUEST] = {.name = "request", .in = {MEANS_DIRECTION},
        .help = "Requests direction A: 0 up, 1 right, 2 down, 3 left. A value above 3 does nothing."},
    [INT_LAMBDAMAN] = {.name = "Lambda-Man", .out = {MEANS_X, MEANS_Y}, .help = "A, B = Lambda-Man's x, y."},
    [INT_SECOND] = {.name = "second Lambda-Man", .help = "Does nothing: there is no second Lambda-Man."},
    [INT_INDEX] = {.name = "my index", .out = {MEANS_GHOST}, .help = "A = this ghost's index."},
    [INT_HOME] = {.name = "start", .in = {MEANS_GHOST}, .out = {MEANS_X, MEANS_Y},
        .help = "A, B = the starting x, y of ghost A, if it exists."},
    [INT_POSITION] = {.name = "position", .in = {MEANS_GHOST}, .out = {MEANS_X, MEANS_Y},
        .help = "A, B = the x, y of ghost A, if it exists."},
    [INT_STATE] = {.name = "state", .in = {MEANS_GHOST}, .out = {MEANS_VITALITY, MEANS_DIRECTION},
        .help = "A = the vitality (0 standard, 1 fright, 2 invisible) and B = the direction of ghost A, "
                "if it exists."},
    [INT_SQUARE] = {.name = "square", .in = {MEANS_X, MEANS_Y}, .out = {MEANS_SQUARE},
        .help = "A = the square at A, B: 0 wall, 1 empty, 2 pill, 3 power pill, 4 fruit, "
                "5 Lambda-Man's start, 6 a ghost's start."},
    [INT_PRINT] = {.name = "print", .help = "Prints pc and the registers."},
};
// clang-format on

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

int fixed_jump_target(const Instruction *instruction) {
    const Operand *const operands = instruction->operands;
    if (writes_pc(instruction) && operands[1].kind == OPERAND_CONSTANT)
        return operands[1].value;
    if (!is_branch(instruction))
        return -1;
    const bool constants = operands[1].kind == OPERAND_CONSTANT && operands[2].kind == OPERAND_CONSTANT;
    const bool known = constants || same_operand(operands[1], operands[2]);
    if (known && isa_compare(instruction->opcode, operands[1].value, operands[2].value))
        return operands[0].value;
    return -1;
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

bool will_branch(const Instruction *branch, int pc, const uint8_t *cells) {
    return isa_compare(branch->opcode, operand_value(branch->operands[1], pc, cells),
                       operand_value(branch->operands[2], pc, cells));
}
