#include "tui/keys.h"

#include <string.h>

enum { TIMELINE_STEPS = 20, LONGEST_SEARCH = 200 };

static void toggle_breakpoint(Screen *screen, int argument) {
    (void)argument;
    source_toggle_breakpoint(screen, screen->cursor_line);
}

static void run_to_cursor(Screen *screen, int argument) {
    (void)argument;
    screen_command(screen, "until %d", screen->cursor_line);
}

static void edit_at_cursor(Screen *screen, int argument) {
    (void)argument;
    screen_command(screen, "edit %d", screen->cursor_line);
}

static void change_pane(Screen *screen, int step) {
    screen->focus = (PaneId)(((int)screen->focus + step + PANE_COUNT) % PANE_COUNT);
    screen->panes[screen->focus].follows = screen->maximised;
}

static void change_ghost(Screen *screen, int step) {
    const int count = screen->scene.game->view.ghost_count;
    screen_command(screen, "ghost %d", (screen->scene.ghost + step + count) % count);
}

static void maximise(Screen *screen, int argument) {
    (void)argument;
    screen->maximised = !screen->maximised;
    screen_follow(screen);
}

static void toggle_heat(Screen *screen, int argument) {
    (void)argument;
    screen->heat = !screen->heat;
    screen->offered_heat = true;
}

static void scroll_line(Screen *screen, int direction) {
    panes[screen->focus]->scroll(screen, &screen->panes[screen->focus], step_x(direction), step_y(direction));
}

static void scroll_page(Screen *screen, int pages) {
    panes[screen->focus]->scroll(screen, &screen->panes[screen->focus], 0,
                                 pages * MAX(pane_body(screen, screen->focus).height - 1, 1));
}

static void travel(Screen *screen, int direction) {
    const int furthest = screen->console->session->timeline->furthest.tick;
    const int stride = MAX(furthest / TIMELINE_STEPS, 210 * screen->scene.game->setup.slowdown);
    screen_travel(screen, screen->scene.game->status.tick + direction * stride);
}

static void travel_to_furthest(Screen *screen, int argument) {
    (void)argument;
    screen_travel(screen, NEVER);
}

static void consider(Moment *best, Moment candidate, Moment now, int direction) {
    if (direction > 0 ? is_before(now, candidate) && is_before(candidate, *best)
                      : is_before(candidate, now) && is_before(*best, candidate))
        *best = candidate;
}

static void travel_to_landmark(Screen *screen, int direction) {
    const Console *const console = screen->console;
    const Timeline *const timeline = console->session->timeline;
    const Moment now = session_now(console->session);
    Moment best = direction > 0 ? timeline->furthest : console->session->start;
    for (size_t i = 0; i < timeline->landmarks.count; i++)
        consider(&best, (Moment){timeline->landmarks.items[i].tick, NO_GHOST, 0}, now, direction);
    for (size_t i = 0; i < console->marks.count; i++)
        consider(&best, console->marks.items[i].moment, now, direction);
    screen_command(screen, "goto %s", moment_name(best).text);
}

static void change_mode(Screen *screen, int mode) {
    screen->mode = (Mode)mode;
    if (mode == MODE_SEARCH)
        text_clear(&screen->search);
}

/* Two columns where they fit, so that one screen holds them all. */
static void show_help(Screen *screen, int argument) {
    (void)argument;
    size_t count = 0;
    while (keys[count].name)
        count++;
    const size_t rows = screen->whole.width >= 80 ? (count + 1) / 2 : count;
    Text text = {0};
    for (size_t i = 0; i < rows; i++) {
        text_printf(&text, "%-6s %-*s", keys[i].name, i + rows < count ? 32 : 0, keys[i].help);
        if (i + rows < count)
            text_printf(&text, "%-6s %s", keys[i + rows].name, keys[i + rows].help);
        text_add(&text, "\n");
    }
    screen_begin_command(screen, NULL);
    scrollback_add(&screen->scrollback, STYLE_PLAIN, text_string(&text));
    screen_end_command(screen, false);
    text_free(&text);
}

