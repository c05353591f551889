#include "tui/keys.h"

#include "command/marks.h"
#include "console/arrangement.h"
#include "debug/marks.h"
#include "tui/commands.h"
#include "tui/layout.h"
#include "tui/links.h"
#include "tui/pane_maze.h"
#include "tui/pane_source.h"
#include "tui/timeline.h"

enum { TIMELINE_STEPS = 20, MAX_SEARCH_BYTES = 200 };

static void toggle_breakpoint(Screen *screen, int argument) {
    (void)argument;
    source_toggle_breakpoint(screen, screen->cursor.line);
}

static void run_to_cursor(Screen *screen, int argument) {
    (void)argument;
    source_command(screen, "until", screen->cursor.line);
}

static void edit_at_cursor(Screen *screen, int argument) {
    (void)argument;
    source_command(screen, "edit", screen->cursor.line);
}

static void change_pane(Screen *screen, int step) {
    screen->arrangement->focus = next_open_pane(screen->arrangement, step);
    screen->panes[screen->arrangement->focus].follows = screen->maximised;
}

static void close_pane(Screen *screen, int argument) {
    (void)argument;
    screen_command(screen, "tui close %s", pane_name(screen->arrangement->focus, 0));
}

/* Explains the move that the registers' pane shows. */
static void explain_move(Screen *screen, int argument) {
    (void)argument;
    screen_command(screen, "%s", screen->scene.running ? "why next" : "why");
}

/* An answer that is showing follows the ghost from junction to junction, as the Why pane does. */
static void go_to_choice(Screen *screen, int direction) {
    const bool was_explained = screen->is_answer && !screen->panes[PANE_WHY].area.height;
    screen_command(screen, "%s", direction > 0 ? "choice" : "reverse-choice");
    if (was_explained && screen->scene.running && !screen->scene.steps_done)
        explain_move(screen, 0);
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
    screen->heat_was_set = true;
}

static void toggle_expansion(Screen *screen, int argument) {
    (void)argument;
    if (screen->arrangement->focus == PANE_VARIABLES) {
        screen->opened_arrays = set_size(&screen->opened_arrays) ? (Set){{0}} : set_range(0, CELL_COUNT - 1);
        return;
    }
    screen->expands = !screen->expands;
    screen->panes[PANE_SOURCE].follows = true;
}

static void travel(Screen *screen, int direction) {
    const int furthest = session_furthest(screen->console->session).tick;
    const int distance = MAX(furthest / TIMELINE_STEPS, 210 * screen->scene.game->setup.slowdown);
    screen_travel(screen, screen->scene.game->status.tick + direction * distance);
}

static void travel_to_furthest(Screen *screen, int argument) {
    (void)argument;
    screen_travel(screen, NEVER);
}

static void travel_to_landmark(Screen *screen, int direction) {
    screen_command(screen, "goto %s",
                   destination_name(session_nearest_landmark(screen->console->session, direction < 0)).text);
}

static void change_mode(Screen *screen, int mode) {
    screen->mode = (Mode)mode;
    if (mode == MODE_SEARCH)
        text_clear(&screen->search);
}

