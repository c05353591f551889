#include "tui/canvas.h"

#include <curses.h>
#include <langinfo.h>
#include <string.h>
#include <wchar.h>

#include "base/alloc.h"
#include "ghost/view.h"

enum { DEFAULT = -1, TAB_STOP = 8 };

typedef struct {
    short rich[2], basic[2]; /* foreground and background, with 256 colours and with 8 */
    attr_t coloured, monochrome;
} Appearance;

/* A foreground on the default background is a mid-tone, and a style with a background sets its foreground
 * too. So every style is legible on both light and dark terminals. */
#define TEXT(rich, basic) \
    {rich, DEFAULT}, {    \
        basic, DEFAULT    \
    }
#define BADGE(rich, basic) \
    {16, rich}, {          \
        COLOR_BLACK, basic \
    }
// clang-format off
#define GHOST(index, background, text, basic) \
    [STYLE_GHOST + (index)] = {BADGE(background, basic), A_NORMAL, A_REVERSE}, \
    [STYLE_GHOST_TEXT + (index)] = {TEXT(text, basic), A_BOLD, A_NORMAL}, \
    [STYLE_FRIGHT + (index)] = {{background, 19}, {COLOR_WHITE, COLOR_BLUE}, A_BOLD, A_UNDERLINE | A_BOLD}
// clang-format on

static const Appearance appearances[STYLE_COUNT] = {
    [STYLE_PLAIN] = {TEXT(DEFAULT, DEFAULT), A_NORMAL, A_NORMAL},
    [STYLE_FAINT] = {TEXT(244, DEFAULT), A_NORMAL, A_NORMAL},
    [STYLE_BOLD] = {TEXT(DEFAULT, DEFAULT), A_BOLD, A_BOLD},
    [STYLE_BAR] = {{231, 24}, {COLOR_WHITE, COLOR_BLUE}, A_NORMAL, A_REVERSE},
    [STYLE_ALERT] = {{231, 160}, {COLOR_WHITE, COLOR_RED}, A_BOLD, A_REVERSE | A_BOLD},
    [STYLE_BORDER] = {TEXT(242, DEFAULT), A_NORMAL, A_NORMAL},
    [STYLE_TITLE] = {TEXT(DEFAULT, DEFAULT), A_BOLD, A_BOLD},
    [STYLE_FOCUS] = {BADGE(117, COLOR_CYAN), A_NORMAL, A_REVERSE},
    [STYLE_KEY] = {TEXT(32, COLOR_CYAN), A_BOLD, A_BOLD},
    [STYLE_ERROR] = {TEXT(196, COLOR_RED), A_BOLD, A_BOLD},
    [STYLE_NOTICE] = {TEXT(166, COLOR_MAGENTA), A_NORMAL, A_NORMAL},
    [STYLE_CHANGED] = {BADGE(221, COLOR_YELLOW), A_NORMAL, A_REVERSE},
    [STYLE_CURRENT] = {BADGE(151, COLOR_GREEN), A_NORMAL, A_REVERSE},
    [STYLE_MATCH] = {BADGE(219, COLOR_MAGENTA), A_NORMAL, A_UNDERLINE | A_BOLD},
    [STYLE_MNEMONIC] = {TEXT(32, COLOR_CYAN), A_BOLD, A_BOLD},
    [STYLE_LABEL] = {TEXT(134, COLOR_MAGENTA), A_NORMAL, A_NORMAL},
    [STYLE_NAME] = {TEXT(30, COLOR_GREEN), A_NORMAL, A_NORMAL},
    [STYLE_NUMBER] = {TEXT(130, COLOR_RED), A_NORMAL, A_NORMAL},
    [STYLE_COMMENT] = {TEXT(244, DEFAULT), A_NORMAL, A_DIM},
    [STYLE_DONE] = {TEXT(34, COLOR_GREEN), A_NORMAL, A_NORMAL},
    [STYLE_OLDER] = {TEXT(244, DEFAULT), A_NORMAL, A_DIM},
    [STYLE_NAMED_CELL] = {TEXT(30, COLOR_GREEN), A_UNDERLINE, A_UNDERLINE},
    [STYLE_WALL] = {TEXT(61, COLOR_BLUE), A_NORMAL, A_NORMAL},
    [STYLE_PILL] = {TEXT(DEFAULT, DEFAULT), A_NORMAL, A_NORMAL},
    [STYLE_POWER] = {TEXT(166, COLOR_RED), A_BOLD, A_BOLD},
    [STYLE_PROBED] = {TEXT(35, COLOR_GREEN), A_NORMAL, A_NORMAL},
    [STYLE_LAMBDAMAN] = {BADGE(226, COLOR_YELLOW), A_NORMAL, A_BOLD},
    [STYLE_PIN] = {BADGE(255, COLOR_WHITE), A_BOLD | A_UNDERLINE, A_BOLD | A_UNDERLINE},
    [STYLE_WHATIF + UP] = {{231, 28}, {COLOR_GREEN, DEFAULT}, A_NORMAL, A_NORMAL},
    [STYLE_WHATIF + RIGHT] = {{231, 130}, {COLOR_YELLOW, DEFAULT}, A_NORMAL, A_NORMAL},
    [STYLE_WHATIF + DOWN] = {{231, 31}, {COLOR_CYAN, DEFAULT}, A_NORMAL, A_NORMAL},
    [STYLE_WHATIF + LEFT] = {{231, 125}, {COLOR_MAGENTA, DEFAULT}, A_NORMAL, A_NORMAL},

    GHOST(0, 203, 203, COLOR_RED),
    GHOST(1, 213, 170, COLOR_MAGENTA),
    GHOST(2, 87, 37, COLOR_CYAN),
    GHOST(3, 215, 172, COLOR_GREEN),
    GHOST(4, 120, 34, COLOR_WHITE),
    GHOST(5, 183, 140, COLOR_RED),
};

