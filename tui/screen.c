#include "tui/screen.h"

#include <string.h>

#include "asm/source_map.h"
#include "debug/runs.h"
#include "tui/layout.h"

void screen_follow(Screen *screen) {
    for (int id = 0; id < PANE_CONSOLE; id++)
        screen->panes[id].follows = true;
}

void screen_follow_frame(Screen *screen) {
    const Scene *const scene = &screen->scene;
    screen_follow(screen);
    const int level = session_frame_level(screen->console->session);
    screen->cursor = line_of(level ? scene->backtrace.frames.items[level].span : scene->shown);
}

static void follow_listing(Screen *screen) {
    const Listing listing = console_listing(screen->console);
    screen->console->has_listed = false;
    if (!listing.last || listing.program != screen->scene.program_index)
        return;
    const int count = source_line_count(program_file(screen->scene.program, listing.file));
    screen->cursor = (FileLine){listing.file, MAX(MIN(listing.line, count), 1)};
    screen->panes[PANE_SOURCE].follows = true;
}

void screen_refresh(Screen *screen) {
    const bool moved = screen->scene.revision.views != session_revision(screen->console->session).views;
    if (session_has_profile(screen->console->session) && !screen->heat_was_set)
        screen->heat = screen->heat_was_set = true;
    scene_update(&screen->scene, screen->console->session, screen->mode == MODE_ANIMATING, screen->heat);
    scene_update_whatif(&screen->scene, screen->console->session, screen->arrangement->whatif);
    screen->heat = screen->scene.profile;
    if (moved)
        screen_follow_frame(screen);
    if (screen->console->has_listed)
        follow_listing(screen);
    screen->whole = canvas_whole();
    scene_update_why(&screen->scene, screen->console->session, screen_wants_why(screen));
    PaneState before[PANE_COUNT];
    const int zoom = screen->zoom;
    memcpy(before, screen->panes, sizeof before);
    screen_lay_out(screen);
    for (int id = 0; id < PANE_CONSOLE; id++)
        screen->panes[id].follows |= before[id].area.height != screen->panes[id].area.height;
    screen->panes[PANE_MAZE].follows |= zoom != screen->zoom;
}
