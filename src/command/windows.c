/* The commands that arrange the screen, which are gdb's. */
#include "command/handlers.h"

#include <ctype.h>
#include <string.h>

#include "console/arguments.h"
#include "console/output.h"

enum { TALLEST = 1000 };

/* As in gdb, arranging the screen brings it up. */
static bool want_screen(Console *console) {
    console->arrangement.wants_screen = console->arrangement.can_have_screen;
    return console->arrangement.wants_screen ||
           reject(console, "The screen needs a terminal that can show it, and cannot be used with --batch.");
}

/* As in gdb, any start of the name will do. */
static bool take_abbreviation(const char **cursor, const char *name) {
    size_t length = 0;
    while (isalpha((unsigned char)(*cursor)[length]))
        length++;
    if (!length || strncasecmp(*cursor, name, length) != 0)
        return false;
    *cursor = skip_spaces(*cursor + length);
    return true;
}

static bool take_pane(Console *console, const char **cursor, PaneId *pane) {
    for (int spelling = 0; spelling < 2; spelling++)
        for (*pane = 0; *pane < PANE_COUNT; ++*pane)
            if (take_abbreviation(cursor, pane_name(*pane, spelling)))
                return true;
    return reject(console, "The panes are:" PANE_WORDS ".");
}

/* 1 for `next`, -1 for `previous`, or 0 for neither. */
static int take_step(const char **cursor) {
    if (take_abbreviation(cursor, "next"))
        return 1;
    return take_abbreviation(cursor, "previous") ? -1 : 0;
}

static void keep_focus_open(Arrangement *arrangement) {
    if (arrangement->closed[arrangement->focus])
        arrangement->focus = arrangement->closed[PANE_SOURCE] ? next_open_pane(arrangement, 1) : PANE_SOURCE;
}

bool run_layout(Console *console, const Command *command, const char *arguments) {
    Arrangement *const arrangement = &console->arrangement;
    const int count = LAYOUT_COUNT;
    const int step = take_step(&arguments);
    int layout = step ? (arrangement->layout + step + count) % count : 0;
    while (!step && layout < count && !take_abbreviation(&arguments, layout_names[layout]))
        layout++;
    if (layout == count || *arguments)
        return reject_usage(console, command);
    if (!want_screen(console))
        return false;
    choose_layout(arrangement, layout);
    keep_focus_open(arrangement);
    return true;
}

bool run_focus(Console *console, const Command *command, const char *arguments) {
    Arrangement *const arrangement = &console->arrangement;
    if (!*arguments)
        return reject_usage(console, command);
    const int step = take_step(&arguments);
    PaneId pane = next_open_pane(arrangement, step);
    if (!step && !take_pane(console, &arguments, &pane))
        return false;
    if (!at_end(console, arguments) || !want_screen(console))
        return false;
    arrangement->focus = pane;
    arrangement->closed[pane] = false;
    arrangement->is_asked_for[pane] = true;
    arrangement->scrolls_at_prompt = true;
    say(console, "Focus set to %s window.\n", pane_name(pane, 0));
    return true;
}

static bool set_closed(Console *console, PaneId pane, bool closed) {
    if (closed && pane == PANE_CONSOLE)
        return reject(console, "The console cannot be closed.");
    if (!want_screen(console))
        return false;
    console->arrangement.closed[pane] = closed;
    console->arrangement.is_asked_for[pane] = !closed;
    keep_focus_open(&console->arrangement);
    return true;
}

bool run_winheight(Console *console, const Command *command, const char *arguments) {
    Arrangement *const arrangement = &console->arrangement;
    PaneId pane = PANE_SOURCE;
    int rows = 0;
    if (!*arguments)
        return reject_usage(console, command);
    if (!take_pane(console, &arguments, &pane))
        return false;
    const bool relative = *arguments == '+' || *arguments == '-';
    if (!read_number(console, arguments, "The height", -TALLEST, TALLEST, &rows))
        return false;
    const int height = relative ? MAX(arrangement->rows[pane] + rows, 2) : rows;
    if (!set_closed(console, pane, height <= 0))
        return false;
    arrangement->wanted_rows[pane] = arrangement->rows[pane] = height <= 0 ? 0 : MAX(MIN(height, TALLEST), 2);
    return true;
}

bool run_tui(Console *console, const Command *command, const char *arguments) {
    PaneId pane = PANE_SOURCE;
    if (take_abbreviation(&arguments, "enable"))
        return at_end(console, arguments) && want_screen(console);
    if (take_abbreviation(&arguments, "disable")) {
        if (!*arguments)
            console->arrangement.wants_screen = false;
        return at_end(console, arguments);
    }
    if (take_abbreviation(&arguments, "layout"))
        return run_layout(console, command, arguments);
    if (take_abbreviation(&arguments, "focus"))
        return run_focus(console, command, arguments);
    const bool closes = take_abbreviation(&arguments, "close");
    if (!closes && !take_abbreviation(&arguments, "open"))
        return reject_usage(console, command);
    if (!take_pane(console, &arguments, &pane) || !at_end(console, arguments))
        return false;
    return set_closed(console, pane, closes);
}

bool info_windows(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Arrangement *const arrangement = &console->arrangement;
    Text text = {0};
    text_add(&text, console->front.has_screen ? "Name    Lines\n" : "The screen is not in use.\n");
    for (PaneId pane = 0; pane < PANE_COUNT && console->front.has_screen; pane++)
        if (arrangement->closed[pane])
            text_printf(&text, "%-7s closed\n", pane_name(pane, 0));
        else
            text_printf(&text, "%-7s %5d%s\n", pane_name(pane, 0), arrangement->rows[pane],
                        pane == arrangement->focus ? " (has focus)" : "");
    return say_text(console, &text);
}
