/* The displays and the pins, which do not scroll, and under them the program's named cells. */
#include "tui/pane_variables.h"

#include "console/wording.h"
#include "debug/variables.h"
#include "tui/pane.h"

enum { VALUE_WIDTH = 12, ADDRESS_WIDTH = 6, USUAL_NAME_WIDTH = 18, ARRAY_NAME_WIDTH = 10 };

static void title(const Screen *screen, Text *out) {
    const Symbol *const proc = scope_proc(session_scope(screen->console->session));
    text_add(out, "Variables");
    if (proc)
        text_printf(out, "  %s", proc->spelling);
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

static void draw_pin(Pen pen, const Session *session, const Pin *pin) {
    Text place = {0};
    format_pin_place(&place, session, pin);
    pen_printf(&pen, STYLE_PIN, "%c", pin_letter(pin));
    pen.x++;
    pen_put_cut(&pen, STYLE_BOLD, pin->name, MAX(pen.area.width - (int)place.length - 3, 6));
    pen_printf(&pen, STYLE_PLAIN, " %s", place.bytes);
    text_free(&place);
}

static int draw_displays(const Session *session, Rect body) {
    const Pins *const pins = session_pins(session);
    const Displays *const displays = session_displays(session);
    int rows = 0;
    for (size_t i = 0; i < displays->list.count && rows < body.height; i++) {
        const DisplayValue value = session_display_value(session, &displays->list.items[i]);
        if (value.known)
            draw_display(pen_at(body, 0, rows++), &displays->list.items[i], value);
    }
    for (size_t i = 0; i < pins->count && rows < body.height; i++)
        draw_pin(pen_at(body, 0, rows++), session, &pins->items[i]);
    return rows;
}

/* A variable, or as many cells of an array as fit. */
typedef struct {
    const Variable *variable;
    int first, count;
} VariableRow;

typedef struct {
    int name_x, value_x;
} VariableColumns;

static VariableColumns columns_for(int width) {
    const bool roomy = width >= USUAL_NAME_WIDTH + VALUE_WIDTH + ADDRESS_WIDTH;
    const int name_width = MAX(4, width - VALUE_WIDTH + 2 - (roomy ? ADDRESS_WIDTH + 2 : 0));
    const int name_x = roomy ? ADDRESS_WIDTH : 0;
    return (VariableColumns){name_x, name_x + MIN(name_width, USUAL_NAME_WIDTH + 4)};
}

static void draw_row(Pen pen, const Session *session, VariableRow row) {
    const Variable *const variable = row.variable;
    const int cell = variable->cell + row.first;
    const int before = variable->before;
    const VariableColumns columns = columns_for(pen.area.width);
    if (columns.name_x && cell >= CELL_MEMORY)
        pen_printf(&pen, STYLE_FAINT, "[%d]", cell - CELL_MEMORY);
    pen.x = columns.name_x;
    const int value_x =
        variable->length ? MIN(columns.value_x, columns.name_x + ARRAY_NAME_WIDTH) : columns.value_x;
    if (row.first)
        pen_printf(&pen, STYLE_FAINT, " [%d]", row.first);
    else
        pen_put_cut(&pen, STYLE_NAME, variable->name, value_x - pen.x - 1);
    pen.x = value_x;
    for (int i = 0; i < row.count; i++)
        pen_printf(&pen, session_cell_before(session, cell + i) != UNCHANGED ? STYLE_CHANGED : STYLE_PLAIN,
                   i ? " %3d" : "%3d", session_cpu(session)->cells[cell + i]);
    if (before != UNCHANGED && !variable->length)
        pen_printf(&pen, STYLE_NOTICE, pen.area.width - pen.x >= 8 || before < 100 ? " was %d" : " (%d)",
                   before);
}

/* A power of two, so that the rows of an array begin at round indexes. */
static int cells_per_row(int width) {
    const VariableColumns columns = columns_for(width);
    const int fitting = (width + 1 - MIN(columns.value_x, columns.name_x + ARRAY_NAME_WIDTH)) / 4;
    int count = 1;
    while (2 * count <= fitting)
        count *= 2;
    return count;
}

int variable_rows(const Screen *screen, int width) {
    const Session *const session = screen->console->session;
    const Variables variables = session_variables(session, false);
    const int per_row = cells_per_row(width);
    int rows = 0;
    for (size_t i = 0; i < variables.count; i++)
        if (variables.items[i].cell != NO_CELL)
            rows += (MAX(variables.items[i].length, 1) + per_row - 1) / per_row;
    variables_free(variables);
    return MAX(rows, 1) + (int)(session_displays(session)->list.count + session_pins(session)->count);
}

/* A step may write a cell that is scrolled out of view, so the list scrolls to the first that changed. */
static void draw(Screen *screen, Rect body) {
    const Session *const session = screen->console->session;
    PaneState *const pane = &screen->panes[PANE_VARIABLES];
    const int fixed_rows = draw_displays(session, body);
    const Rect list = {body.x, body.y + fixed_rows, body.width, body.height - fixed_rows};
    const Variables variables = session_variables(session, false);
    const int per_row = cells_per_row(list.width);
    LIST(VariableRow) rows = {0};
    int changed = -1;
    for (size_t index = 0; index < variables.count; index++) {
        const Variable *const variable = &variables.items[index];
        for (int i = 0; variable->cell != NO_CELL && i < MAX(variable->length, 1); i++) {
            if (i % per_row == 0)
                PUSH(rows, (VariableRow){variable, i, MIN(per_row, MAX(variable->length, 1) - i)});
            if (changed < 0 && session_cell_before(session, variable->cell + i) != UNCHANGED)
                changed = (int)rows.count - 1;
        }
    }
    const int count = (int)rows.count;
    const bool hidden = changed >= 0 && (changed < pane->y || changed >= pane->y + list.height);
    pane->y = adjust_scroll(pane->y, list.height, count, changed,
                            pane->follows && hidden && screen->mode != MODE_ANIMATING);
    for (int row = pane->y; rows.items && row < MIN(count, pane->y + list.height); row++)
        draw_row(pen_at(list, 0, row - pane->y), session, rows.items[row]);
    Pen pen = pen_at(list, 0, 0);
    if (!count)
        pen_put(&pen, STYLE_FAINT, "none; try 'var name'");
    free(rows.items);
    variables_free(variables);
}

const Pane variables_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset};
