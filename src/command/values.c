#include "command/values.h"

#include "command/arguments.h"
#include "command/output.h"
#include "command/wording.h"
#include "debug/values.h"

enum { BYTES_A_ROW = 8 };

bool run_print(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    Shown value;
    if (!take_format(console, &arguments, &format, NULL))
        return false;
    if (!*arguments && !session_kept_values(console->session)->printed.count)
        return reject_usage(console, command);
    arguments = *arguments ? arguments : "$";
    if (!session_evaluate(console->session, &arguments, &value, &console->error) ||
        !at_end(console, arguments))
        return false;
    Text text = {0};
    text_printf(&text, "$%zu = ", session_keep_printed(console->session, value.number));
    format_shown(&text, &value, format);
    text_add(&text, "\n");
    return say_text(console, &text);
}

bool run_printf(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    return session_printf(console->session, arguments, &text, &console->error) && say_text(console, &text);
}

bool run_echo(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    for (; *arguments; arguments++) {
        const bool escaped = *arguments == '\\' && arguments[1];
        arguments += escaped;
        text_append(&text, escaped && *arguments == 'n' ? "\n" : arguments, 1);
    }
    return say_text(console, &text);
}

bool run_examine(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    int count = 1;
    int address = 0;
    if (!take_format(console, &arguments, &format, &count))
        return false;
    if (!*arguments)
        return reject_usage(console, command);
    if (!take_number(console, &arguments, "The address", 0, 255, &address) || !at_end(console, arguments))
        return false;
    const uint8_t *const memory = session_cpu(console->session)->cells + CELL_MEMORY;
    const int end = MIN(address + count, 256);
    Text text = {0};
    for (int row = address; row < end; row += BYTES_A_ROW) {
        text_printf(&text, "[%d]:", row);
        for (int i = row; i < MIN(row + BYTES_A_ROW, end); i++) {
            text_add(&text, "\t");
            if (format == 'x')
                text_printf(&text, "0x%02x", memory[i]);
            else
                format_value_as(&text, memory[i], format);
        }
        text_add(&text, "\n");
    }
    return say_text(console, &text);
}

bool run_assert(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Assertion assertion;
    if (!session_assert(console->session, arguments, &assertion, &console->error))
        return false;
    if (assertion.holds)
        return true;
    text_set(&console->error, "Assertion failed at %s: %s", moment_name(session_now(console->session)).text,
             arguments);
    format_sides(&console->error, assertion);
    return false;
}
