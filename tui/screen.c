#include "tui/screen.h"

#include <string.h>

#include "debug/runs.h"
#include "tui/layout.h"

void screen_follow(Screen *screen) {
    for (int id = 0; id < PANE_CONSOLE; id++)
        screen->panes[id].follows = true;
}

static void follow_selected_frame(Screen *screen) {
    const Scene *const scene = &screen->scene;
    screen_follow(screen);
    const int level = session_frame_level(screen->console->session);
    screen->cursor = line_of(level ? scene->backtrace.frames.items[level].span : scene->shown);
}

void screen_refresh(Screen *screen) {
    const bool moved = screen->scene.revision.views != session_revision(screen->console->session).views;
    if (session_has_profile(screen->console->session) && !screen->heat_was_set)
        screen->heat = screen->heat_was_set = true;
    scene_update(&screen->scene, screen->console->session, screen->mode == MODE_ANIMATING, screen->heat);
    scene_update_whatif(&screen->scene, screen->console->session, screen->arrangement->whatif);
    screen->heat = screen->scene.profile;
    if (moved)
        follow_selected_frame(screen);
    screen->whole = canvas_whole();
    PaneState before[PANE_COUNT];
    const int zoom = screen->zoom;
    memcpy(before, screen->panes, sizeof before);
    screen_lay_out(screen);
    for (int id = 0; id < PANE_CONSOLE; id++)
        screen->panes[id].follows |= before[id].area.height != screen->panes[id].area.height;
    screen->panes[PANE_MAZE].follows |= zoom != screen->zoom;
}
