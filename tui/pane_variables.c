/* The displays, which stay pinned, and under them the program's named cells. */
#include <string.h>

#include "tui/screen.h"

enum { VALUE_WIDTH = 12, ADDRESS_WIDTH = 6, USUAL_NAME_WIDTH = 18 };

static void title(const Screen *screen, Text *out) {
    (void)screen;
    text_add(out, "Variables");
}

/* A long expression is cut, never its value. */
static int draw_displays(const Screen *screen, Rect body) {
    const Console *const console = screen->console;
    int rows = 0;
    Text text = {0};
    for (size_t i = 0; i < console->displays.count && rows < body.height; i++) {
        const Display *const display = &console->displays.items[i];
        text_clear(&text);
        bool changed = false;
        if (!format_display(&text, console, display, &changed))
            continue;
        char *const equals = strrchr(text.bytes, '=');
        const Style style = changed ? STYLE_CHANGED : STYLE_BOLD;
        Pen pen = pen_at(body, 0, rows++);
        equals[-1] = '\0';
        pen_put_cut(&pen, style, text.bytes, MAX(body.width - (int)strlen(equals) - 1, 4));
        pen_printf(&pen, style, " %s", equals);
    }
    text_free(&text);
    return rows;
}

/* The cell that a symbol names, or NO_CELL. */
static int cell_of(const Scene *scene, size_t index) {
    const Symbol *const symbol = &scene->program->symbols.items[index];
    if (symbol->value.kind == OPERAND_CONSTANT &&
        scene->program->cell_symbols[CELL_MEMORY + symbol->value.value] == (int)index)
        return CELL_MEMORY + symbol->value.value;
    return operand_cell(symbol->value, scene->game->ghosts[scene->ghost].cpu.cells);
}

static void draw_variable(const Screen *screen, Pen pen, size_t index) {
    const Scene *const scene = &screen->scene;
    const int cell = cell_of(scene, index);
    const int before = value_before(screen, cell);
    const bool roomy = pen.area.width >= USUAL_NAME_WIDTH + VALUE_WIDTH + ADDRESS_WIDTH;
    const int name_width = MAX(4, pen.area.width - VALUE_WIDTH + 2 - (roomy ? ADDRESS_WIDTH + 2 : 0));
    if (roomy && cell >= CELL_MEMORY)
        pen_printf(&pen, STYLE_FAINT, "[%d]", cell - CELL_MEMORY);
    pen.x = roomy ? ADDRESS_WIDTH : 0;
    const int value_x = pen.x + MIN(name_width, USUAL_NAME_WIDTH + 4);
    pen_put_cut(&pen, STYLE_NAME, scene->program->symbols.items[index].spelling, value_x - pen.x - 1);
    pen.x = value_x;
    pen_printf(&pen, before >= 0 ? STYLE_CHANGED : STYLE_PLAIN, "%3d",
               scene->game->ghosts[scene->ghost].cpu.cells[cell]);
    if (before >= 0)
        pen_printf(&pen, STYLE_NOTICE, pen.area.width - pen.x >= 8 || before < 100 ? " was %d" : " (%d)",
                   before);
}

/* One step may write a cell that is out of sight, so the list scrolls to the first that changed. */
static void draw(Screen *screen, Rect body) {
    const Scene *const scene = &screen->scene;
    PaneState *const pane = &screen->panes[PANE_VARIABLES];
    const int pinned = draw_displays(screen, body);
    const Rect list = {body.x, body.y + pinned, body.width, body.height - pinned};
    size_t *const rows = xcalloc(scene->program->symbols.count, sizeof *rows);
    int count = 0;
    int changed = -1;
    for (size_t index = 0; index < scene->program->symbols.count; index++) {
        if (cell_of(scene, index) == NO_CELL)
            continue;
        if (changed < 0 && value_before(screen, cell_of(scene, index)) >= 0)
            changed = count;
        rows[count++] = index;
    }
    const bool hidden = changed >= 0 && (changed < pane->y || changed >= pane->y + list.height);
    pane->y = settle_scroll(pane->y, list.height, count, changed,
                            pane->follows && hidden && screen->mode != MODE_ANIMATING);
    for (int row = pane->y; row < MIN(count, pane->y + list.height); row++)
        draw_variable(screen, pen_at(list, 0, row - pane->y), rows[row]);
    Pen pen = pen_at(list, 0, 0);
    if (!count)
        pen_put(&pen, STYLE_FAINT, "none; try '%name :: [0]'");
    free(rows);
}

const Pane variables_pane = {title, draw, scroll_plainly, NULL};
