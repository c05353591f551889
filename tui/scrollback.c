#include "tui/scrollback.h"

#include <string.h>

static PrintedLine *line_at(const Scrollback *scrollback, uint64_t number) {
    return &scrollback->lines[number % MAX_SCROLLBACK];
}

static uint64_t oldest(const Scrollback *scrollback) {
    return scrollback->count - MIN(scrollback->count, MAX_SCROLLBACK);
}

void scrollback_add(Scrollback *scrollback, Style style, const char *text) {
    if (!scrollback->lines)
        scrollback->lines = xcalloc(MAX_SCROLLBACK, sizeof(PrintedLine));
    while (*text) {
        if (!scrollback->open) {
            PrintedLine *const fresh = line_at(scrollback, scrollback->count++);
            text_free(&fresh->text);
            *fresh = (PrintedLine){
                .style = style, .program = scrollback->program, .has_moment = scrollback->moment};
            if (scrollback->moment)
                fresh->moment = *scrollback->moment;
        }
        Text *const line = &line_at(scrollback, scrollback->count - 1)->text;
        const size_t length = MIN(strcspn(text, "\n"), MAX_LINE_BYTES);
        char *const part = xstrndup(text, length);
        text_add_displayable(line, part);
        free(part);
        scrollback->open = text[length] != '\n' && line->length < MAX_LINE_BYTES;
        text += length + (text[length] == '\n');
    }
}

void scrollback_end_line(Scrollback *scrollback) {
    scrollback->open = false;
}

void scrollback_free(Scrollback *scrollback) {
    for (uint64_t number = oldest(scrollback); number < scrollback->count; number++)
        text_free(&line_at(scrollback, number)->text);
    free(scrollback->lines);
}

void scrollback_format(Text *out, const Scrollback *scrollback, uint64_t first) {
    for (uint64_t number = MAX(first, oldest(scrollback)); number < scrollback->count; number++)
        text_printf(out, "%s\n", text_string(&line_at(scrollback, number)->text));
}

int scrollback_rows(const Scrollback *scrollback, uint64_t first, int width) {
    int rows = 0;
    for (uint64_t number = MAX(first, oldest(scrollback)); number < scrollback->count; number++)
        rows += phrase_rows(text_string(&line_at(scrollback, number)->text), width);
    return rows;
}

const PrintedLine *scrollback_line(const Scrollback *scrollback, uint64_t number) {
    return number >= oldest(scrollback) && number < scrollback->count ? line_at(scrollback, number) : NULL;
}

void scrollback_draw(const Scrollback *scrollback, Rect area, int hidden, uint64_t marked) {
    int top = area.height + hidden;
    for (uint64_t number = scrollback->count; number-- > oldest(scrollback) && top > 0;) {
        const PrintedLine *const line = line_at(scrollback, number);
        top -= phrase_rows(text_string(&line->text), area.width);
        if (top < area.height)
            draw_phrases(pen_at(area, 0, top), number == marked ? STYLE_CURRENT : line->style,
                         text_string(&line->text));
    }
}

uint64_t scrollback_line_at(const Scrollback *scrollback, Rect area, int hidden, int y) {
    int top = area.height + hidden;
    for (uint64_t number = scrollback->count; number-- > oldest(scrollback);) {
        top -= phrase_rows(text_string(&line_at(scrollback, number)->text), area.width);
        if (top <= y)
            return number;
    }
    return NO_LINE;
}
