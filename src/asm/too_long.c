#include "asm/too_long.h"

#include "asm/errors.h"
#include "asm/names.h"
#include "asm/reader.h"
#include "asm/size.h"
#include "asm/source_map.h"

/* The search takes time as the square of the length, and could not mend a longer program anyway. */
enum { LONGEST_SEARCHED = 4 * MAX_INSTRUCTIONS };

static WideCode wide_code_of(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    Instruction *const code = pass_allocate(assembly, (size_t)pass->instructions, sizeof *code);
    Position *const positions = pass_allocate(assembly, (size_t)pass->instructions, sizeof *positions);
    int length = 0;
    for (const Item *item = pass->items.items; item < LIST_END(pass->items) && length < pass->instructions;
         item++) {
        if (item->kind != ITEM_INSTRUCTION)
            continue;
        code[length] = item->instruction;
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (item->is_label_value[i])
                code[length].operands[i] = (Operand){OPERAND_CONSTANT, 0};
        positions[length++] = item->position;
    }
    names_publish(assembly, positions, length);
    return (WideCode){.program = assembly->program, .length = length, .code = code, .positions = positions};
}

static void add_row(Assembly *assembly, Span span, const char *prefix, const char *text) {
    Place place = span_place(assembly->program, span);
    place.text = NULL;
    add_note(assembly, place, "%s%s", prefix, text);
}

static void note_costs(Assembly *assembly, const WideCode *wide) {
    const Costs costs = find_costs(wide);
    for (const Cost *cost = costs.items; cost < LIST_END(costs); cost++) {
        Text text = {0};
        format_cost_name(&text, cost);
        text_printf(&text, " takes %d instruction%s", cost->instructions,
                    plural((uint64_t)cost->instructions));
        format_cost_uses(&text, cost);
        add_row(assembly, cost->span, "", text.bytes);
        text_free(&text);
    }
    free(costs.items);
}

static void note_savings(Assembly *assembly, const WideCode *wide) {
    Savings savings = find_savings(wide);
    for (const Saving *saving = savings.list.items; saving < LIST_END(savings.list); saving++) {
        char *const prefix = xformat("saves %d: ", saving->instructions);
        add_row(assembly, saving->span, prefix, saving->text);
        free(prefix);
    }
    if (savings.limit)
        add_note(assembly, (Place){.file = assembly->program->source->name}, "%s", savings.limit);
    savings_free(&savings);
}

void complain_of_length(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    const Item *first = pass->items.items;
    while (first->kind != ITEM_INSTRUCTION || first->address < MAX_INSTRUCTIONS)
        first++;
    const char *const least = pass->truncated ? "at least " : "";
    complain_at(assembly, first->position.span, first->position.statement,
                "a ghost may have at most %d instructions; this one has %s%d, which is %s%d too many",
                MAX_INSTRUCTIONS, least, pass->instructions, least, pass->instructions - MAX_INSTRUCTIONS);
    if (!pass->last_error_shown)
        return;
    const WideCode wide = wide_code_of(assembly);
    note_costs(assembly, &wide);
    if (pass->errors == 1 && !pass->truncated && wide.length <= LONGEST_SEARCHED)
        note_savings(assembly, &wide);
}