static bool has_colour, has_unicode;

void canvas_init(void) {
    const char *const no_colour = getenv("NO_COLOR");
    has_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    has_colour =
        !(no_colour && *no_colour) && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (int style = 1; style < STYLE_COUNT && has_colour; style++) {
        const short *const colours =
            COLORS >= 256 && COLORS < 1 << 24 ? appearances[style].rich : appearances[style].basic;
        init_pair((short)style, colours[0], colours[1]);
    }
}

const char *glyph(const char *unicode, const char *ascii) {
    return has_unicode ? unicode : ascii;
}

Rect canvas_whole(void) {
    return (Rect){0, 0, COLS, LINES};
}

void canvas_show(int cursor_x, int cursor_y) {
    curs_set(cursor_x >= 0);
    if (cursor_x >= 0)
        move(cursor_y, cursor_x);
    refresh();
}

void canvas_clear(Rect area) {
    attr_set(A_NORMAL, 0, NULL);
    for (int y = 0; y < area.height; y++)
        mvhline(area.y + y, area.x, ' ', area.width);
}

typedef struct {
    wchar_t code;
    size_t length;
    int columns;
} Character;

/* Whatever this terminal cannot show becomes a question mark. */
static Character read_character(const char *text, size_t length) {
    Character next = {(unsigned char)*text, 1, 1};
    if (*text >= ' ' && *text <= '~')
        return next;
    next.length = mbrtowc(&next.code, text, length, &(mbstate_t){0});
    if (next.length == 0 || next.length > length)
        return (Character){L'?', 1, 1};
    next.columns = wcwidth(next.code);
    return next.columns < 0 ? (Character){L'?', next.length, 1} : next;
}

void pen_write(Pen *pen, Style style, const char *text, size_t length) {
    const bool on_row = pen->y >= 0 && pen->y < pen->area.height;
    attr_set(has_colour ? appearances[style].coloured : appearances[style].monochrome,
             (short)(has_colour ? style : 0), NULL);
    for (size_t done = 0; done < length;) {
        const Character next = read_character(text + done, length - done);
        const int min_x = next.columns ? 0 : 1; /* a combining character needs one before it */
        if (on_row && pen->x >= min_x && pen->x + MAX(next.columns, 1) <= pen->area.width)
            mvaddnwstr(pen->area.y + pen->y, pen->area.x + pen->x, &next.code, 1);
        pen->x += next.columns;
        done += next.length;
    }
}

void pen_put(Pen *pen, Style style, const char *text) {
    pen_write(pen, style, text, strlen(text));
}

void pen_printf(Pen *pen, Style style, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    pen_put(pen, style, text_string(&text));
    text_free(&text);
}

void pen_put_cut(Pen *pen, Style style, const char *text, int columns) {
    const bool cut = text[text_fitting(text, columns)];
    pen_write(pen, style, text, text_fitting(text, columns - cut));
    if (cut && columns > 0)
        pen_put(pen, style, glyph("…", "~"));
}

void pen_fill(Pen *pen, Style style, const char *text, int end) {
    while (pen->x < end)
        pen_put(pen, style, text);
}

int text_columns(const char *text, size_t length) {
    int columns = 0;
    for (size_t done = 0; done < length;) {
        const Character next = read_character(text + done, length - done);
        columns += next.columns;
        done += next.length;
    }
    return columns;
}

size_t text_fitting(const char *text, int columns) {
    size_t done = 0;
    while (text[done]) {
        const Character next = read_character(text + done, strnlen(text + done, 4));
        columns -= next.columns;
        if (columns < 0)
            break;
        done += next.length;
    }
    return done;
}

size_t text_wrapping(const char *text, int width) {
    const size_t length = text_fitting(text, MAX(width, 2));
    for (size_t end = length; text[length] && end > length - length / 3; end--)
        if (text[end - 1] == ' ')
            return end;
    return length;
}

static size_t text_wrapping_phrases(const char *text, int width) {
    const size_t length = text_fitting(text, MAX(width, 2));
    for (size_t end = length; text[length] && end > MAX(length / 3, 1); end--)
        if (text[end] == ' ' && strchr(",;:", text[end - 1]))
            return end + 1;
    return text_wrapping(text, width);
}

/* Rows after the first are indented further than the text itself. */
int draw_phrases(Pen pen, Style style, const char *text) {
    const int indent = MIN((int)strspn(text, " ") + 4, pen.area.width / 3);
    int rows = 0;
    do {
        Pen row = pen_at(pen.area, rows ? indent : 0, pen.y + rows);
        const size_t length = text_wrapping_phrases(text, pen.area.width - row.x);
        if (row.y >= 0 && row.y < row.area.height)
            pen_write(&row, style, text, length);
        text += length;
        rows++;
    } while (*text);
    return rows;
}

void text_add_displayable(Text *out, const char *text) {
    Text visible = {0};
    text_add_visible(&visible, text);
    int column = text_columns(text_string(out), out->length);
    for (const char *cursor = text_string(&visible); *cursor;) {
        const size_t length = strcspn(cursor, "\t\n");
        text_append(out, cursor, length);
        column += text_columns(cursor, length);
        cursor += length;
        if (!*cursor)
            break;
        const char *const blank = *cursor++ == '\n' ? "\\n" : &"        "[column % TAB_STOP];
        text_add(out, blank);
        column += (int)strlen(blank);
    }
    text_free(&visible);
}
