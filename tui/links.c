#include "tui/links.h"

#include "asm/source_map.h"
#include "command/marks.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "console/references.h"
#include "debug/frames.h"
#include "tui/layout.h"

enum { MAX_WAYS_BACK = 1000 };

/* Unlike screen_command(), it leaves the latest output as it is, so that another of its rows can be chosen.
 */
__attribute__((format(printf, 2, 3))) static void run_quietly(Screen *screen, const char *format, ...) {
    Text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    console_cancel(screen->console);
    screen->links.is_following = true;
    console_execute(screen->console, command.bytes);
    screen->links.is_following = false;
    console_show_error(screen->console);
    screen_refresh(screen);
    text_free(&command);
}

/* A reload moves lines and moments, so it ends every way back. */
static void forget_outdated_returns(Screen *screen) {
    Links *const links = &screen->links;
    if (links->loads != screen->scene.revision.loads)
        links->returns.count = 0;
    links->loads = screen->scene.revision.loads;
}

static void leave(Screen *screen, bool will_travel) {
    const Session *const session = screen->console->session;
    Links *const links = &screen->links;
    forget_outdated_returns(screen);
    if (links->returns.count == MAX_WAYS_BACK)
        REMOVE(links->returns, 0);
    PUSH(links->returns, (WayBack){.has_travelled = will_travel,
                                   .destination = session_here(session),
                                   .ghost = session_selected(session),
                                   .frame_level = session_frame_level(session),
                                   .cursor = screen->cursor});
    text_set(&screen->message, "%s goes back.",
             screen->mode == MODE_KEYS ? "Backspace" : "Esc and then Backspace");
}

/* Output that covers the source would hide where the row has led. The key that marks a row brings it back. */
static void uncover_source(Screen *screen) {
    if (screen->answer.height)
        return;
    screen->paging = screen->shows_output = false;
    screen->panes[PANE_CONSOLE].y = 0;
}

static void show_line(Screen *screen, FileLine line) {
    screen->cursor = line;
    screen->panes[PANE_SOURCE].follows = true;
}

static bool reference_of(const Screen *screen, uint64_t number, Reference *reference) {
    const PrintedLine *const line = scrollback_line(&screen->scrollback, number);
    if (line && line->has_moment) {
        *reference = (Reference){.is_moment = true, .moment = line->moment};
        return true;
    }
    return line && line->style != STYLE_FAINT &&
           find_reference(text_string(&line->text), &screen->scene.game->setup, line->program, reference);
}

/* The first ghost that runs the program, or NO_GHOST. */
static int ghost_running(const Screen *screen, int program) {
    if (program == screen->scene.program_index)
        return screen->scene.ghost;
    return program < screen->scene.game->view.ghost_count ? program : NO_GHOST;
}

void link_follow_line(Screen *screen, uint64_t number) {
    Reference reference;
    if (!reference_of(screen, number, &reference))
        return;
    const int ghost = reference.is_moment ? NO_GHOST : ghost_running(screen, reference.program);
    if (!reference.is_moment && ghost == NO_GHOST) {
        text_set(&screen->message, "No ghost of this maze runs that program.");
        return;
    }
    leave(screen, ghost != screen->scene.ghost);
    screen->links.marked_line = number;
    uncover_source(screen);
    if (reference.is_moment) {
        run_quietly(screen, "goto %s", moment_name(reference.moment).text);
        return;
    }
    if (ghost != screen->scene.ghost)
        run_quietly(screen, "ghost %d", ghost);
    show_line(screen, reference.line);
}

void link_follow_why_row(Screen *screen, int index) {
    if (index >= screen->scene.why.count || !screen->scene.why.rows[index].has_moment)
        return;
    leave(screen, true);
    screen->links.marked_line = NO_LINE;
    screen->links.marked_row = index;
    run_quietly(screen, "goto %s", moment_name(screen->scene.why.rows[index].moment).text);
}

/* Returns false if no line of the latest output leads anywhere. */
static bool mark_next_line(Screen *screen) {
    const Scrollback *const scrollback = &screen->scrollback;
    const uint64_t first =
        MAX(screen->output_start, scrollback->count - MIN(scrollback->count, MAX_SCROLLBACK));
    const uint64_t count = scrollback->count - first;
    const uint64_t marked = screen->links.marked_line;
    const uint64_t start = marked >= first && marked != NO_LINE ? marked - first + 1 : 0;
    Reference reference;
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t number = first + (start + i) % count;
        if (!reference_of(screen, number, &reference))
            continue;
        const int width = screen->whole.width;
        screen->links.marked_line = number;
        screen->links.marked_row = 0;
        screen->shows_output =
            scrollback_rows(scrollback, first, width) >= screen->arrangement->rows[PANE_CONSOLE];
        screen->panes[PANE_CONSOLE].y =
            MAX(scrollback_rows(scrollback, number, width) - output_height(screen), 0);
        return true;
    }
    return false;
}

static bool mark_next_why_row(Screen *screen) {
    const WhyRows *const why = &screen->scene.why;
    for (int i = 1; i <= why->count && screen->panes[PANE_WHY].area.height; i++) {
        const int index = (screen->links.marked_row + i) % why->count;
        if (why->rows[index].has_moment) {
            screen->links.marked_row = index;
            screen->links.marked_line = NO_LINE;
            screen->panes[PANE_WHY].follows = true;
            return true;
        }
    }
    return false;
}

void link_mark_next(Screen *screen, int argument) {
    (void)argument;
    if ((screen->arrangement->focus != PANE_WHY && !screen->output_is_of_motion && mark_next_line(screen)) ||
        mark_next_why_row(screen) || mark_next_line(screen))
        text_set(&screen->message, "Enter goes there, and %c marks the next row.", LINK_KEY);
    else
        text_set(&screen->message, "No row of the latest output names a line or a moment.");
}

void link_follow_marked(Screen *screen, int argument) {
    (void)argument;
    if (screen->links.marked_line != NO_LINE)
        link_follow_line(screen, screen->links.marked_line);
    else
        link_follow_why_row(screen, screen->links.marked_row);
}

void link_go_back(Screen *screen, int argument) {
    (void)argument;
    Links *const links = &screen->links;
    forget_outdated_returns(screen);
    if (!links->returns.count) {
        text_set(&screen->message, "There is nowhere to go back to.");
        return;
    }
    const WayBack way = links->returns.items[--links->returns.count];
    if (way.has_travelled)
        run_quietly(screen, "goto %s", destination_name(way.destination).text);
    if (way.ghost != screen->scene.ghost)
        run_quietly(screen, "ghost %d", way.ghost);
    if (way.has_travelled && way.frame_level)
        run_quietly(screen, "frame %d", way.frame_level);
    show_line(screen, way.cursor);
}
