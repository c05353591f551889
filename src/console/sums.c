#include "console/sums.h"

#include "asm/source_map.h"
#include "asm/symbols.h"
#include "console/naming.h"
#include "timeline/value_trace.h"

/* Such as `step_weight, 4 times`. */
static void format_term_name(Text *out, const Recording *run, const ScoreTerm *term, bool is_first) {
    if (term->step == NO_STEP) {
        text_add(out, "from before");
        return;
    }
    const Instruction *const instruction = step_instruction(run, term->step);
    if (is_first ? instruction->opcode == OP_MOV : opcodes[instruction->opcode].operand_count == 2)
        format_addend(out, run, term->step);
    if (!out->length)
        text_add(out, program_written(run->program, run->steps[term->step].pc));
    if (term->times > 1)
        text_printf(out, ", %d times", term->times);
}

/* A macro's line is the same in every use, so the use is given too. */
static void format_term_place(Text *out, const Recording *run, const Step *step) {
    const Program *const program = run->program;
    const int use = program_site_at_level(program, step->pc, 1);
    text_printf(out, "  line %s", program_line_name(program, step->pc).text);
    if (use != NO_SITE) {
        const Site *const site = &program->sites.items[use];
        text_printf(out, ", in %s from line %s", site->name, span_line_name(program, site->span).text);
    } else if (step->frame != OUTERMOST) {
        text_add(out, ", in ");
        format_address(out, program, run->steps[step->frame].next);
    }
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
    format_term_name(&name, run, term, is_first);
    text_printf(out, "%5s  %-*s", amount.bytes, term->step == NO_STEP ? 0 : name_width, text_string(&name));
    text_free(&amount);
    text_free(&name);
    if (term->step != NO_STEP)
        format_term_place(out, run, &run->steps[term->step]);
    text_add(out, "\n");
}

/* A sum has wrapped round if its terms do not add up to the byte. */
static void format_wrap(Text *out, int total, int value, int indent) {
    if (total != value)
        text_printf(out, "%*s%+5d  by wrapping round\n", indent, "", value - total);
}

void format_sum(LinkedText *linked, const Recording *run, int step, TermScope scope, int indent) {
    Text *const out = &linked->text;
    const ScoreTerms sum = terms_of(run, step, scope);
    int name_width = 0;
    for (size_t i = 0; i < sum.count; i++) {
        Text name = {0};
        format_term_name(&name, run, &sum.items[i], i == 0);
        name_width = MAX(name_width, (int)name.length);
        text_free(&name);
    }
    int total = 0;
    for (size_t i = 0; i < sum.count; i++) {
        const ScoreTerm *const term = &sum.items[i];
        if (i == 0 || term->adds) {
            total += term->amount;
        } else {
            /* The operation sees a byte. Only a product may as well see it as negative. */
            const Step *const operation = &run->steps[term->step];
            const Opcode opcode = step_instruction(run, term->step)->opcode;
            const int seen = opcode == OP_MUL && fits_byte(total) ? total : operation->values[0];
            format_wrap(out, total, seen, indent);
            total = opcode == OP_MUL ? seen * term->amount : operation->result;
        }
        if (term->step != NO_STEP)
            link_next_row(linked, step_moment(run, term->step));
        text_printf(out, "%*s", indent, "");
        format_term(out, run, term, i == 0, name_width);
    }
    format_wrap(out, total, signed_value(run->steps[step].result, run->steps[step].result_tags[0]), indent);
    free(sum.items);
}
