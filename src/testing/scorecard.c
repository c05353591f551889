#include "testing/scorecard.h"

#include <inttypes.h>

static void format_share(Text *out, const char *name, ChoiceCounts counts) {
    if (choice_total(counts))
        text_printf(out, "  %s %.0f%%", name, 100 * share_towards(counts));
    else
        text_printf(out, "  %s -", name);
}

static void format_choices(Text *out, const Tally *tally) {
    static const char *const bearings[BEARINGS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    static const struct {
        const char *heading, *name;
        ChoiceGroup group;
    } cells[] = {
        {"Vitality", "standard", GROUP_STANDARD},
        {NULL, "fright", GROUP_FRIGHT},
        {NULL, "invisible", GROUP_INVISIBLE},
        {"Index", "0-3", GROUP_FIRST},
        {NULL, "4 up", GROUP_LATER},
        {"Distance", "0-7", GROUP_NEAR},
        {NULL, "8-31", GROUP_MIDDLING},
        {NULL, "32-127", GROUP_DISTANT},
        {NULL, "128 up", GROUP_FAR},
    };
    text_printf(out, "  %-9s", "Bearing");
    for (int bearing = 0; bearing < BEARINGS; bearing++)
        format_share(out, bearings[bearing], tally->groups[GROUP_BEARING + bearing]);
    for (size_t i = 0; i < COUNT(cells); i++) {
        if (cells[i].heading)
            text_printf(out, "\n  %-9s", cells[i].heading);
        format_share(out, cells[i].name, tally->groups[cells[i].group]);
    }
    text_add(out, "\n");
}

/* Whether this is the first instruction of a line that never ran. A line of a macro has run if any use of it
 * has. */
static bool never_ran(const Tally *tally, const Program *program, int address) {
    for (int other = 0; other < program->length; other++)
        if (same_line(program_span(program, other), program_span(program, address)) &&
            (tally->executions[other] || other < address))
            return false;
    return program->positions[address].form != FORM_GLUE;
}

static void format_unrun(Text *out, const Tally *tally, const Program *program) {
    int count = 0;
    for (int address = 0; address < program->length; address++) {
        if (!never_ran(tally, program, address))
            continue;
        const Span first = program_span(program, address);
        while (address + 1 < program->length && never_ran(tally, program, address + 1) &&
               program_span(program, address + 1).file == first.file &&
               program_span(program, address + 1).line > program_span(program, address).line)
            address++;
        text_printf(out, "%s%s",
                    count++ ? ", " : "Lines that never ran: ", span_line_name(program, first).text);
        if (program_span(program, address).line != first.line)
            text_printf(out, "-%d", program_span(program, address).line);
    }
    text_add(out, count ? ".\n" : "Every line ran.\n");
}

void format_scorecard(Text *out, const Tally *tally, Temper temper, const Program *program) {
    static const ChoiceGroup disjoint_groups[] = {GROUP_FRIGHT, GROUP_INVISIBLE, GROUP_STANDARD, GROUP_FAR,
                                                  GROUP_OUTER};
    if (!tally->runs) {
        text_printf(out, "%s never ran: no game had a ghost for it, or lasted until its turn.\n",
                    program->source->name);
        return;
    }
    uint64_t choices = 0;
    for (size_t i = 0; i < COUNT(disjoint_groups); i++)
        choices += choice_total(tally->groups[disjoint_groups[i]]);
    text_printf(out, "%s made %" PRIu64 " run%s, with %" PRIu64 " real choice%s.", program->source->name,
                tally->runs, plural(tally->runs), choices, plural(choices));
    text_add(out, choices ? " These went towards him:\n" : "\n");
    if (choices)
        format_choices(out, tally);
    if (!choices)
        text_add(out, "Its behaviour was not judged.\n");
    else if (temper == IGNORES_HIM)
        text_add(out, "Too few of its choices depend on where he is for its behaviour to be judged.\n");
    else if (temper != CHASES_HIM)
        text_add(out, "It is no chaser, so what it does in fright was not judged.\n");
    format_unrun(out, tally, program);
}
