/* The displays and the pins, which do not scroll, and under them the program's named cells: first those that
 * matter now, and then the rest in the order of the source. */
#include <string.h>

#include "tui/pane_variables.h"

#include "console/naming.h"
#include "console/wording.h"
#include "debug/variables.h"
#include "timeline/value_trace.h"
#include "tui/layout.h"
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

/* A variable, one cell of an array, or as many cells of one as fit. */
typedef struct {
    const Variable *variable;
    int first, count;
    bool is_element;
    bool has_more; /* it stands for a whole array that is not open */
} VariableRow;

typedef LIST(VariableRow) VariableRows;

typedef struct {
    int name_x, value_x;
} VariableColumns;

static VariableColumns columns_for(int width) {
    const bool roomy = width >= USUAL_NAME_WIDTH + VALUE_WIDTH + ADDRESS_WIDTH;
    const int name_width = MAX(4, width - VALUE_WIDTH - (roomy ? ADDRESS_WIDTH : 0));
    const int name_x = roomy ? ADDRESS_WIDTH : 0;
    return (VariableColumns){name_x, name_x + MIN(name_width, USUAL_NAME_WIDTH + 4)};
}

static void draw_value(Pen *pen, const Screen *screen, int cell) {
    const Scene *const scene = &screen->scene;
    const uint8_t value = scene->game->ghosts[scene->ghost].cpu.cells[cell];
    const int before = session_cell_before(screen->console->session, cell);
    Text text = {0};
    text_printf(&text, "%*s", 3 - digits_of(value), "");
    format_tagged(&text, value,
                  scene->has_run ? cell_tag(&scene->run, scene->steps_done, cell, value) : (ValueTag){0});
    pen_put(pen, before != UNCHANGED ? STYLE_CHANGED : STYLE_PLAIN, text.bytes);
    const int room = pen->area.width - pen->x;
    if (before != UNCHANGED && room >= (int)strlen(" was ") + digits_of(before))
        pen_printf(pen, STYLE_NOTICE, " was %d", before);
    text_free(&text);
}

static void draw_row(Pen pen, const Screen *screen, VariableRow row) {
    const Variable *const variable = row.variable;
    const int cell = variable->cell + row.first;
    const VariableColumns columns = columns_for(pen.area.width);
    const bool is_array = variable->length && !row.is_element;
    if (columns.name_x && cell >= CELL_MEMORY)
        pen_printf(&pen, STYLE_FAINT, "[%d]", cell - CELL_MEMORY);
    pen.x = columns.name_x;
    const int value_x = is_array ? MIN(columns.value_x, columns.name_x + ARRAY_NAME_WIDTH) : columns.value_x;
    if (row.is_element) {
        pen_put_cut(&pen, STYLE_NAME, variable->name, value_x - pen.x - 3 - digits_of(row.first));
        pen_printf(&pen, STYLE_NAME, "[%d]", row.first);
    } else if (row.first) {
        pen_printf(&pen, STYLE_FAINT, " [%d]", row.first);
    } else {
        pen_put_cut(&pen, STYLE_NAME, variable->name, value_x - pen.x - 1);
    }
    pen.x = value_x;
    if (!is_array)
        draw_value(&pen, screen, cell);
    for (int i = 0; is_array && i < row.count; i++)
        pen_printf(&pen, cell_has_changed(screen, cell + i) ? STYLE_CHANGED : STYLE_PLAIN, i ? " %3d" : "%3d",
                   session_cpu(screen->console->session)->cells[cell + i]);
    if (row.has_more)
        pen_put(&pen, STYLE_FAINT, glyph("…", "~"));
}

/* A power of two, so that the rows of an array begin at round indexes. */
static int cells_per_row(int width) {
    const VariableColumns columns = columns_for(width);
    const int fitting = (width - MIN(columns.value_x, columns.name_x + ARRAY_NAME_WIDTH)) / 4;
    int count = 1;
    while (2 * count <= fitting)
        count *= 2;
    return count;
}

static bool holds_cell(const Variable *variable, int cell) {
    return variable->cell != NO_CELL && cell >= variable->cell &&
           cell < variable->cell + MAX(variable->length, 1);
}

