/* Memory, in hexadecimal. Where it does not all fit, the rows that hold nothing are left out. Named cells are
 * underlined, and named in the margin or by a click. */
#include "tui/pane_memory.h"

#include "tui/pane.h"

enum { ADDRESS_WIDTH = 3, BYTE_WIDTH = 3 };

typedef struct {
    int per_row; /* bytes */
    int count;
    int firsts[256]; /* the address at which each row starts */
} MemoryRows;

static bool holds_something(const Screen *screen, int first, int count) {
    const Scene *const scene = &screen->scene;
    for (int cell = CELL_MEMORY + first; cell < CELL_MEMORY + first + count; cell++)
        if (scene->game->ghosts[scene->ghost].cpu.cells[cell] ||
            scene->program->cell_symbols[cell] != NO_SYMBOL || cell_has_changed(screen, cell))
            return true;
    return false;
}

static MemoryRows find_rows(const Screen *screen, int width, bool all) {
    MemoryRows rows = {.per_row = 16};
    while (rows.per_row > 1 && ADDRESS_WIDTH + rows.per_row * BYTE_WIDTH > width)
        rows.per_row /= 2;
    for (int first = 0; first < 256; first += rows.per_row)
        if (all || holds_something(screen, first, rows.per_row))
            rows.firsts[rows.count++] = first;
    return rows;
}

int memory_rows(const Screen *screen, int width, bool all) {
    return find_rows(screen, width, all).count;
}

static MemoryRows shown_rows(const Screen *screen, Rect body) {
    return find_rows(screen, body.width, memory_rows(screen, body.width, true) <= body.height);
}

static int first_changed(const Screen *screen) {
    for (int address = 0; address < 256; address++)
        if (cell_has_changed(screen, CELL_MEMORY + address))
            return address;
    return -1;
}

static void describe(const Screen *screen, int address, Text *out) {
    const Scene *const scene = &screen->scene;
    text_printf(out, "[%d]", address);
    if (scene->program->cell_symbols[CELL_MEMORY + address] == NO_SYMBOL)
        return;
    text_add(out, " ");
    format_cell(out, scene->program, CELL_MEMORY + address);
}

static void title(const Screen *screen, Text *out) {
    const int changed = first_changed(screen);
    text_add(out, changed < 0 ? "Memory" : "Memory ");
    if (changed >= 0)
        describe(screen, changed, out);
}

static Style cell_style(bool changed, bool named, uint8_t value) {
    if (changed)
        return STYLE_CHANGED;
    if (named)
        return STYLE_NAMED_CELL;
    return value ? STYLE_PLAIN : STYLE_FAINT;
}

static void draw_row(const Screen *screen, Pen pen, int first, int count) {
    const Scene *const scene = &screen->scene;
    Text names = {0};
    pen_printf(&pen, STYLE_FAINT, "%02x:", first);
    for (int cell = CELL_MEMORY + first; cell < CELL_MEMORY + first + count; cell++) {
        const uint8_t value = scene->game->ghosts[scene->ghost].cpu.cells[cell];
        const bool named = scene->program->cell_symbols[cell] != NO_SYMBOL;
        pen.x++;
        pen_printf(&pen, cell_style(cell_has_changed(screen, cell), named, value), "%02x", value);
        if (named) {
            text_printf(&names, "  %02x=", cell - CELL_MEMORY);
            format_cell(&names, scene->program, cell);
        }
    }
    if (pen.area.width - pen.x > 12)
        pen_put_cut(&pen, STYLE_NAME, text_string(&names), pen.area.width - pen.x);
    text_free(&names);
}

static void draw(Screen *screen, Rect body) {
    PaneState *const pane = &screen->panes[PANE_MEMORY];
    const MemoryRows rows = shown_rows(screen, body);
    const int changed = first_changed(screen);
    int changed_row = 0;
    while (changed_row < rows.count && rows.firsts[changed_row] + rows.per_row <= changed)
        changed_row++;
    pane->y = adjust_scroll(pane->y, body.height, rows.count, changed_row, pane->follows && changed >= 0);
    for (int row = pane->y; row < MIN(rows.count, pane->y + body.height); row++)
        draw_row(screen, pen_at(body, 0, row - pane->y), rows.firsts[row], rows.per_row);
    Pen pen = pen_at(body, 0, rows.count - pane->y);
    if (rows.count * rows.per_row < 256)
        pen_put(&pen, STYLE_FAINT, rows.count ? "the rest is 0" : "all 0");
}

static void click(Screen *screen, Rect body, int x, int y) {
    const MemoryRows rows = shown_rows(screen, body);
    const int column = (x - ADDRESS_WIDTH) / BYTE_WIDTH;
    const int row = screen->panes[PANE_MEMORY].y + y;
    if (x < ADDRESS_WIDTH || column >= rows.per_row || row >= rows.count)
        return;
    const int address = rows.firsts[row] + column;
    describe(screen, address, &screen->message);
    text_printf(&screen->message, " = %d",
                screen->scene.game->ghosts[screen->scene.ghost].cpu.cells[CELL_MEMORY + address]);
}

const Pane memory_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset, .click = click};
