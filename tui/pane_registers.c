/* The registers, how much of its budget the run has used, and the move that it will choose. */
#include <string.h>

#include "tui/pane.h"

enum { REGISTERS_PER_ROW = 4, REGISTER_WIDTH = 7, NEARLY_SPENT = BUDGET * 7 / 8 };

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Registers  ghost %d", screen->scene.ghost);
}

/* The bar shows the steps that are done, and more faintly those that the run has still to do. */
static void draw_budget(const Scene *scene, Pen pen) {
    const Cpu *const cpu = &scene->game->ghosts[scene->ghost].cpu;
    const int total = scene->has_run ? scene->run.count : 0;
    const Style style = total >= NEARLY_SPENT ? STYLE_ERROR : STYLE_DONE;
    pen_put(&pen, STYLE_FAINT, "pc ");
    pen_printf(&pen, STYLE_PLAIN, "%-3d %4d/%d ", cpu->pc, cpu->steps, BUDGET);
    const int start = pen.x;
    const int width = pen.area.width - start;
    pen_fill(&pen, style, glyph("█", "#"), start + (cpu->steps * width + BUDGET - 1) / BUDGET);
    pen_fill(&pen, style, glyph("▒", "="), start + (total * width + BUDGET - 1) / BUDGET);
    pen_fill(&pen, STYLE_BORDER, glyph("·", "."), pen.area.width);
}

static void draw_outcome(const Scene *scene, Pen pen) {
    const Recording *const run = &scene->run;
    const bool past = !is_about_to_move(scene->game, scene->ghost);
    if (!scene->has_run) {
        pen_put(&pen, STYLE_FAINT, "has not run yet");
        return;
    }
    pen_put(&pen, STYLE_FAINT, past ? "went " : "will go ");
    pen_put(&pen, STYLE_BOLD, direction_names[run->turn.direction]);
    if (run->end != RUN_HALTED)
        pen_put(&pen, STYLE_ERROR, run->end == RUN_BUDGET ? ", over budget" : ", by fault");
    else if (!run->asked)
        pen_put(&pen, STYLE_FAINT, ", unasked");
    else if (run->turn.rule != RULE_GRANTED)
        pen_printf(&pen, STYLE_NOTICE, ", not %s", direction_names[run->request]);
    if (scene->last_move != STAY &&
        pen.area.width - pen.x >= (int)strlen("; went ") + (int)strlen(direction_names[scene->last_move]))
        pen_printf(&pen, STYLE_FAINT, "; went %s", direction_names[scene->last_move]);
}

static void draw(Screen *screen, Rect body) {
    const Scene *const scene = &screen->scene;
    for (int cell = 0; cell < REGISTER_COUNT; cell++) {
        Pen pen = pen_at(body, cell % REGISTERS_PER_ROW * REGISTER_WIDTH, cell / REGISTERS_PER_ROW);
        const bool changed = cell_has_changed(screen, cell);
        pen_printf(&pen, changed ? STYLE_CHANGED : STYLE_FAINT, "%c ", 'a' + cell);
        pen_printf(&pen, changed ? STYLE_CHANGED : STYLE_PLAIN, "%3d%s",
                   scene->game->ghosts[scene->ghost].cpu.cells[cell], changed ? "*" : "");
    }
    draw_budget(scene, pen_at(body, 0, 2));
    draw_outcome(scene, pen_at(body, 0, 3));
}

const Pane registers_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset};