/* The name that the cell is shown by, or else the first, which is the innermost. Null if it has none. */
static const Variable *variable_at(const Screen *screen, const Variables *variables, int cell) {
    const Program *const program = screen->scene.program;
    const Variable *found = NULL;
    for (size_t i = variables->count; i-- > 0;)
        if (holds_cell(&variables->items[i], cell))
            found = &variables->items[i];
    for (size_t i = 0; found && i < variables->count; i++)
        if (holds_cell(&variables->items[i], cell) && cell >= CELL_MEMORY && !found->is_local &&
            variables->items[i].symbol - program->symbols.items == program->cell_symbols[cell])
            found = &variables->items[i];
    return found;
}

/* While an animation plays, the rows keep their order, so that they can be read. */
static void add_cells_in_use(VariableRows *rows, const Screen *screen, const Variables *variables) {
    enum { MOST_ELEMENTS = 4 };
    int cells[CELL_COUNT];
    const int count = screen_is_playing(screen) ? 0 : session_cells_in_use(screen->console->session, cells);
    int elements = 0;
    for (int i = 0; i < count; i++) {
        const Variable *const variable = variable_at(screen, variables, cells[i]);
        if (variable && (!variable->length || elements++ < MOST_ELEMENTS))
            PUSH(*rows, (VariableRow){.variable = variable,
                                      .first = cells[i] - variable->cell,
                                      .count = 1,
                                      .is_element = variable->length});
    }
}

static bool has_row(const VariableRows *rows, const Variable *variable) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i].variable == variable && !rows->items[i].is_element)
            return true;
    return false;
}

/* The caller frees the items. */
static VariableRows rows_of(const Screen *screen, const Variables *variables, int width) {
    const int per_row = cells_per_row(width);
    VariableRows rows = {0};
    add_cells_in_use(&rows, screen, variables);
    for (size_t i = 0; i < variables->count; i++) {
        const Variable *const variable = &variables->items[i];
        if (variable->cell == NO_CELL || has_row(&rows, variable))
            continue;
        const int length = MAX(variable->length, 1);
        const int shown = set_has(&screen->opened_arrays, variable->cell) ? length : 1;
        for (int first = 0; first < shown; first += per_row)
            PUSH(rows, (VariableRow){.variable = variable,
                                     .first = first,
                                     .count = MIN(per_row, length - first),
                                     .has_more = shown < length && per_row < length});
    }
    return rows;
}

static int fixed_rows(const Session *session) {
    return (int)(session_displays(session)->list.count + session_pins(session)->count);
}

/* Elements are not counted, because they come and go with each step, and the other panes should stay put. */
int variable_rows(const Screen *screen, int width) {
    const Variables variables = session_variables(screen->console->session, false);
    const VariableRows rows = rows_of(screen, &variables, width);
    int count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count += !rows.items[i].is_element;
    free(rows.items);
    variables_free(variables);
    return MAX(count, 1) + fixed_rows(screen->console->session);
}

static void draw(Screen *screen, Rect body) {
    const Session *const session = screen->console->session;
    PaneState *const pane = &screen->panes[PANE_VARIABLES];
    const int displayed = draw_displays(session, body);
    const Rect list = {body.x, body.y + displayed, body.width, body.height - displayed};
    const Variables variables = session_variables(session, false);
    const VariableRows rows = rows_of(screen, &variables, list.width);
    const int count = (int)rows.count;
    pane->y = adjust_scroll(pane->follows && !screen_is_playing(screen) ? 0 : pane->y, list.height, count, 0,
                            false);
    for (int row = pane->y; rows.items && row < MIN(count, pane->y + list.height); row++)
        draw_row(pen_at(list, 0, row - pane->y), screen, rows.items[row]);
    Pen pen = pen_at(list, 0, 0);
    if (!count)
        pen_put(&pen, STYLE_FAINT, "none; try 'var name'");
    free(rows.items);
    variables_free(variables);
}

/* Opens or closes an array. */
static void click(Screen *screen, Rect body, int x, int y) {
    (void)x;
    const Session *const session = screen->console->session;
    const Variables variables = session_variables(session, false);
    const VariableRows rows = rows_of(screen, &variables, body.width);
    const int below_displays = y - draw_displays(session, (Rect){.height = body.height});
    const size_t index = (size_t)(below_displays + screen->panes[PANE_VARIABLES].y);
    if (below_displays >= 0 && rows.items && index < rows.count && rows.items[index].variable->length) {
        const int cell = rows.items[index].variable->cell;
        if (set_has(&screen->opened_arrays, cell))
            set_remove(&screen->opened_arrays, cell);
        else
            set_add(&screen->opened_arrays, cell);
    }
    free(rows.items);
    variables_free(variables);
}

const Pane variables_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset, .click = click};
