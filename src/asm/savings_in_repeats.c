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
    if (last == 0 || goes_on(wide, last))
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
        (is_written(search, last) ? !is_straight(search, last - 1, last) : is_entry(&search->map, last)) ||
        !goes_on(wide, position->target - 1))
        return;
    const int length = repeated_length(search, last - 1, position->target - 1);
    if (length && (position->target <= last - length || position->target - length > last))
        propose_jump_to_twin(search, last - length, last, position->target - length, length, length);
}

/* A place in a macro's code is MAX_OPERANDS * the instruction's offset + the operand's index. */
typedef struct {
    int place; /* where it is first used */
    bool is_result;
} MacroParameter;

typedef struct {
    LIST(AddressRange) uses;
    int length;
    LIST(MacroParameter) parameters;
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

/* Whether control enters the use only at its top, and leaves it only at its end. */
static bool is_closed(const WideCode *wide, AddressRange use) {
    for (int pc = 0; pc < wide->length; pc++) {
        const Position *const position = &wide->positions[pc];
        const bool is_inside = pc >= use.first && pc <= use.last;
        if (is_inside &&
            (is_computed_jump(&wide->code[pc]) || wide->code[pc].opcode == OP_HLT ||
             position->label_value >= 0 || position->form == FORM_FILL || position->form == FORM_BREAK))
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

/* Whether the use reaches the operand's cell other than by naming it: through a pointer, as a pointer, or by
 * an interrupt. */
static bool is_reached_unnamed(const WideCode *wide, AddressRange use, Operand operand) {
    for (int pc = use.first; pc <= use.last && operand.kind != OPERAND_CONSTANT; pc++) {
        const Instruction *const instruction = &wide->code[pc];
        if (instruction->opcode == OP_INT && operand.kind == OPERAND_REGISTER &&
            (operand.value <= CELL_B || is_interrupt(instruction, INT_PRINT)))
            return true;
        for (int i = 0; i < opcodes[instruction->opcode].operand_count; i++)
            if (instruction->operands[i].kind == OPERAND_INDIRECT &&
                (operand.kind != OPERAND_REGISTER || operand.value == instruction->operands[i].value))
                return true;
    }
    return false;
}

static bool is_same_parameter(const WideCode *wide, const MacroUses *macro, int place, int other) {
    for (size_t i = 0; i < macro->uses.count; i++)
        if (!same_operand(operand_in(wide, macro->uses.items[i], place),
                          operand_in(wide, macro->uses.items[i], other)))
            return false;
    return true;
}

static Role role_at(const WideCode *wide, const MacroUses *macro, int place) {
    const Instruction *const instruction = &wide->code[macro->uses.items[0].first + place / MAX_OPERANDS];
    return writes_pc(instruction) ? ROLE_TARGET : opcodes[instruction->opcode].roles[place % MAX_OPERANDS];
}

static bool is_written_at(const WideCode *wide, const MacroUses *macro, int place) {
    return role_at(wide, macro, place) == ROLE_WRITE || role_at(wide, macro, place) == ROLE_UPDATE;
}

/* A copy in a variable would not see a write to the same cell under another name. */
static bool is_aliased(const WideCode *wide, const MacroUses *macro, AddressRange use, int place) {
    const Operand operand = operand_in(wide, use, place);
    for (int other = 0; operand.kind != OPERAND_CONSTANT && other < MAX_OPERANDS * macro->length; other++)
        if (role_at(wide, macro, other) != ROLE_NONE && same_operand(operand_in(wide, use, other), operand) &&
            !is_same_parameter(wide, macro, place, other) &&
            (is_written_at(wide, macro, place) || is_written_at(wide, macro, other)))
            return true;
    return is_reached_unnamed(wide, use, operand);
}

/* An operand that differs between uses becomes a variable, which each caller sets, and reads back if the
 * macro writes it. A test may take another instruction with a variable in place of a constant. Returns false
 * if it cannot be passed. */
static bool add_parameter(const WideCode *wide, MacroUses *macro, int place) {
    const AddressRange *const uses = macro->uses.items;
    const int pc = uses[0].first + place / MAX_OPERANDS;
    bool differs = false;
    for (size_t i = 0; i < macro->uses.count; i++)
        differs |= !same_operand(operand_in(wide, uses[i], place), operand_in(wide, uses[0], place));
    for (size_t i = 0; differs && i < macro->uses.count; i++)
        if (role_at(wide, macro, place) == ROLE_INTERRUPT || is_aliased(wide, macro, uses[i], place) ||
            (operand_in(wide, uses[i], place).kind == OPERAND_CONSTANT &&
             wide->positions[pc].form == FORM_TEST))
            return false;
    size_t known = 0;
    while (differs && known < macro->parameters.count &&
           !is_same_parameter(wide, macro, place, macro->parameters.items[known].place))
        known++;
    if (differs && known == macro->parameters.count)
        PUSH(macro->parameters, (MacroParameter){.place = place});
    if (differs)
        macro->parameters.items[known].is_result |= is_written_at(wide, macro, place);
    return true;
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
    for (int place = 0; place < MAX_OPERANDS * macro->length; place++)
        if (role_at(wide, macro, place) != ROLE_TARGET && role_at(wide, macro, place) != ROLE_NONE &&
            !add_parameter(wide, macro, place))
            return false;
    return true;
}

/* A call takes 2 instructions, and 1 for each copy of a parameter. The proc has a `ret` besides. */
static void propose_proc(SavingSearch *search, int pc, const Site *site) {
    MacroUses macro = {0};
    if (gather_uses(search->wide, site, &macro) && macro.uses.items[0].first == pc &&
        can_be_proc(search->wide, &macro)) {
        const int uses = (int)macro.uses.count;
        int copies = 0;
        for (size_t i = 0; i < macro.parameters.count; i++)
            copies += 1 + macro.parameters.items[i].is_result;
        const int saving = uses * macro.length - (macro.length + 1) - uses * (2 + copies);
        Text *const values = new_phrase(search);
        if (copies)
            text_printf(values, ", with %zu value%s passed in variables%s", macro.parameters.count,
                        plural(macro.parameters.count),
                        copies > (int)macro.parameters.count ? ", and copied back if written" : "");
        Proposal *const proposal = saving > 0 ? propose(search, pc, pc, saving,
                                                        "make %s a proc%s; each use then takes %d more steps",
                                                        site->name, text_string(values), 3 + copies)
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
