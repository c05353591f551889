#include "asm/definitions.h"

#include "asm/errors.h"
#include "asm/operands.h"
#include "asm/phrases.h"

static bool waits_for_itself(const Assembly *assembly, int index) {
    int waits = name_at(assembly, index)->value.waits_for;
    for (int links = 0; waits != NONE && waits != index && links < MAX_NAMES; links++)
        waits = name_at(assembly, waits)->value.known ? NONE : name_at(assembly, waits)->value.waits_for;
    return waits == index;
}

/* A value, and the -Ds that it depends on. */
typedef struct {
    OperandValue value;
    Set defines;
} DefinedValue;

/* Keeps the -Ds out of the pass's set, because they count as used only once the defined name is. */
static DefinedValue evaluate_definition(Assembly *assembly, const Token *start) {
    const Set outer = assembly->pass.defines_used;
    assembly->pass.defines_used = (Set){{0}};
    DefinedValue defined = {evaluate_operand(assembly, rest_of_line(start), USE_VALUE)};
    defined.defines = assembly->pass.defines_used;
    assembly->pass.defines_used = outer;
    return defined;
}

static DefinedValue given_value(const Assembly *assembly, const Define *define) {
    return (DefinedValue){constant_value(define->value),
                          set_of((int)(define - assembly->program->defines.items))};
}

/* A -D replaces only a constant. */
static void override(const Assembly *assembly, const Token *word, DefinedValue *defined) {
    const Define *const define = defines_find(&assembly->program->defines, *word);
    if (define && (!defined->value.known || is_constant(defined->value)))
        *defined = given_value(assembly, define);
}

static void assign(Assembly *assembly, int index, DefinedValue defined) {
    name_assign(assembly, index, defined.value);
    name_depend(assembly, index, &defined.defines);
}

/* A name may be defined again, but only with the value that it has. */
void add_definition(Assembly *assembly, const Token *word, const Token *value_start) {
    bool again = false;
    const int index = name_declare(assembly, word, SYMBOL_DEFINITION, &again);
    DefinedValue defined = evaluate_definition(assembly, value_start);
    if (index == NONE)
        return;
    const Name *const name = name_at(assembly, index);
    if (name->site == NO_SITE)
        override(assembly, word, &defined);
    const OperandValue value = defined.value;
    if (again) {
        if (value.known && name->value.known && !same_operand(operand_of(value), operand_of(name->value)))
            complain_of_twice(assembly, word, index);
        return;
    }
    assign(assembly, index, defined);
    if (!value.known && is_reporting(assembly) && waits_for_itself(assembly, index))
        complain(assembly, word, "the definition of '%s' is circular", name->spelling);
}

/* A -D replaces the value of a name's first `set`, unless the name has already been used. */
void add_setting(Assembly *assembly, const Token *head) {
    const Token *const word = head + 1;
    Operand literal;
    if (word->kind != TOKEN_WORD || token_literal(*word, &literal)) {
        complain_expected(assembly, word, "a name");
        return;
    }
    const bool separated = word[1].kind == TOKEN_COMMA || word[1].kind == TOKEN_DEFINE;
    DefinedValue defined = evaluate_definition(assembly, word + 1 + separated);
    bool again = false;
    const int index = name_declare(assembly, word, SYMBOL_SETTING, &again);
    if (index == NONE)
        return;
    Name *const name = name_at(assembly, index);
    if (!again && name->used != assembly->pass_number)
        override(assembly, word, &defined);
    name->sets++;
    const OpenBlock *const block =
        assembly->pass.blocks.count ? &assembly->pass.blocks.items[assembly->pass.blocks.count - 1] : NULL;
    if (block && block->opening.span.site == head->site && block->keyword != KEY_PROC &&
        condition_outcome(block->condition) == TEST_UNDECIDED)
        add_remark(assembly, REMARK_CONDITIONAL_SET, head,
                   "'set' acts while assembling, so the '%s' around it makes no difference; for a value that "
                   "changes as the ghost runs, use var and mov",
                   keywords[block->keyword].name);
    assign(assembly, index, defined);
}

static bool is_global(const Assembly *assembly, Token word) {
    for (size_t i = 0; i < assembly->names.declared.count; i++) {
        const Name *const name = name_at(assembly, assembly->names.declared.items[i]);
        if (name->scope == GLOBAL_SCOPE && same_name(token_of(name->spelling), word))
            return true;
    }
    return false;
}

void supply_defines(Assembly *assembly) {
    const Defines *const defines = &assembly->program->defines;
    assembly->pass.proc = NONE;
    assembly->pass.span = (Span){.file = MAIN_FILE, .site = NO_SITE};
    for (size_t i = 0; i < defines->count; i++) {
        Token word = token_of(defines->items[i].name);
        word.site = NO_SITE;
        const int index =
            is_global(assembly, word) ? NONE : name_declare(assembly, &word, SYMBOL_DEFINITION, NULL);
        if (index != NONE)
            assign(assembly, index, given_value(assembly, &defines->items[i]));
    }
}

void mark_used_defines(Assembly *assembly) {
    const Defines *const defines = &assembly->program->defines;
    for (size_t i = 0; i < defines->count; i++)
        defines->items[i].used = set_has(&assembly->pass.defines_used, (int)i);
    for (size_t i = 0; i < assembly->names.declared.count && defines->count; i++) {
        const Name *const name = name_at(assembly, assembly->names.declared.items[i]);
        Define *const define = defines_find(defines, token_of(name->spelling));
        if (define && name->kind == SYMBOL_DEFINITION && name->site != NO_SITE)
            define->is_local_to_macro = true;
    }
}
