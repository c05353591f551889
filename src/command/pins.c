/* The commands `pin` and `unpin`. */
#include "command/handlers.h"

#include <ctype.h>
#include <string.h>

#include "console/output.h"
#include "console/wording.h"

static void format_pin(Text *out, const Session *session, const Pin *pin) {
    text_printf(out, "Pin %s (%s, %s): ", pin->name, pin->texts[0], pin->texts[1]);
    format_pin_place(out, session, pin);
    text_add(out, "\n");
}

bool info_pins(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Pins *const pins = session_pins(console->session);
    Text text = {0};
    for (size_t i = 0; i < pins->count; i++)
        format_pin(&text, console->session, &pins->items[i]);
    text_add(&text, pins->count ? "" : "No pins.\n");
    return say_text(console, &text);
}

/* The first comma that is outside brackets, or the end of the text. */
static const char *find_comma(const char *text) {
    for (int depth = 0; *text && (*text != ',' || depth > 0); text++)
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    return text;
}

bool run_pin(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return info_pins(console, command, arguments);
    size_t length = 0;
    while (isalnum((unsigned char)arguments[length]) || arguments[length] == '_')
        length++;
    const char *const first = skip_spaces(arguments + length);
    const char *const comma = find_comma(first);
    if (!isalpha((unsigned char)*arguments) || first == arguments + length || !*comma)
        return reject(console,
                      "Give a name that begins with a letter, and two expressions: pin target %%x, %%y");
    char *const name = xstrndup(arguments, length);
    char *const x = xstrndup(first, (size_t)(comma - first));
    const Pin *const pin =
        session_set_pin(console->session, name, (const char *[]){x, skip_spaces(comma + 1)}, &console->error);
    Text text = {0};
    if (pin)
        format_pin(&text, console->session, pin);
    free(name);
    free(x);
    return say_text(console, &text) && pin;
}

/* The first pass checks every name, and only the second removes pins. */
bool run_unpin(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    while (!*arguments && session_pins(session)->count)
        session_remove_pin(session, session_pins(session)->items);
    bool known = true;
    for (int removing = 0; removing <= 1 && known; removing++)
        for (const char *cursor = arguments; *cursor && known;) {
            char *const name = xstrndup(cursor, strcspn(cursor, " \t"));
            const Pin *const pin = session_find_pin(session, name);
            known = pin || removing || reject(console, "There is no pin '%s'.", name);
            if (pin && removing)
                session_remove_pin(session, pin);
            cursor = skip_spaces(cursor + strlen(name));
            free(name);
        }
    return known;
}
