/* The displays, which stay pinned, and under them the program's named cells. */
#include "command/wording.h"
#include "debug/variables.h"
#include "tui/pane.h"

enum { VALUE_WIDTH = 12, ADDRESS_WIDTH = 6, USUAL_NAME_WIDTH = 18 };

static void title(const Screen *screen, Text *out) {
    (void)screen;
    text_add(out, "Variables");
}

/* A long expression is cut, never its value. */
static void draw_display(Pen pen, const Display *display, DisplayValue value) {
    const Style style = value.changed ? STYLE_CHANGED : STYLE_BOLD;
    Text name = {0};
    Text rest = {0};
    format_display_name(&name, display);
    text_add(&rest, " = ");
    format_display_value(&rest, display, value);
    pen_put_cut(&pen, style, name.bytes, MAX(pen.area.width - (int)rest.length, 4));
    pen_put(&pen, style, rest.bytes);
    text_free(&name);
    text_free(&rest);
}

static int draw_displays(const Session *session, Rect body) {
    const Displays *const displays = session_displays(session);
    int rows = 0;
    for (size_t i = 0; i < displays->list.count && rows < body.height; i++) {
        const DisplayValue value = session_display_value(session, &displays->list.items[i]);
        if (value.known)
            draw_display(pen_at(body, 0, rows++), &displays->list.items[i], value);
    }
    return rows;
}

static void draw_variable(Pen pen, const Variable *variable) {
    const int cell = variable->cell;
    const int before = variable->before;
    const bool roomy = pen.area.width >= USUAL_NAME_WIDTH + VALUE_WIDTH + ADDRESS_WIDTH;
    const int name_width = MAX(4, pen.area.width - VALUE_WIDTH + 2 - (roomy ? ADDRESS_WIDTH + 2 : 0));
    if (roomy && cell >= CELL_MEMORY)
        pen_printf(&pen, STYLE_FAINT, "[%d]", cell - CELL_MEMORY);
    pen.x = roomy ? ADDRESS_WIDTH : 0;
    const int value_x = pen.x + MIN(name_width, USUAL_NAME_WIDTH + 4);
    pen_put_cut(&pen, STYLE_NAME, variable->name, value_x - pen.x - 1);
    pen.x = value_x;
    pen_printf(&pen, before != UNCHANGED ? STYLE_CHANGED : STYLE_PLAIN, "%3d", variable->content);
    if (before != UNCHANGED)
        pen_printf(&pen, STYLE_NOTICE, pen.area.width - pen.x >= 8 || before < 100 ? " was %d" : " (%d)",
                   before);
}

/* One step may write a cell that is out of sight, so the list scrolls to the first that changed. */
static void draw(Screen *screen, Rect body) {
    PaneState *const pane = &screen->panes[PANE_VARIABLES];
    const int pinned = draw_displays(screen->console->session, body);
    const Rect list = {body.x, body.y + pinned, body.width, body.height - pinned};
    const Variables variables = session_variables(screen->console->session);
    int count = 0;
    int changed = -1;
    for (size_t i = 0; i < variables.count; i++) {
        if (changed < 0 && variables.items[i].before != UNCHANGED)
            changed = count;
        if (variables.items[i].cell != NO_CELL)
            variables.items[count++] = variables.items[i];
    }
    const bool hidden = changed >= 0 && (changed < pane->y || changed >= pane->y + list.height);
    pane->y = settle_scroll(pane->y, list.height, count, changed,
                            pane->follows && hidden && screen->mode != MODE_ANIMATING);
    for (int row = pane->y; row < MIN(count, pane->y + list.height); row++)
        draw_variable(pen_at(list, 0, row - pane->y), &variables.items[row]);
    Pen pen = pen_at(list, 0, 0);
    if (!count)
        pen_put(&pen, STYLE_FAINT, "none; try '%name :: [0]'");
    free(variables.items);
}

const Pane variables_pane = {title, draw, scroll_plainly, NULL};
