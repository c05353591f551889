/* All 256 bytes of memory, in hexadecimal. Named cells are underlined, and named in the margin or by a click.
 */
#include "tui/pane.h"

enum { ADDRESS_WIDTH = 3, BYTE_WIDTH = 3 };

static int bytes_a_row(Rect body) {
    int count = 16;
    while (count > 1 && ADDRESS_WIDTH + count * BYTE_WIDTH > body.width)
        count /= 2;
    return count;
}

static int first_changed(const Screen *screen) {
    for (int address = 0; address < 256; address++)
        if (has_changed(screen, CELL_MEMORY + address))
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
    text_add(out, first_changed(screen) < 0 ? "Memory" : "Memory ");
    if (first_changed(screen) >= 0)
        describe(screen, first_changed(screen), out);
}

static void draw_row(const Screen *screen, Pen pen, int first, int count) {
    const Scene *const scene = &screen->scene;
    Text names = {0};
    pen_printf(&pen, STYLE_FAINT, "%02x:", first);
    for (int cell = CELL_MEMORY + first; cell < CELL_MEMORY + first + count; cell++) {
        const uint8_t value = scene->game->ghosts[scene->ghost].cpu.cells[cell];
        const bool named = scene->program->cell_symbols[cell] != NO_SYMBOL;
        const Style unnamed = value ? STYLE_PLAIN : STYLE_FAINT;
        const Style resting = named ? STYLE_NAMED_CELL : unnamed;
        pen.x++;
        pen_printf(&pen, has_changed(screen, cell) ? STYLE_CHANGED : resting, "%02x", value);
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
    const int count = bytes_a_row(body);
    const int changed = first_changed(screen);
    pane->y =
        settle_scroll(pane->y, body.height, 256 / count, changed / count, pane->follows && changed >= 0);
    for (int row = pane->y; row < MIN(256 / count, pane->y + body.height); row++)
        draw_row(screen, pen_at(body, 0, row - pane->y), row * count, count);
}

static void click(Screen *screen, Rect body, int x, int y) {
    const int column = (x - ADDRESS_WIDTH) / BYTE_WIDTH;
    const int address = (screen->panes[PANE_MEMORY].y + y) * bytes_a_row(body) + column;
    if (x < ADDRESS_WIDTH || column >= bytes_a_row(body) || address > 255)
        return;
    describe(screen, address, &screen->message);
    text_printf(&screen->message, " = %d",
                screen->scene.game->ghosts[screen->scene.ghost].cpu.cells[CELL_MEMORY + address]);
}

const Pane memory_pane = {title, draw, scroll_plainly, click};
