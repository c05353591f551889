#include "tui/pane.h"

#include "debug/variables.h"

void scroll_by_offset(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)screen;
    pane->x += columns;
    pane->y += rows;
}

int adjust_scroll(int scroll, int height, int count, int wanted, bool follows) {
    const int margin = (height - 1) / 3;
    if (follows && (wanted < scroll || wanted >= scroll + height))
        scroll = wanted - height / 2;
    if (follows)
        scroll = MIN(MAX(scroll, wanted + margin + 1 - height), wanted - margin);
    return MAX(0, MIN(scroll, count - height));
}

Style ghost_style(Pose pose, int ghost) {
    static const int firsts[VITALITY_COUNT] = {STYLE_GHOST, STYLE_FRIGHT, STYLE_GHOST_TEXT};
    return (Style)(firsts[pose.vitality] + ghost % GHOST_COLOURS);
}

Style ghost_text_style(int ghost) {
    return (Style)(STYLE_GHOST_TEXT + ghost % GHOST_COLOURS);
}

/* A frightened ghost has different arrows, so that fright shows without colour. */
const char *arrow(Pose pose) {
    static const char *const arrows[][DIRECTION_COUNT] = {
        {"↑", "→", "↓", "←"}, {"⇑", "⇒", "⇓", "⇐"}, {"^", ">", "v", "<"}, {"A", "}", "V", "{"}};
    const int frightened = pose.vitality == VITALITY_FRIGHT;
    return glyph(arrows[frightened][pose.direction], arrows[2 + frightened][pose.direction]);
}

Style whatif_style(int request) {
    return request == NO_REQUEST ? STYLE_FAINT : (Style)(STYLE_WHATIF + request);
}

const char *whatif_glyph(int request) {
    return request == NO_REQUEST ? "." : arrow((Pose){.direction = (uint8_t)request});
}

bool cell_has_changed(const Screen *screen, int cell) {
    return session_cell_before(screen->console->session, cell) != UNCHANGED;
}
