/* The commands for values that are shown after every motion. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/displays.h"
#include "console/output.h"

bool run_display(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    if (!take_format(console, &arguments, &format))
        return false;
    if (!*arguments)
        return info_display(console, command, arguments);
    const Display *const display = session_add_display(console->session, arguments, format, &console->error);
    if (display)
        show_display(console, display, TONE_RESULT);
    return display;
}

bool info_display(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Displays *const displays = session_displays(console->session);
    Text text = {0};
    for (size_t i = 0; i < displays->list.count; i++) {
        const Display *const display = &displays->list.items[i];
        if (!format_display(&text, console, display))
            text_printf(&text, "%d: %s (not in this program)", display->number, display->text);
        text_add(&text, "\n");
    }
    text_add(&text, displays->list.count ? "" : "No displays.\n");
    return say_text(console, &text);
}

static bool has_display_in(const Displays *displays, int first, int last) {
    for (size_t i = 0; i < displays->list.count; i++)
        if (displays->list.items[i].number >= first && displays->list.items[i].number <= last)
            return true;
    return false;
}

/* Every number is checked before any display is removed. */
bool run_undisplay(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int first = 1;
    int last = INT32_MAX;
    for (const char *cursor = arguments; *cursor;) {
        if (!take_range(console, &cursor, &first, &last))
            return false;
        if (!has_display_in(session_displays(console->session), first, last))
            return reject(console, "No display number %d.", first);
    }
    if (!*arguments)
        session_remove_displays(console->session, first, last);
    while (*arguments && take_range(console, &arguments, &first, &last))
        session_remove_displays(console->session, first, last);
    return true;
}
