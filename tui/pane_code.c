/* The program's instructions in order, as the CPU has them. */
#include "tui/commands.h"
#include "tui/lines.h"
#include "tui/pane.h"

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Instructions (%d)", screen->scene.program->length);
}

static void draw(Screen *screen, Rect body) {
    const Scene *const scene = &screen->scene;
    PaneState *const pane = &screen->panes[PANE_CODE];
    pane->y = adjust_scroll(pane->y, body.height, scene->program->length,
                            scene->game->ghosts[scene->ghost].cpu.pc, pane->follows);
    for (int y = 0, address = pane->y; y < body.height && address < scene->program->length; address++)
        y += draw_instruction(screen, pen_at(body, 0, y), address, false);
}

/* Toggles a breakpoint. Each instruction is measured by drawing it below the pane, where it is clipped. */
static void click(Screen *screen, Rect body, int x, int y) {
    (void)x;
    for (int address = screen->panes[PANE_CODE].y; address < screen->scene.program->length; address++) {
        y -= draw_instruction(screen, pen_at(body, 0, body.height), address, false);
        if (y < 0) {
            const Set here = set_of(address);
            const Stop *const stop = breakpoint_at(screen, &here, (FileLine){0});
            screen_command(screen, "%s #%d:*%d", stop && stop->spec.kind == STOP_BREAK ? "clear" : "break",
                           screen->scene.program_index, address);
            return;
        }
    }
}

const Pane code_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset, .click = click};
