/* Draws a whole frame, and holds what several panes share. */
#include "tui/screen.h"

const Pane *const panes[PANE_COUNT] = {&source_pane,    &maze_pane,   &ghosts_pane, &registers_pane,
                                       &variables_pane, &memory_pane, &console_pane};

void scroll_plainly(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)screen;
    pane->x += columns;
    pane->y += rows;
}

int settle_scroll(int scroll, int height, int count, int wanted, bool follows) {
    const int margin = (height - 1) / 3;
    if (follows && (wanted < scroll || wanted >= scroll + height))
        scroll = wanted - height / 2;
    if (follows)
        scroll = MIN(MAX(scroll, wanted + margin + 1 - height), wanted - margin);
    return MAX(0, MIN(scroll, count - height));
}

Style ghost_style(Pose pose, int ghost) {
    static const int firsts[VITALITY_COUNT] = {STYLE_GHOST, STYLE_FRIGHT, STYLE_GHOST_INK};
    return (Style)(firsts[pose.vitality] + ghost % GHOST_COLOURS);
}

/* Fright has arrows of its own, so that it shows without colour. */
const char *arrow(Pose pose) {
    static const char *const arrows[][DIRECTION_COUNT] = {
        {"↑", "→", "↓", "←"}, {"⇑", "⇒", "⇓", "⇐"}, {"^", ">", "v", "<"}, {"A", "}", "V", "{"}};
    const int frightened = pose.vitality == VITALITY_FRIGHT;
    return glyph(arrows[frightened][pose.direction], arrows[2 + frightened][pose.direction]);
}

int value_before(const Screen *screen, int cell) {
    const int before = screen->console->session->previous[screen->scene.ghost][cell];
    return before == screen->scene.game->ghosts[screen->scene.ghost].cpu.cells[cell] ? -1 : before;
}

static void draw_frame(const Screen *screen, PaneId id) {
    const Rect frame = screen->panes[id].frame;
    Text title = {0};
    Text shown = {0};
    panes[id]->title(screen, &title);
    text_add_displayable(&shown, text_string(&title));
    const Style style = screen->mode == MODE_KEYS && screen->focus == id ? STYLE_FOCUS : STYLE_TITLE;
    Pen pen = pen_at(frame, 0, 0);
    pen_put(&pen, STYLE_BORDER, glyph("─", "-"));
    pen_put(&pen, style, " ");
    pen_put_cut(&pen, style, text_string(&shown), frame.width - 3);
    pen_put(&pen, style, " ");
    pen_fill(&pen, STYLE_BORDER, glyph("─", "-"), frame.width);
    for (int y = 0; y < frame.height && frame.x > 0; y++) {
        const bool top = frame.y + y == screen->title.height;
        pen = pen_at(screen->whole, frame.x - 1, frame.y + y);
        pen_put(&pen, STYLE_BORDER, y ? glyph("│", "|") : glyph(top ? "┬" : "├", "+"));
    }
    text_free(&title);
    text_free(&shown);
}

void screen_follow(Screen *screen) {
    for (int id = 0; id < PANE_CONSOLE; id++)
        screen->panes[id].follows = true;
}

static void follow_present(Screen *screen) {
    const Scene *const scene = &screen->scene;
    screen_follow(screen);
    screen->cursor_line = program_line(scene->program, scene->game->ghosts[scene->ghost].cpu.pc);
}

void screen_refresh(Screen *screen) {
    const bool moved = screen->scene.revision != screen->console->revision;
    if (screen->console->session->profiles && !screen->offered_heat)
        screen->heat = screen->offered_heat = true;
    scene_update(&screen->scene, screen->console, screen->mode == MODE_ANIMATING, screen->heat);
    screen->heat = screen->scene.profile;
    if (moved)
        follow_present(screen);
    screen->whole = canvas_whole();
    screen_lay_out(screen);
}

static void draw_console(Screen *screen) {
    canvas_clear(screen->panes[PANE_CONSOLE].frame);
    console_pane.draw(screen, screen->panes[PANE_CONSOLE].frame);
}

void screen_draw(Screen *screen) {
    screen_refresh(screen);
    screen->cursor_x = -1;
    canvas_clear(screen->whole);
    for (PaneId id = 0; id < PANE_CONSOLE; id++) {
        const Rect body = pane_body(screen, id);
        if (body.width <= 0 || body.height <= 0)
            continue;
        panes[id]->draw(screen, body);
        screen->panes[id].follows = false;
        draw_frame(screen, id);
    }
    draw_console(screen);
    draw_title_bar(screen);
    draw_timeline(screen);
    draw_hints(screen);
    canvas_show(screen->cursor_x, screen->cursor_y);
}

void screen_draw_progress(Screen *screen, int tick) {
    Pen pen = pen_at(screen->hint, 0, 0);
    draw_console(screen);
    pen_printf(&pen, STYLE_BAR, " Running: tick %d. Ctrl-C interrupts.", tick);
    pen_fill(&pen, STYLE_BAR, " ", screen->hint.width);
    canvas_show(-1, 0);
}
