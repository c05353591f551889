#include "asm/instructions.h"

#include "asm/branches.h"
#include "asm/errors.h"
#include "asm/items.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/procs.h"

typedef struct {
    Phrase phrases[MAX_OPERANDS];
    int count;
    const Token *doubtful; /* the start of an operand that may have been meant as part of the one before */
} Operands;

static const char *role_problem(Role role, Operand operand) {
    const bool constant = operand.kind == OPERAND_CONSTANT;
    if ((role == ROLE_WRITE || role == ROLE_UPDATE) && constant)
        return "a constant cannot be written to; memory needs brackets";
    if (role == ROLE_UPDATE && operand.kind == OPERAND_PC)
        return "only mov may write pc";
    if (role == ROLE_TARGET && !constant)
        return "a branch's target must be a label or a constant";
    if (role == ROLE_INTERRUPT && (!constant || operand.value >= INTERRUPT_COUNT))
        return "an interrupt's number must be a constant from 0 to 8";
    return NULL;
}

static OperandValue take_operand(Assembly *assembly, Phrase phrase, Role role, Usage usage) {
    const OperandValue value =
        evaluate_operand(assembly, phrase, role == ROLE_INTERRUPT ? USE_INTERRUPT : usage);
    const char *const problem = value.known ? role_problem(role, operand_of(value)) : NULL;
    const bool is_proc = value.name != NONE && name_at(assembly, value.name)->kind == SYMBOL_PROC;
    if ((problem || is_proc) && role == ROLE_INTERRUPT && phrase.count == 1 &&
        interrupt_of(*phrase.first) >= 0)
        complain(assembly, phrase.first,
                 "the program's own '%.*s' hides the interrupt's name; rename it, or write 'int %d'",
                 SHOWN(*phrase.first), interrupt_of(*phrase.first));
    else if (problem && value.name == NONE && builtin_constant(*phrase.first) >= 0)
        complain(assembly, phrase.first,
                 "'%.*s' is a built-in constant, because the program does not define it",
                 SHOWN(*phrase.first));
    else if (problem)
        complain(assembly, phrase.first, "%s", problem);
    return value;
}

/* Whether the main file defines a macro of this name. The pass has not reached it, so this scans the text. */
static bool is_later_macro(const Assembly *assembly, const Token *head) {
    const Source *const source = assembly->program->source;
    for (int line = 1; line <= source_line_count(source); line++) {
        const Token first = lex(source_line(source, line));
        if (first.kind == TOKEN_WORD && keyword_of(first) == KEY_MACRO && same_name(lex_after(first), *head))
            return true;
    }
    return false;
}

static void suggest_mnemonic(Text *hint, const Assembly *assembly, const Token *head) {
    Lines macros = {0};
    char *const wanted = xformat("%.*s", SHOWN(*head));
    Nearest nearest = {.wanted = wanted};
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        nearest_offer(&nearest, opcodes[opcode].name);
    for (int keyword = 0; keyword < NO_KEYWORD; keyword++)
        nearest_offer(&nearest, keywords[keyword].name);
    for (size_t i = 0; i < assembly->pass.macros.count; i++) {
        PUSH(macros, xformat("%.*s", SHOWN(assembly->pass.macros.items[i].name)));
        nearest_offer(&nearest, macros.items[i]);
    }
    if (is_later_macro(assembly, head))
        text_add(hint, "; define a macro above its first use");
    else if (token_is(*head, "elif") || token_is(*head, "elseif") || token_is(*head, "elsif"))
        text_add(hint, "; write else, and then an if with its own endif");
    else if (token_is(*head, "end"))
        text_add(hint, "; a block ends with endif, endwhile, endp, endm or endr");
    else if (nearest.best)
        text_printf(hint, "; did you mean '%s'?", nearest.best);
    else if (head[1].kind == TOKEN_END)
        text_add(hint, "; a label needs a colon");
    lines_clear(&macros);
    free(wanted);
}

static void complain_of_mnemonic(Assembly *assembly, const Token *head) {
    Text hint = {0};
    if (is_reporting(assembly))
        suggest_mnemonic(&hint, assembly, head);
    if (!assembly->pass.truncated)
        complain(assembly, head, "unknown instruction '%.*s'%s", SHOWN(*head), text_string(&hint));
    text_free(&hint);
}

static Operands split(const Token *cursor, Splitting splitting) {
    Operands operands = {{{cursor}, {cursor}, {cursor}}};
    for (; cursor->kind != TOKEN_END; operands.count++) {
        if (operands.count && cursor[-1].kind != TOKEN_COMMA &&
            (cursor->kind == TOKEN_SIGN || *cursor->start == '%'))
            operands.doubtful = cursor;
        const Phrase phrase = take_phrase(&cursor, splitting);
        if (operands.count < MAX_OPERANDS)
            operands.phrases[operands.count] = phrase;
    }
    return operands;
}

