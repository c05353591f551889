#include "command/displays.h"

#include "command/arguments.h"
#include "command/output.h"
#include "command/wording.h"

/* Returns false, adding nothing, if the selected program lacks a name in it. */
static bool format_display(Text *out, const Console *console, const Display *display) {
    const DisplayValue value = session_display_value(console->session, display);
    if (!value.known)
        return false;
    format_display_name(out, display);
    text_add(out, " = ");
    format_display_value(out, display, value);
    return true;
}

static void show_display(Console *console, const Display *display, Tone tone) {
    Text text = {0};
    if (format_display(&text, console, display))
        console_print(console, tone, "%s\n", text.bytes);
    text_free(&text);
}

void show_displays(Console *console) {
    const Displays *const displays = session_displays(console->session);
    for (size_t i = 0; i < displays->list.count; i++)
        show_display(console, &displays->list.items[i], TONE_ECHO);
}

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

/* Every number is checked before any display goes. */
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
