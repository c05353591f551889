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
            text_free(&line_at(scrollback, scrollback->count)->text);
            line_at(scrollback, scrollback->count++)->style = style;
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

static int count_rows(const char *text, int width) {
    int rows = 1;
    while (*(text += text_wrapping(text, width)))
        rows++;
    return rows;
}

int scrollback_rows(const Scrollback *scrollback, uint64_t first, int width) {
    int rows = 0;
    for (uint64_t number = MAX(first, oldest(scrollback)); number < scrollback->count; number++)
        rows += count_rows(text_string(&line_at(scrollback, number)->text), width);
    return rows;
}

void scrollback_draw(const Scrollback *scrollback, Rect area, int hidden) {
    int top = area.height + hidden;
    for (uint64_t number = scrollback->count; number-- > oldest(scrollback) && top > 0;) {
        const PrintedLine *const line = line_at(scrollback, number);
        const char *text = text_string(&line->text);
        top -= count_rows(text, area.width);
        for (int y = top; *text && y < area.height; y++) {
            Pen pen = pen_at(area, 0, y);
            pen_write(&pen, line->style, text, text_wrapping(text, area.width));
            text += text_wrapping(text, area.width);
        }
    }
}