const Key keys[] = {
    {'s', "s", "step", NULL, 0, "step"},
    {'n', "n", "next", NULL, 0, "next"},
    {'f', "f", "finish", NULL, 0, "finish"},
    {'m', "m", "move", NULL, 0, "move"},
    {'c', "c", "continue", NULL, 0, "continue"},
    {'S', "S", "reverse-step", NULL, 0, "reverse-step"},
    {'N', "N", "reverse-next", NULL, 0, "reverse-next"},
    {'F', "F", "reverse-finish", NULL, 0, "reverse-finish"},
    {'M', "M", "reverse-move", NULL, 0, "reverse-move"},
    {'C', "C", "reverse-continue", NULL, 0, "reverse-continue"},
    {'u', "u", NULL, run_to_cursor, 0, "run to the cursor's line"},
    {'a', "a", "animate", NULL, 0, "animate"},
    {'w', "w", "why", NULL, 0, "why did it move so?"},
    {' ', "Space", NULL, toggle_breakpoint, 0, "toggle a breakpoint"},
    {'g', "g", NULL, change_ghost, 1, "next ghost"},
    {'G', "G", NULL, change_ghost, -1, "previous ghost"},
    {'<', "<", NULL, travel, -1, "back along the timeline"},
    {'>', ">", NULL, travel, 1, "on along the timeline"},
    {',', ",", NULL, travel_to_landmark, -1, "back to a death, pill or mark"},
    {'.', ".", NULL, travel_to_landmark, 1, "on to a death, pill or mark"},
    {PRESS_HOME, "Home", "goto start", NULL, 0, "to the start"},
    {PRESS_END, "End", NULL, travel_to_furthest, 0, "to the furthest moment played"},
    {'\t', "Tab", NULL, change_pane, 1, "next pane"},
    {PRESS_BACK_TAB, "S-Tab", NULL, change_pane, -1, "previous pane"},
    {'z', "z", NULL, maximise, 0, "give this pane the whole screen"},
    {PRESS_UP, "Up", NULL, scroll_line, UP, "scroll up; so do the other arrows"},
    {PRESS_PAGE_UP, "PgUp", NULL, scroll_page, -1, "scroll back a page"},
    {PRESS_PAGE_DOWN, "PgDn", NULL, scroll_page, 1, "scroll on a page"},
    {'-', "-", NULL, maze_zoom, 1, "zoom the maze out"},
    {'+', "+", NULL, maze_zoom, -1, "zoom it in"},
    {'h', "h", NULL, toggle_heat, 0, "toggle the heat gutter"},
    {'/', "/", NULL, change_mode, MODE_SEARCH, "search the source"},
    {']', "]", NULL, source_find, 1, "next match"},
    {'[', "[", NULL, source_find, -1, "previous match"},
    {'e', "e", NULL, edit_at_cursor, 0, "edit at the cursor's line"},
    {'R', "R", "reload", NULL, 0, "reload"},
    {'?', "?", NULL, show_help, 0, "list these keys"},
    {':', ":", NULL, change_mode, MODE_PROMPT, "back to the prompt; so does q"},
    {0},
};

void keys_press(Screen *screen, int key) {
    if (key > PRESS_UP && key <= PRESS_LEFT)
        scroll_line(screen, key - PRESS_UP);
    for (const Key *row = keys; row->name; row++) {
        if (row->key != (key == 'q' ? ':' : key))
            continue;
        if (row->command)
            screen_command(screen, "%s", row->command);
        else
            row->act(screen, row->argument);
    }
}

void search_press(Screen *screen, int key) {
    Text *const search = &screen->search;
    if (key == '\r' || key == '\n' || key == PRESS_ESCAPE) {
        screen->mode = MODE_KEYS;
        if (key == PRESS_ESCAPE)
            text_clear(search);
        else if (search->length)
            source_find(screen, 1);
    } else if ((key == '\x7f' || key == '\b') && search->length) {
        while (--search->length && ((unsigned char)search->bytes[search->length] & 0xc0) == 0x80)
            continue;
        search->bytes[search->length] = '\0';
    } else if (key >= ' ' && key < 256 && key != '\x7f' && search->length < LONGEST_SEARCH) {
        text_append(search, &(char){(char)key}, 1);
    }
}
