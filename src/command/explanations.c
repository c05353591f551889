#include "command/explanations.h"

#include "command/output.h"
#include "command/wording.h"
#include "debug/origin.h"
#include "debug/why.h"

enum { DECISIONS_SHOWN = 12 };

/* Its moment, its line, its text and what it did. */
static void format_decision(Text *out, const Recording *run, Decision decision) {
    const Step *const step = &run->steps[decision.step];
    text_printf(out, "  %-12s line %-4s %-33s ", moment_name(step_moment(run, decision.step)).text,
                program_line_name(run->program, step->pc).text, program_written(run->program, step->pc));
    explain_step(out, run->program, step);
    if (step->kind == STEP_CALL && !decision.returned) {
        text_add(out, ", which never returned");
    } else if (decision.result_step >= 0) {
        text_add(out, ", which left ");
        format_cell(out, run->program, run->steps[decision.result_step].cell);
        text_printf(out, " = %d", run->steps[decision.result_step].result);
    }
    text_add(out, "\n");
}

static void format_why(Text *out, const Why *why) {
    const Recording *const run = why->run;
    const size_t count = why->decisions.count;
    text_printf(out, "Ghost %d, tick %d, at %d,%d facing %s: ", run->ghost, run->tick, run->pose.x,
                run->pose.y, direction_names[run->pose.direction]);
    explain_turn(out, run);
    if (run->end != RUN_HALTED || why->request.step < 0) {
        text_add(out, "The run ");
        explain_end(out, run);
        text_add(out, ".\n");
    }
    if (count > DECISIONS_SHOWN)
        text_printf(out, "The last %d of the %zu decisions that led there:\n", DECISIONS_SHOWN, count);
    else if (count)
        text_add(out, "What led there:\n");
    for (size_t i = count - MIN(count, DECISIONS_SHOWN); i < count; i++)
        format_decision(out, run, why->decisions.items[i]);
}

bool run_why(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Why why;
    if (!session_why(console->session, &why, &console->error))
        return false;
    Text text = {0};
    format_why(&text, &why);
    free(why.decisions.items);
    return say_text(console, &text);
}

static void format_link(Text *out, const Program *program, const Link *link, int indent) {
    text_printf(out, "%*s", 2 * indent, "");
    format_cell(out, program, link->cell);
    if (link->kind != LINK_UNTRACED)
        text_printf(out, " = %d", link->value);
    if (link->role)
        text_printf(out, ", used as %s,", meaning_names[link->role]);
    if (link->kind == LINK_UNTRACED) {
        text_printf(out, " goes further back: goto %s and ask again\n", moment_name(link->needed).text);
    } else if (link->kind == LINK_INITIAL) {
        text_add(out, " has not been written since the game began\n");
    } else if (link->kind == LINK_USER) {
        text_printf(out, " was set by you at %s\n", moment_name(link->made).text);
    } else {
        const Instruction *const instruction = &program->code[link->step.pc];
        const Meaning given = instruction->opcode == OP_INT
                                  ? interrupts[instruction->operands[0].value].out[link->cell]
                                  : MEANS_NOTHING;
        text_printf(out, " %s%s from '", given ? "is " : "comes", given ? meaning_names[given] : "");
        text_add(out, program_written(program, link->step.pc));
        text_printf(out, "' on line %s, at %s (", program_line_name(program, link->step.pc).text,
                    moment_name(link->made).text);
        explain_step(out, program, &link->step);
        text_add(out, link->kind == LINK_REPEAT ? "), and so on\n" : ")\n");
    }
}

static void format_tree(Text *out, const Program *program, const Origin *origin, int parent, int indent) {
    for (size_t i = 0; i < origin->count; i++)
        if (origin->items[i].parent == parent) {
            format_link(out, program, &origin->items[i], indent);
            format_tree(out, program, origin, (int)i, indent + 1);
        }
}

bool run_origin(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Origin origin;
    const bool traced = session_origin(console->session, arguments, &origin, &console->error);
    Text text = {0};
    format_tree(&text, session_program(console->session), &origin, NO_LINK, 0);
    free(origin.items);
    return say_text(console, &text) && traced;
}
