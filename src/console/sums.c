#include "console/sums.h"

#include "asm/source_map.h"
#include "asm/symbols.h"
#include "console/naming.h"
#include "debug/scores.h"
#include "timeline/value_trace.h"

/* Such as `step_weight, 4 times`. */
static void format_term_name(Text *out, const Recording *run, const ScoreTerm *term) {
    if (term->step == NO_STEP) {
        text_add(out, "from before");
        return;
    }
    const Instruction *const instruction = step_instruction(run, term->step);
    if (instruction->opcode != OP_INT && opcodes[instruction->opcode].operand_count == 2)
        format_operand_name(out, run, term->step, 1);
    if (!out->length)
        text_add(out, program_written(run->program, run->steps[term->step].pc));
    if (term->times > 1)
        text_printf(out, ", %d times", term->times);
}

static void format_term(Text *out, const Recording *run, const ScoreTerm *term, bool is_first,
                        int name_width) {
    Text amount = {0};
    Text name = {0};
    if (is_first)
        text_printf(&amount, "%d", term->amount);
    else if (term->adds)
        text_printf(&amount, "%+d", term->amount);
    else
        text_printf(&amount, "%s%d", opcodes[step_instruction(run, term->step)->opcode].sign, term->amount);
    format_term_name(&name, run, term);
    text_printf(out, "%5s  %-*s", amount.bytes, term->step == NO_STEP ? 0 : name_width, text_string(&name));
    text_free(&amount);
    text_free(&name);
    if (term->step != NO_STEP) {
        const Step *const step = &run->steps[term->step];
        text_printf(out, "  line %s", program_line_name(run->program, step->pc).text);
        if (step->frame != OUTERMOST) {
            text_add(out, ", in ");
            format_address(out, run->program, run->steps[step->frame].next);
        }
    }
    text_add(out, "\n");
}

/* A sum has wrapped round if its terms do not add up to the byte. */
static void format_wrap(Text *out, int total, int value, int indent) {
    if (total != value)
        text_printf(out, "%*s%+5d  by wrapping round\n", indent, "", value - total);
}

void format_sum(Text *out, const Recording *run, int step, int indent) {
    const ScoreTerms terms = terms_of(run, step);
    int name_width = 0;
    for (size_t i = 0; i < terms.count; i++) {
        Text name = {0};
        format_term_name(&name, run, &terms.items[i]);
        name_width = MAX(name_width, (int)name.length);
        text_free(&name);
    }
    int total = 0;
    for (size_t i = 0; i < terms.count; i++) {
        const ScoreTerm *const term = &terms.items[i];
        if (i == 0 || term->adds) {
            total += term->amount;
        } else {
            const Step *const operation = &run->steps[term->step];
            format_wrap(out, total, signed_value(operation->values[0], operation->operands[0].tag), indent);
            total = signed_value(operation->result, operation->result_tags[0]);
        }
        text_printf(out, "%*s", indent, "");
        format_term(out, run, term, i == 0, name_width);
    }
    format_wrap(out, total, signed_value(run->steps[step].result, run->steps[step].result_tags[0]), indent);
    free(terms.items);
}
