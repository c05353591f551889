#include "tui/timeline.h"

#include "debug/marks.h"
#include "tui/commands.h"

enum { LABEL_WIDTH = 11, MIN_SPAN = 1000 };

static int span(const Screen *screen) {
    return MAX(session_furthest(screen->console->session).tick, MIN_SPAN);
}

static int last_column(const Screen *screen) {
    return MAX(screen->timeline.width - LABEL_WIDTH - 2, 1);
}

static int column_of(const Screen *screen, int tick) {
    return 1 + (int)((int64_t)MIN(tick, span(screen)) * last_column(screen) / span(screen));
}

int timeline_tick_at(const Screen *screen, int column) {
    const int64_t tick = (int64_t)MAX(column - 1, 0) * span(screen) / last_column(screen);
    return (int)MIN(tick, session_furthest(screen->console->session).tick);
}

static void mark_tick(const Screen *screen, int tick, Style style, const char *text) {
    Pen pen = pen_at(screen->timeline, column_of(screen, tick), 0);
    pen_put(&pen, style, text);
}

static void mark_events(const Screen *screen, uint8_t event, Style style, const char *text) {
    const Landmarks *const landmarks = session_landmarks(screen->console->session);
    /* A query may have simulated beyond what the user has played. Its landmarks stay hidden. */
    const int furthest = session_furthest(screen->console->session).tick;
    for (size_t i = 0; i < landmarks->count; i++)
        if (landmarks->items[i].events & event && landmarks->items[i].tick <= furthest)
            mark_tick(screen, landmarks->items[i].tick, style, text);
}

void draw_timeline(const Screen *screen) {
    const Console *const console = screen->console;
    const Marks *const marks = session_marks(console->session);
    const int now = screen->scene.game->status.tick;
    const int furthest = session_furthest(console->session).tick;
    Pen pen = pen_at(screen->timeline, 0, 0);
    canvas_clear(screen->timeline);
    pen_put(&pen, screen_has_focus_on(screen, PANE_CONSOLE) ? STYLE_FOCUS : STYLE_BORDER, glyph("├", "|"));
    pen_fill(&pen, STYLE_KEY, glyph("━", "="), column_of(screen, now));
    pen_fill(&pen, STYLE_PLAIN, glyph("─", "-"), column_of(screen, furthest) + 1);
    pen_put(&pen, STYLE_PLAIN, glyph("┤", "|"));
    pen_fill(&pen, STYLE_BORDER, glyph("┄", "."), last_column(screen) + 3);
    pen_printf(&pen, STYLE_FAINT, " %d", furthest);
    mark_events(screen, HAPPENED_FRIGHT, STYLE_POWER, "o");
    mark_events(screen, HAPPENED_EATEN, STYLE_KEY, "e");
    mark_events(screen, HAPPENED_DEATH, STYLE_ERROR, glyph("✕", "X"));
    for (size_t i = 0; i < marks->count; i++)
        mark_tick(screen, marks->items[i].destination.moment.tick, STYLE_LABEL, glyph("◆", "M"));
    mark_tick(screen, now, STYLE_KEY, glyph("●", "@"));
}

void screen_travel(Screen *screen, int tick) {
    const Moment furthest = session_furthest(screen->console->session);
    if (tick >= furthest.tick)
        screen_command(screen, "goto %s", moment_name(furthest).text);
    else
        screen_command(screen, "goto %d", MAX(tick, 0));
}
