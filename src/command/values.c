/* The commands that show and test values. */
#include "command/handlers.h"

#include <inttypes.h>
#include <string.h>

#include "base/escapes.h"
#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/values.h"

enum { VALUES_SHOWN = 10 };

static bool read_value(Console *console, const char *arguments, ShownValue *value, char *format) {
    if (!take_format(console, &arguments, format))
        return false;
    if (*format == 'i')
        return reject(console, "Instructions are shown by 'x/i' and 'display/i'.");
    return session_evaluate_all(console->session, *arguments ? arguments : "$", value, &console->error);
}

bool run_print(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    ShownValue value;
    if (!*arguments && !session_kept_values(console->session)->printed.count)
        return reject_usage(console, command);
    if (!read_value(console, arguments, &value, &format))
        return false;
    Text text = {0};
    text_printf(&text, "$%zu = ", session_keep_printed(console->session, &value));
    format_shown(&text, &value, format);
    text_add(&text, "\n");
    return say_text(console, &text);
}

bool run_output(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    ShownValue value;
    Text text = {0};
    if (!*arguments)
        return reject_usage(console, command);
    if (!read_value(console, arguments, &value, &format))
        return false;
    format_shown(&text, &value, format);
    return say_text(console, &text);
}

static void format_storage(Text *out, const ShownValue *value) {
    text_add(out, value->cell < CELL_MEMORY ? "It is the register " : "It is in memory at ");
    format_operand(out, cell_operand(value->cell));
    if (value->length > 1)
        text_printf(out, " to [%d]", value->cell - CELL_MEMORY + value->length - 1);
    text_add(out, ".\n");
}

/* The variant is `ptype`, which also says where the value is stored. */
bool run_whatis(Console *console, const Command *command, const char *arguments) {
    const Symbol *const symbol = scope_symbol(session_scope(console->session), arguments);
    ShownValue value;
    Text text = {0};
    if (!session_inspect(console->session, *arguments ? arguments : "$", &value, &console->error))
        return false;
    if (symbol && symbol->is_label)
        text_add(&text, "type = label\n");
    else if (value.length)
        text_printf(&text, "type = unsigned char [%d]\n", value.length);
    else
        text_printf(&text, "type = %s\n", value.cell == NO_CELL ? "long" : "unsigned char");
    if (command->variant && value.cell != NO_CELL)
        format_storage(&text, &value);
    return say_text(console, &text);
}

bool show_values(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const KeptValues *const kept = session_kept_values(console->session);
    size_t first = kept->printed.count - MIN(kept->printed.count, VALUES_SHOWN);
    int middle = 0;
    if (strcmp(arguments, "+") == 0)
        first = console->next_value;
    else if (*arguments && !read_number(console, arguments, "The number", 1, INT32_MAX, &middle))
        return false;
    if (middle)
        first = (size_t)MAX(middle - 1 - VALUES_SHOWN / 2, 0);
    Text text = {0};
    for (console->next_value = first; console->next_value < MIN(first + VALUES_SHOWN, kept->printed.count);) {
        const PrintedValue *const value = &kept->printed.items[console->next_value++];
        text_printf(&text, "$%zu = ", console->next_value);
        if (value->length)
            format_cells(&text, value->cells, value->length, 'd');
        else
            format_value_as(&text, value->number, 'd');
        text_add(&text, "\n");
    }
    text_add(&text, text.length ? "" : "No values.\n");
    return say_text(console, &text);
}

bool show_convenience(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const KeptValues *const kept = session_kept_values(console->session);
    Text text = {0};
    if (!at_end(console, arguments))
        return false;
    for (size_t i = kept->named.count; i-- > 0;)
        if (kept->named.items[i].is_set)
            text_printf(&text, "$%s = %" PRId64 "\n", kept->named.items[i].name, kept->named.items[i].value);
    text_add(&text, text.length ? "" : "No convenience variables; 'set $name = EXPR' makes one.\n");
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
    text_add_unescaped(&text, arguments);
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