/* `mov a[1]` has two operands, but `mov y[1]` lacks one if `y` is an array. */
static bool may_split_eagerly(Assembly *assembly, const Token *token) {
    bool plain = true;
    assembly->pass.muted++;
    for (; plain && token->kind != TOKEN_END; token++) {
        const bool joined = token->kind == TOKEN_WORD && !token[1].spaced && token[1].kind != TOKEN_COMMA;
        const int index = joined ? name_find(assembly, token, USE_VALUE) : NONE;
        const Name *const name = index == NONE ? NULL : name_at(assembly, index);
        plain = !token_is(*token, "(") && !token_is(*token, "&") &&
                !(name && (name->value.length || name->kind == SYMBOL_PROC));
    }
    assembly->pass.muted--;
    return plain;
}

/* The first token that cannot be part of an operand, or null. It makes a better error than a wrong count. */
static const Token *stray_token(const Token *token) {
    for (; token->kind != TOKEN_END; token++)
        if (token->kind == TOKEN_BAD || token->kind == TOKEN_PARAMETER ||
            (token->kind == TOKEN_COMMA && token[1].kind == TOKEN_COMMA) ||
            (token_is(*token, "/") && !token[1].spaced &&
             (token_is(token[1], "/") || token_is(token[1], "*"))))
            return token + (token->kind == TOKEN_COMMA);
    return NULL;
}

static bool take_operands(Assembly *assembly, const Token *head, int count, const char *usage,
                          Operands *operands) {
    const Token *const stray = stray_token(head + 1);
    *operands = split(head + 1, SPLIT_AT_SPACES);
    if (stray)
        return complain_expected(assembly, stray, "a register, number or name");
    if (operands->count < count && split(head + 1, SPLIT_EAGERLY).count == count &&
        may_split_eagerly(assembly, head + 1))
        *operands = split(head + 1, SPLIT_EAGERLY);
    if (operands->count == count)
        return true;
    return complain(assembly, head, "expected %d operand%s, as in '%s', but found %d%s", count,
                    plural((uint64_t)count), usage, operands->count,
                    operands->doubtful && operands->count > count
                        ? "; an operator needs a space on both sides, or on neither"
                        : "");
}

static Item jump_to(Assembly *assembly, Phrase target, Role role) {
    Item jump = jump_item(position_here(assembly, FORM_WRITTEN), NONE);
    set_operand(&jump, 1, take_operand(assembly, target, role, USE_TARGET), target.first->column);
    return jump;
}

static bool add_jump(Assembly *assembly, const Token *head, Keyword keyword) {
    static const Operator signs[NO_KEYWORD] = {
        [KEY_JNE] = OPERATOR_UNEQUAL, [KEY_JLE] = OPERATOR_AT_MOST, [KEY_JGE] = OPERATOR_AT_LEAST};
    Operands operands;
    if (!take_operands(assembly, head, keyword == KEY_JMP ? 1 : 3, keywords[keyword].usage, &operands))
        return false;
    if (keyword == KEY_JMP) {
        const Item jump = jump_to(assembly, operands.phrases[0], ROLE_READ);
        if (!add_tail_call(assembly, jump))
            add_item(assembly, jump);
        return true;
    }
    Item jump = jump_to(assembly, operands.phrases[0], ROLE_TARGET);
    Comparison test = {signs[keyword]};
    for (int side = 0; side < 2; side++) {
        test.sides[side] = evaluate_operand(assembly, operands.phrases[side + 1], USE_VALUE);
        test.columns[side] = operands.phrases[side + 1].first->column;
    }
    jump.position.form = FORM_GLUE;
    add_branch_over(assembly, test, test.sign, jump);
    return true;
}

static bool add_machine_instruction(Assembly *assembly, const Token *head, Opcode opcode) {
    const OpcodeInfo *const info = &opcodes[opcode];
    Operands operands;
    if (!take_operands(assembly, head, info->operand_count, info->usage, &operands))
        return false;
    Item item = instruction_item(opcode, position_here(assembly, FORM_WRITTEN));
    for (int i = 0; i < MIN(info->operand_count, MAX_OPERANDS); i++) {
        Usage usage = USE_VALUE;
        if (info->roles[i] == ROLE_TARGET)
            usage = USE_TARGET;
        else if (writes_pc(&item.instruction))
            usage = USE_PC;
        const OperandValue value = take_operand(assembly, operands.phrases[i], info->roles[i], usage);
        set_operand(&item, i, value, operands.phrases[i].first->column);
    }
    add_item(assembly, item);
    return true;
}

void add_instruction(Assembly *assembly, const Token *head) {
    bool added = false;
    if (keyword_of(*head) != NO_KEYWORD)
        added = add_jump(assembly, head, keyword_of(*head));
    else if (opcode_of(*head) >= 0)
        added = add_machine_instruction(assembly, head, (Opcode)opcode_of(*head));
    else
        complain_of_mnemonic(assembly, head);
    if (!added)
        add_item(assembly, instruction_item(OP_HLT, position_here(assembly, FORM_WRITTEN)));
}
