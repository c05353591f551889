#include "console/displays.h"

#include "console/output.h"
#include "console/wording.h"

bool format_display(Text *out, const Console *console, const Display *display) {
    const DisplayValue value = session_display_value(console->session, display);
    if (!value.known)
        return false;
    format_display_name(out, display);
    text_add(out, " = ");
    format_display_value(out, display, value);
    return true;
}

void show_display(Console *console, const Display *display, Tone tone) {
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
