/* Savings in code that is there more than once: a tail, or the uses of a macro. */
#include "asm/saving_search.h"

#include "asm/source_map.h"

/* Whether one line can stand in for the other. */
static bool is_twin(const SavingSearch *search, int pc, int other) {
    const Position *const positions = search->wide->positions;
    return pc >= 0 && other >= 0 && (is_written(search, pc) || positions[pc].form == FORM_RETURN) &&
           positions[other].form == positions[pc].form &&
           positions[other].span.site == positions[pc].span.site &&
           positions[other].proc == positions[pc].proc && positions[pc].label_value < 0 &&
           search->map.facts[other].is_reachable && same_instruction(search->wide, pc, other);
}

/* How many instructions that end at `last` repeat those that end at `other`, and can give way to one jump. */
static int repeated_length(const SavingSearch *search, int last, int other) {
    int length = 0;
    while (length < abs(last - other) && is_twin(search, last - length, other - length) &&
           is_straight(search, last - length, last) && (!length || goes_on(search->wide, last - length)))
        length++;
    return length;
}

static void propose_jump_to_twin(SavingSearch *search, int first, int last, int twin, int length,
                                 int saving) {
    const int shown_last =
        is_written(search, last) || search->wide->positions[last].form == FORM_RETURN ? last : last - 1;
    Proposal *const proposal =
        propose(search, first, last, saving, "replace %s with a jump to the same code, on %s",
                lines_phrase(search, first, shown_last), lines_phrase(search, twin, twin + length - 1));
    PUSH(proposal->needs, (AddressRange){twin, twin + length - 1});
}

/* `last` ends a tail. Its twin either ends in the same way, or falls into where `last` jumps. */
static void propose_for_tail(SavingSearch *search, int last) {
    const WideCode *const wide = search->wide;
    const Position *const position = &wide->positions[last];
    if (goes_on(wide, last))
        return;
    int best = 0;
    int twin = 0;
    for (int other = wide->length; other-- > 0;) {
        const int length = repeated_length(search, last, other);
        if (length > best) {
            best = length;
            twin = other - length + 1;
        }
    }
    if (best > 1)
        propose_jump_to_twin(search, last - best + 1, last, twin, best, best - 1);
    const bool can_move =
        is_written(search, last) ||
        (position->form == FORM_GLUE && position->target > last && position[-1].form != FORM_TEST);
    if (!always_jumps(wide, last) || !can_move || position->target == 0 || position->target > wide->length ||
        !is_straight(search, last - 1, last) || !goes_on(wide, position->target - 1))
        return;
    const int length = repeated_length(search, last - 1, position->target - 1);
    if (length && (position->target <= last - length || position->target - length > last))
        propose_jump_to_twin(search, last - length, last, position->target - length, length, length);
}

typedef struct {
    LIST(AddressRange) uses;
    int length;
    LIST(int) parameters; /* for each, where it is first used: MAX_OPERANDS * offset + operand */
} MacroUses;

static bool is_use_of(const Site *site, const Site *model) {
    return site->kind == SITE_MACRO && same_line(site->definition, model->definition);
}

/* Returns false unless each use is one stretch of code, and all are as long. */
static bool gather_uses(const WideCode *wide, const Site *model, MacroUses *macro) {
    const Site *const sites = wide->program->sites.items;
    int previous = NO_SITE;
    for (int pc = 0; pc < wide->length; pc++) {
        int use = NO_SITE;
        for (int site = wide->positions[pc].span.site; site != NO_SITE; site = sites[site].span.site)
            if (is_use_of(&sites[site], model))
                use = site;
        if (use != NO_SITE && use == previous)
            macro->uses.items[macro->uses.count - 1].last = pc;
        else if (use != NO_SITE)
            PUSH(macro->uses, (AddressRange){pc, pc});
        previous = use;
    }
    for (size_t i = 0; i < macro->uses.count; i++) {
        const int length = macro->uses.items[i].last - macro->uses.items[i].first + 1;
        if (i && length != macro->length)
            return false;
        macro->length = length;
    }
    return macro->uses.count > 1;
}

/* Whether control enters the use only at its top, and leaves it only at its end or by `hlt`. */
static bool is_closed(const WideCode *wide, AddressRange use) {
    for (int pc = 0; pc < wide->length; pc++) {
        const Position *const position = &wide->positions[pc];
        const bool is_inside = pc >= use.first && pc <= use.last;
        if (is_inside && (is_computed_jump(&wide->code[pc]) || position->label_value >= 0 ||
                          position->form == FORM_FILL || position->form == FORM_BREAK))
            return false;
        if (is_inside
                ? position->target >= 0 && (position->target < use.first || position->target > use.last + 1)
                : position->target > use.first && position->target <= use.last)
            return false;
    }
    return true;
}