/* Uses two columns if they fit, so that all the keys show at once. */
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
    {"s", 's', 0, NULL, "step", "step"},
    {"n", 'n', 0, NULL, "next", "next"},
    {"f", 'f', 0, NULL, "finish", "finish"},
    {"m", 'm', 0, NULL, "move", "move"},
    {"c", 'c', 0, NULL, "continue", "continue"},
    {"j", 'j', 1, go_to_choice, NULL, "choice: to the next junction"},
    {"S", 'S', 0, NULL, "reverse-step", "reverse-step"},
    {"N", 'N', 0, NULL, "reverse-next", "reverse-next"},
    {"F", 'F', 0, NULL, "reverse-finish", "reverse-finish"},
    {"M", 'M', 0, NULL, "reverse-move", "reverse-move"},
    {"C", 'C', 0, NULL, "reverse-continue", "reverse-continue"},
    {"J", 'J', -1, go_to_choice, NULL, "reverse-choice"},
    {"u", 'u', 0, run_to_cursor, NULL, "run to the cursor's line"},
    {"a", 'a', 0, NULL, "animate", "animate"},
    {"w", 'w', 0, explain_move, NULL, "why does it move so?"},
    {"r", LINK_KEY, 0, link_mark_next, NULL, "mark a row of the answer"},
    {"Enter", '\r', 0, link_follow_marked, NULL, "go where that row leads"},
    {"Bksp", '\x7f', 0, link_go_back, NULL, "come back from there"},
    {"W", 'W', 0, NULL, "whatif", "toggle whatif"},
    {"Space", ' ', 0, toggle_breakpoint, NULL, "toggle a breakpoint"},
    {"g", 'g', 1, change_ghost, NULL, "next ghost"},
    {"G", 'G', -1, change_ghost, NULL, "previous ghost"},
    {"<", '<', -1, travel, NULL, "back along the timeline"},
    {">", '>', 1, travel, NULL, "on along the timeline"},
    {",", ',', -1, travel_to_landmark, NULL, "back to a death, pill or mark"},
    {".", '.', 1, travel_to_landmark, NULL, "on to a death, pill or mark"},
    {"Home", PRESS_HOME, 0, NULL, "goto start", "to the start"},
    {"End", PRESS_END, 0, travel_to_furthest, NULL, "to the furthest moment played"},
    {"Tab", '\t', 1, change_pane, NULL, "next pane"},
    {"S-Tab", PRESS_BACK_TAB, -1, change_pane, NULL, "previous pane"},
    {"z", 'z', 0, maximise, NULL, "give this pane the whole screen"},
    {"X", 'X', 0, close_pane, NULL, "close this pane"},
    {"L", 'L', 0, NULL, "layout next", "next layout"},
    {"Up", PRESS_UP, 0, NULL, NULL, "scroll up; so do the other arrows"},
    {"PgUp", PRESS_PAGE_UP, 0, NULL, NULL, "scroll a page; so does PgDn"},
    {"-", '-', 1, maze_zoom, NULL, "zoom the maze out"},
    {"+", '+', -1, maze_zoom, NULL, "zoom it in"},
    {"=", '=', 0, maze_zoom, NULL, "zoom it to fit"},
    {"h", 'h', 0, toggle_heat, NULL, "toggle the heat gutter"},
    {"x", 'x', 0, toggle_expansion, NULL, "open the line, or the arrays"},
    {"o", 'o', 1, source_next_file, NULL, "show the program's next file"},
    {"/", '/', MODE_SEARCH, change_mode, NULL, "search the source"},
    {"]", ']', 1, source_find, NULL, "next match"},
    {"[", '[', -1, source_find, NULL, "previous match"},
    {"e", 'e', 0, edit_at_cursor, NULL, "edit at the cursor's line"},
    {"R", 'R', 0, NULL, "reload", "reload"},
    {"?", '?', 0, show_help, NULL, "list these keys"},
    {":", ':', MODE_PROMPT, change_mode, NULL, "back to the prompt; so does q"},
    {0},
};

void scroll_focus(Screen *screen, int key) {
    PaneState *const pane = &screen->panes[screen->arrangement->focus];
    const int page = MAX(pane_body(screen, screen->arrangement->focus).height - 1, 1);
    if (is_arrow(key))
        pane->type->scroll(screen, pane, step_x(key - PRESS_UP), step_y(key - PRESS_UP));
    else
        pane->type->scroll(screen, pane, 0, key == PRESS_PAGE_UP ? -page : page);
}

void keys_press(Screen *screen, int key) {
    screen->consumed_q = key == 'q';
    if (is_scroll_key(key)) {
        scroll_focus(screen, key);
        return;
    }
    if (key == 'q')
        key = ':';
    if (key == '\b')
        key = '\x7f';
    for (const Key *row = keys; row->name; row++) {
        if (row->key != key)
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
        /* Deletes a whole UTF-8 character. */
        while (--search->length && ((unsigned char)search->bytes[search->length] & 0xc0) == 0x80)
            continue;
        search->bytes[search->length] = '\0';
    } else if (key >= ' ' && key < 256 && key != '\x7f' && search->length < MAX_SEARCH_BYTES) {
        text_append(search, &(char){(char)key}, 1);
    }
}
