#include "analysis/checker.h"

#include <ctype.h>
#include <string.h>

const CheckInfo checks[CHECK_COUNT] = {
    [CHECK_SKIPPED_CALL] = {"skipped-call", "a jump lands on a call's return point without making the call"},
    [CHECK_UNUSED_RESULT] = {"unused-result", "nothing uses what a subroutine returns"},
    [CHECK_DEAD_STORE] = {"dead-store", "a value is stored and never read"},
    [CHECK_WRONG_KIND] = {"wrong-kind", "an interrupt is given the wrong kind of value, such as x for y"},
    [CHECK_NEVER_WRITTEN] = {"never-written", "a cell is read, but nothing writes it"},
    [CHECK_SHARED_CELL] = {"shared-cell", "two names stand for one cell"},
    [CHECK_UNREACHABLE] = {"unreachable", "no path leads to this code"},
    [CHECK_PAST_END] = {"past-end", "a run can go past the last instruction"},
    [CHECK_SELF_JUMP] = {"self-jump", "a jump to itself, which falls through"},
    [CHECK_ZERO_DIVISOR] = {"zero-divisor", "a divisor is always 0"},
    [CHECK_BAD_DIRECTION] = {"bad-direction", "a requested direction is above 3"},
    [CHECK_NEVER_TRUE] = {"never-true", "a comparison can never hold"},
    [CHECK_ENDLESS_LOOP] = {"endless-loop", "a loop has no way out"},
    [CHECK_HIDDEN_NAME] = {"hidden-name", "a label or a cell stands where a built-in name seems meant"},
    [CHECK_CONDITIONAL_SET] = {"conditional-set", "a set is inside a test that the ghost makes as it runs"},
    [CHECK_SPLIT_OPERAND] = {"split-operand",
                             "a list has commas, and yet a sign begins an operand without one"},
    [CHECK_UNUSED_LABEL] = {"unused-label", "nothing uses a label (only a note)"},
    [CHECK_MAZE_FORMAT] = {"maze-format", "the file has text that the judges refuse"},
    [CHECK_MAZE_BORDER] = {"maze-border", "the outer wall has a gap"},
    [CHECK_MAZE_OPEN_AREA] = {"maze-open-area", "an area of 2 by 2 has no wall"},
    [CHECK_MAZE_UNREACHABLE] = {"maze-unreachable", "Lambda-Man cannot reach a pill"},
    [CHECK_MAZE_MISSING] = {"maze-missing", "there is no fruit place, or no start for Lambda-Man"},
};

/* `; nocheck NAME` silences one check on its line. */
static bool is_silenced(const char *line, const char *name) {
    static const char keyword[] = "nocheck";
    for (const char *cursor = strchr(line, ';'); cursor && (cursor = strcasestr(cursor, keyword));) {
        cursor += strlen(keyword);
        cursor += strspn(cursor, ": \t");
        if (strncasecmp(cursor, name, strlen(name)) == 0 && !isalnum((unsigned char)cursor[strlen(name)]))
            return true;
    }
    return false;
}

/* Warnings are in the order of the main file, with those of an include at its place. A line that
 * is used several times is warned of once. */
void warn(Checker *checker, CheckId check, Span span, const char *format, ...) {
    const Program *const program = checker->program;
    Diagnostics *const diagnostics = checker->diagnostics;
    const Place place = span_place(program, span);
    Span outermost = span;
    bool silenced = is_silenced(place.text, checks[check].name);
    while (outermost.site != NO_SITE) {
        outermost = program->sites.items[outermost.site].span;
        silenced |= is_silenced(span_place(program, outermost).text, checks[check].name);
    }
    if (silenced ||
        (span.site != NO_SITE && diagnostics_have(diagnostics, checker->first, place, checks[check].name)))
        return;
    const size_t index = diagnostics->list.count;
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, check == CHECK_UNUSED_LABEL ? SEVERITY_NOTE : SEVERITY_WARNING, place,
            checks[check].name, format, arguments);
    va_end(arguments);
    if (diagnostics->list.count == index)
        return;
    diagnostics->list.items[index].order = outermost.line;
    if (program_macro_site(program, span.site) != NO_SITE)
        report_sites(diagnostics, program, span);
}

Span operand_span(const Checker *checker, int address, int operand) {
    Span span = program_span(checker->program, address);
    span.column = checker->program->positions[address].columns[operand];
    return span;
}

bool holds_in_every_use(const Checker *checker, int pc, bool (*holds)(const Checker *, int pc)) {
    const Position *const positions = checker->program->positions;
    FOR_EACH(other, &checker->flow->reachable)
        if (other < checker->program->length && same_line(positions[other].span, positions[pc].span) &&
            positions[other].form == positions[pc].form &&
            positions[other].statement != positions[pc].statement && !holds(checker, other))
            return false;
    return holds(checker, pc);
}

Text *phrase(Checker *checker) {
    Text *const text = &checker->phrases[checker->next_phrase++ % COUNT(checker->phrases)];
    text_clear(text);
    return text;
}

const char *cell_phrase(Checker *checker, int cell) {
    Text *const text = phrase(checker);
    format_cell(text, checker->program, cell);
    return text->bytes;
}

const char *address_phrase(Checker *checker, int address) {
    Text *const text = phrase(checker);
    const Symbol *const label = program_label_at(checker->program, address);
    if (label)
        text_printf(text, "'%s'", label->spelling);
    else
        text_printf(text, "address %d", address);
    return text->bytes;
}
