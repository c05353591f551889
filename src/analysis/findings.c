#include "analysis/findings.h"

#include <ctype.h>
#include <string.h>

#include "asm/source_map.h"

static const char *const names[CHECK_COUNT] = {
    [CHECK_SKIPPED_CALL] = "skipped-call",
    [CHECK_UNUSED_RESULT] = "unused-result",
    [CHECK_DEAD_STORE] = "dead-store",
    [CHECK_NEVER_WRITTEN] = "never-written",
    [CHECK_SHARED_CELL] = "shared-cell",
    [CHECK_MISUSED_TABLE] = "misused-table",
    [CHECK_UNREACHABLE] = "unreachable",
    [CHECK_PAST_END] = "past-end",
    [CHECK_SELF_JUMP] = "self-jump",
    [CHECK_ZERO_DIVISOR] = "zero-divisor",
    [CHECK_NEVER_TRUE] = "never-true",
    [CHECK_ENDLESS_LOOP] = "endless-loop",
    [CHECK_HIDDEN_NAME] = "hidden-name",
    [CHECK_CONDITIONAL_SET] = "conditional-set",
    [CHECK_SPLIT_OPERAND] = "split-operand",
    [CHECK_UNUSED_LABEL] = "unused-label",
    [CHECK_UNUSED_NAME] = "unused-name",
    [CHECK_OBSERVED_JUMP] = "observed-jump",
    [CHECK_UNRESOLVED_JUMP] = "unresolved-jump",
    [CHECK_MAZE_FORMAT] = "maze-format",
    [CHECK_MAZE_BORDER] = "maze-border",
    [CHECK_MAZE_OPEN_AREA] = "maze-open-area",
    [CHECK_MAZE_UNREACHABLE] = "maze-unreachable",
    [CHECK_MAZE_MISSING] = "maze-missing",
    [CHECK_POINTER_CLASH] = "pointer-clash",
    [CHECK_ONE_SIDED] = "one-sided",
    [CHECK_IGNORES_FRIGHT] = "ignores-fright",
    [CHECK_FLEES_WHEN_INVISIBLE] = "flees-when-invisible",
    [CHECK_FAR_AWAY] = "far-away",
    [CHECK_HIGH_INDEX] = "high-index",
    [CHECK_HOME_FOR_POSITION] = "home-for-position",
    [CHECK_ABSOLUTE_POSITION] = "absolute-position",
    [CHECK_WALLS_IN_FRIGHT] = "walls-in-fright",
    [CHECK_ASKS_FOR_REVERSE] = "asks-for-reverse",
    [CHECK_NUMBERING] = "numbering",
    [CHECK_FAILED_SCRIPT] = "failed-script",
};

const char *check_name(CheckId check) {
    return check < EVENT_COUNT ? events[check].name : names[check];
}

bool is_static_check(CheckId check) {
    return check < EVENT_COUNT ? events[check].is_static_too : check < FIRST_GAME_CHECK;
}

/* Several checks may follow one `nocheck`, and a name may keep the brackets that a warning prints. */
bool line_silences(const char *line, CheckId check) {
    static const char keyword[] = "nocheck";
    const char *const name = check_name(check);
    const char *cursor = strchr(line, ';');
    while (cursor && (cursor = strcasestr(cursor, keyword))) {
        cursor += strlen(keyword);
        do {
            cursor += strspn(cursor, ",:[ \t");
            if (strncasecmp(cursor, name, strlen(name)) == 0 && !isalnum((unsigned char)cursor[strlen(name)]))
                return true;
            cursor += strcspn(cursor, ", \t");
        } while (*cursor == ',');
    }
    return false;
}

bool is_silenced(const Program *program, CheckId check, Span span) {
    for (; !line_silences(span_place(program, span).text, check); span = program->sites.items[span.site].span)
        if (span.site == NO_SITE)
            return false;
    return true;
}

/* Findings are in the order of the main file, with those of an include at its place. */
size_t findings_add(Findings findings, Severity severity, CheckId check, Span span, const char *format,
                    va_list arguments) {
    const Program *const program = findings.program;
    Diagnostics *const diagnostics = findings.diagnostics;
    const char *const name = check_name(check);
    const Place place = span_place(program, span);
    Span outermost = span;
    while (outermost.site != NO_SITE)
        outermost = program->sites.items[outermost.site].span;
    const size_t index = diagnostics->list.count;
    if (!is_silenced(program, check, span) &&
        (span.site == NO_SITE || !diagnostics_have(diagnostics, findings.first, place, name)))
        vreport(diagnostics, severity, place, name, format, arguments);
    if (diagnostics->list.count == index)
        return SIZE_MAX;
    diagnostics->list.items[index].order = outermost.line;
    if (program_macro_site(program, span.site) != NO_SITE)
        report_sites(diagnostics, program, span);
    return index;
}

/* Notes that say what could not be checked are never hidden. Nor are those that a game has shown, which have
 * a tag, or those on a name that does nothing, which is often a forgotten weight. */
static bool is_folded(const Diagnostic *item) {
    for (CheckId check = 0; check < FIRST_GAME_CHECK; check++)
        if (item->check == check_name(check))
            return item->severity == SEVERITY_NOTE && !item->tag && is_static_check(check) &&
                   check != CHECK_UNUSED_NAME && check != CHECK_OBSERVED_JUMP &&
                   check != CHECK_UNRESOLVED_JUMP;
    return false;
}

size_t fold_notes(Diagnostics *diagnostics) {
    size_t folded = 0;
    bool folding = false;
    for (size_t i = 0; i < diagnostics->list.count;) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        /* A note with no check belongs to the diagnostic before it, and is hidden with that. */
        if (item->check || item->severity != SEVERITY_NOTE)
            folding = is_folded(item);
        folded += folding && item->check;
        if (folding)
            diagnostics_remove(diagnostics, i);
        else
            i++;
    }
    return folded;
}