static Operand operand_in(const WideCode *wide, AddressRange use, int place) {
    return wide->code[use.first + place / MAX_OPERANDS].operands[place % MAX_OPERANDS];
}

static bool may_write(const WideCode *wide, AddressRange use, Operand operand) {
    for (int pc = use.first; pc <= use.last && operand.kind != OPERAND_CONSTANT; pc++) {
        const Access access = instruction_access(&wide->code[pc]);
        for (int i = 0; i < access.write_count; i++)
            if (same_operand(access.writes[i], operand) ||
                (access.writes[i].kind == OPERAND_INDIRECT && operand.kind == OPERAND_MEMORY))
                return true;
    }
    return operand.kind == OPERAND_INDIRECT;
}

/* An operand that differs between uses becomes a variable, which each caller sets. That works only if the
 * macro just reads it. A test may take another instruction with a variable in place of a constant. */
static bool add_parameter(const WideCode *wide, MacroUses *macro, int place) {
    const AddressRange *const uses = macro->uses.items;
    const int pc = uses[0].first + place / MAX_OPERANDS;
    bool differs = false;
    bool can_pass = opcodes[wide->code[pc].opcode].roles[place % MAX_OPERANDS] == ROLE_READ;
    for (size_t i = 0; i < macro->uses.count; i++) {
        const Operand operand = operand_in(wide, uses[i], place);
        differs |= !same_operand(operand, operand_in(wide, uses[0], place));
        can_pass &= !may_write(wide, uses[i], operand) &&
                    (operand.kind != OPERAND_CONSTANT || wide->positions[pc].form != FORM_TEST);
    }
    for (size_t known = 0; differs && can_pass && known < macro->parameters.count; known++) {
        size_t alike = 0;
        while (alike < macro->uses.count &&
               same_operand(operand_in(wide, uses[alike], place),
                            operand_in(wide, uses[alike], macro->parameters.items[known])))
            alike++;
        if (alike == macro->uses.count)
            return true;
    }
    if (differs)
        PUSH(macro->parameters, place);
    return !differs || can_pass;
}

static bool can_be_proc(const WideCode *wide, MacroUses *macro) {
    const AddressRange *const uses = macro->uses.items;
    for (size_t i = 0; i < macro->uses.count; i++) {
        if (!is_closed(wide, uses[i]))
            return false;
        for (int offset = 0; offset < macro->length; offset++) {
            const int pc = uses[i].first + offset;
            const int model = uses[0].first + offset;
            if (wide->code[pc].opcode != wide->code[model].opcode ||
                !same_line(wide->positions[pc].span, wide->positions[model].span) ||
                (wide->positions[pc].target >= 0 &&
                 wide->positions[pc].target - pc != wide->positions[model].target - model))
                return false;
        }
    }
    for (int place = 0; place < MAX_OPERANDS * macro->length; place++) {
        const Instruction *const instruction = &wide->code[uses[0].first + place / MAX_OPERANDS];
        const bool is_target =
            writes_pc(instruction) || opcodes[instruction->opcode].roles[place % MAX_OPERANDS] == ROLE_TARGET;
        if (!is_target && !add_parameter(wide, macro, place))
            return false;
    }
    return true;
}

/* A call takes 2 instructions, and 1 for each parameter. The proc has a `ret` besides. */
static void propose_proc(SavingSearch *search, int pc, const Site *site) {
    MacroUses macro = {0};
    if (gather_uses(search->wide, site, &macro) && macro.uses.items[0].first == pc &&
        can_be_proc(search->wide, &macro)) {
        const int uses = (int)macro.uses.count;
        const int parameters = (int)macro.parameters.count;
        const int saving = uses * macro.length - (macro.length + 1) - uses * (2 + parameters);
        Text *const values = new_phrase(search);
        if (parameters)
            text_printf(values, ", with %d value%s passed in variables", parameters,
                        plural((uint64_t)parameters));
        Proposal *const proposal = saving > 0 ? propose(search, pc, pc, saving,
                                                        "make %s a proc%s; each use then takes %d more steps",
                                                        site->name, text_string(values), 3 + parameters)
                                              : NULL;
        for (int i = 0; proposal && i < uses; i++)
            PUSH(proposal->needs, macro.uses.items[i]);
        if (proposal)
            proposal->saving.span = site->definition;
    }
    free(macro.uses.items);
    free(macro.parameters.items);
}

void propose_for_repeats(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Site *const sites = wide->program->sites.items;
    propose_for_tail(search, pc);
    for (int site = wide->positions[pc].span.site; site != NO_SITE; site = sites[site].span.site)
        if (sites[site].kind == SITE_MACRO &&
            (pc == 0 || !site_is_within(wide->program, wide->positions[pc - 1].span.site, site)))
            propose_proc(search, pc, &sites[site]);
}
