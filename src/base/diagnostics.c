#include "base/diagnostics.h"

#include <string.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Returns the line with a caret under the column. A long line is cut to the part around it. */
static char *make_excerpt(const char *line, int column) {
    enum { CONTEXT = 100 };
    const size_t caret = strnlen(line, (size_t)MAX(column - 1, 0));
    const size_t start = caret > CONTEXT ? caret - CONTEXT : 0;
    char *const before = xstrndup(line + start, caret - start);
    char *const after = xstrndup(line + caret, CONTEXT);
    Text shown = {0};
    text_add_visible(&shown, before);
    Text padding = {0};
    for (const char *byte = text_string(&shown); *byte; byte++)
        if (!continues_character(*byte))
            text_add(&padding, *byte == '\t' ? "\t" : " ");
    text_add_visible(&shown, after);
    char *const excerpt = xformat("%s\n%s^\n", text_string(&shown), text_string(&padding));
    text_free(&shown);
    text_free(&padding);
    free(before);
    free(after);
    return excerpt;
}

void vreport(Diagnostics *diagnostics, Severity severity, Place place, const char *check, const char *format,
             va_list arguments) {
    diagnostics->errors += severity == SEVERITY_ERROR;
    diagnostics->warnings += severity == SEVERITY_WARNING;
    if (diagnostics->errors > MAX_ERRORS_SHOWN)
        return;
    Text message = {0};
    text_vprintf(&message, format, arguments);
    const bool follows = severity == SEVERITY_NOTE && !check && diagnostics->list.count;
    const int order = follows ? diagnostics->list.items[diagnostics->list.count - 1].order : place.line;
    PUSH(diagnostics->list,
         (Diagnostic){.severity = severity,
                      .file = xstrdup(place.file),
                      .line = place.line,
                      .column = place.column,
                      .message = text_take(&message),
                      .excerpt = place.text ? make_excerpt(place.text, place.column) : NULL,
                      .check = check,
                      .order = order});
}

void report(Diagnostics *diagnostics, Severity severity, Place place, const char *check, const char *format,
            ...) {
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, severity, place, check, format, arguments);
    va_end(arguments);
}

void report_unchecked(Diagnostics *diagnostics, Severity severity, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vreport(diagnostics, severity, place, NULL, format, arguments);
    va_end(arguments);
}

void describe_character(Text *text, const char *cursor) {
    int length = 1;
    while (length < 4 && continues_character(cursor[length]))
        length++;
    if (*cursor == '\t')
        text_add(text, "a tab");
    else if (space_length(cursor) == 2)
        text_add(text, "a no-break space");
    else if ((unsigned char)*cursor < ' ' || *cursor == '\x7f')
        text_add(text, "a control character (is this a binary or UTF-16 file?)");
    else
        text_printf(text, "'%.*s'", length, cursor);
}

bool diagnostics_have(const Diagnostics *diagnostics, size_t first, Place place, const char *text) {
    for (size_t i = first; i < diagnostics->list.count; i++) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        if (item->line == place.line && item->column == place.column && strcmp(item->file, place.file) == 0 &&
            (strcmp(item->message, text) == 0 || (item->check && strcmp(item->check, text) == 0)))
            return true;
    }
    return false;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

/* An insertion sort, because it is stable and qsort() is not. */
void diagnostics_sort(Diagnostics *diagnostics, size_t first) {
    Diagnostic *const items = diagnostics->list.items;
    for (size_t i = first; i < diagnostics->list.count; i++) {
        const Diagnostic moving = items[i];
        size_t place = i;
        for (; place > first && items[place - 1].order > moving.order; place--)
            items[place] = items[place - 1];
        items[place] = moving;
    }
}

void diagnostic_format(const Diagnostic *item, Text *out) {
    text_printf(out, "%s:", item->file);
    if (item->line)
        text_printf(out, "%d:%d:", item->line, MAX(item->column, 1));
    text_printf(out, " %s: %s", severity_name(item->severity), item->message);
    if (item->check)
        text_printf(out, " [%s]", item->check);
    text_printf(out, "\n%s", item->excerpt ? item->excerpt : "");
}

void diagnostics_format(const Diagnostics *diagnostics, Text *out) {
    for (size_t i = 0; i < diagnostics->list.count; i++)
        diagnostic_format(&diagnostics->list.items[i], out);
    if (diagnostics->errors > MAX_ERRORS_SHOWN)
        text_printf(out, "Only the first %d errors are shown.\n", MAX_ERRORS_SHOWN);
}

void diagnostics_remove(Diagnostics *diagnostics, size_t index) {
    diagnostics->warnings -= diagnostics->list.items[index].severity == SEVERITY_WARNING;
    free(diagnostics->list.items[index].file);
    free(diagnostics->list.items[index].message);
    free(diagnostics->list.items[index].excerpt);
    REMOVE(diagnostics->list, index);
}

void diagnostics_drop_repeats(Diagnostics *diagnostics, size_t first, size_t later) {
    const Diagnostics earlier = {.list = {.items = diagnostics->list.items, .count = later}};
    bool drops = false;
    for (size_t i = later; i < diagnostics->list.count;) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        if (item->severity != SEVERITY_NOTE)
            drops = diagnostics_have(&earlier, first, (Place){item->file, item->line, item->column},
                                     item->message);
        diagnostics->errors -= drops && item->severity == SEVERITY_ERROR;
        if (drops)
            diagnostics_remove(diagnostics, i);
        else
            i++;
    }
}

void diagnostics_free(Diagnostics *diagnostics) {
    while (diagnostics->list.count)
        diagnostics_remove(diagnostics, diagnostics->list.count - 1);
    free(diagnostics->list.items);
    *diagnostics = (Diagnostics){0};
}
