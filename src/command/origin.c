/* The command `origin`. It prints a conclusion, and then the tree of links that debug/origin.h describes. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/naming.h"
#include "console/output.h"
#include "console/sums.h"
#include "console/wording.h"
#include "debug/origin.h"
#include "debug/runs.h"

static bool has_instruction(const Link *link) {
    return link->kind == LINK_INSTRUCTION || link->kind == LINK_SUM || link->kind == LINK_REPEAT;
}

/* What the link's value means, if an interrupt gave it. */
static Meaning meaning_of(const Program *program, const Link *link) {
    const Instruction *const instruction = &program->code[link->step.pc];
    if (!has_instruction(link) || instruction->opcode != OP_INT)
        return MEANS_NOTHING;
    return interrupts[instruction->operands[0].value].out[link->cell];
}

/* Such as `comes from 'inc a' on line 7, at 130:0:5`. */
static void format_cause(Text *out, const Program *program, const Link *link) {
    const Meaning given = meaning_of(program, link);
    if (link->kind == LINK_INITIAL) {
        text_add(out, "has not been written since the game began");
    } else if (link->kind == LINK_USER) {
        text_printf(out, "was set by you at %s", moment_name(link->made).text);
    } else if (link->kind == LINK_SUM) {
        text_printf(out, "is a sum that ends on line %s, at %s",
                    program_line_name(program, link->step.pc).text, moment_name(link->made).text);
    } else {
        text_printf(out, "%s%s from '%s' on line %s, at %s", given ? "is " : "comes",
                    given ? meaning_names[given] : "", program_written(program, link->step.pc),
                    program_line_name(program, link->step.pc).text, moment_name(link->made).text);
    }
}

static void format_link_cell(Text *out, const Program *program, const Link *link) {
    if (has_instruction(link))
        format_cell_at(out, program, link->step.pc, link->cell);
    else
        format_cell(out, program, link->cell);
}

static void format_cell_value(Text *out, const Program *program, const Link *link) {
    format_link_cell(out, program, link);
    text_add(out, " = ");
    /* The sentence about an interrupt's answer says what kind it is. */
    format_tagged(out, link->value, meaning_of(program, link) ? (ValueTag){0} : link->step.result_tags[0]);
}

static bool is_misused(const Program *program, const OriginTree *origin, const Link *link) {
    return link->role && !meaning_suits(meaning_of(program, &origin->items[link->source]), link->role);
}

/* Names the first value that is used as the wrong kind. If there is none, and the root is a copy, it says
 * where that value began. */
static void format_conclusion(Text *out, const Program *program, const OriginTree *origin) {
    const Link *link = origin->items;
    for (size_t i = origin->count; i-- > 0;)
        if (is_misused(program, origin, &origin->items[i]))
            link = &origin->items[i];
    const Link *const source = &origin->items[link->source];
    if (is_misused(program, origin, link)) {
        format_cell_value(out, program, link);
        text_printf(out, " is used as %s", meaning_names[link->role]);
        if (link->parent != NO_LINK)
            text_printf(out, " on line %s",
                        program_line_name(program, origin->items[link->parent].step.pc).text);
        text_printf(out, ", but it is %s, from line %s.\n", meaning_names[meaning_of(program, source)],
                    program_line_name(program, source->step.pc).text);
    } else if (source != link) {
        format_cell_value(out, program, link);
        text_add(out, source->cell == link->cell ? " has been copied back to " : " is a copy of ");
        format_link_cell(out, program, source);
        text_add(out, source->cell == link->cell ? ", and " : ", which ");
        format_cause(out, program, source);
        text_add(out, ".\n");
    }
}

/* Only the top rows have room for what the instruction did. */
static void format_link(Text *out, const Program *program, const Link *link, int indent) {
    text_printf(out, "%*s", indent, "");
    format_cell_value(out, program, link);
    text_add(out, " ");
    format_cause(out, program, link);
    if (has_instruction(link) && link->kind != LINK_SUM && indent == 0 &&
        program->code[link->step.pc].opcode != OP_MOV) {
        text_add(out, " (");
        explain_step(out, program, &link->step);
        text_add(out, ")");
    }
    text_add(out, link->kind == LINK_REPEAT ? ", and so on\n" : "\n");
}

/* Whether a link says no more than the first row of its parent's sum. */
static bool is_only_first_term(const OriginTree *origin, int index) {
    const Link *const link = &origin->items[index];
    for (size_t i = 0; i < origin->count; i++)
        if (origin->items[i].parent == index)
            return false;
    return link->skips_sums && link->kind == LINK_INSTRUCTION && link->run == origin->items[link->parent].run;
}

/* A sum shows its terms in the run that ended it. What it began with follows, as its child. */
static void format_tree(LinkedText *out, Session *session, const OriginTree *origin, int parent, int indent) {
    for (size_t i = 0; i < origin->count; i++) {
        const Link *const link = &origin->items[i];
        if (link->parent != parent || link->kind == LINK_UNTRACED || is_only_first_term(origin, (int)i))
            continue;
        format_link(&out->text, session_program(session), link, indent);
        if (link->kind == LINK_SUM)
            format_sum(out, session_recording(session, link->made.ghost, link->run), link->made.step,
                       ONLY_SUMS, indent);
        format_tree(out, session, origin, (int)i, indent + 1);
    }
}

static void format_untraced(Text *out, const OriginTree *origin, bool all) {
    size_t count = 0;
    for (size_t i = 0; i < origin->count; i++)
        count += origin->items[i].kind == LINK_UNTRACED;
    if (count)
        text_printf(out, "%zu value%s not traced; %s.\n", count, count == 1 ? " was" : "s were",
                    all ? "'goto' one of these moments, and ask again" : "'origin/a' goes further");
}

bool run_origin(Console *console, const Command *command, const char *arguments) {
    const bool all = take_word(&arguments, "/a");
    if (!*arguments)
        return reject_usage(console, command);
    OriginTree origin;
    const Program *const program = session_program(console->session);
    const bool traced =
        session_origin(console->session, arguments, all ? MAX_LINKS : FEW_LINKS, &origin, &console->error);
    LinkedText text = {0};
    if (origin.count)
        format_conclusion(&text.text, program, &origin);
    format_tree(&text, console->session, &origin, NO_LINK, 0);
    format_untraced(&text.text, &origin, all);
    free(origin.items);
    return say_linked(console, &text) && traced;
}
