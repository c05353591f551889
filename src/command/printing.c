/* The commands that show values. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "command/commands.h"
#include "debug/explain.h"
#include "debug/origin.h"

enum { BYTES_A_ROW = 8 };

void format_value_as(Text *out, int64_t value, char format) {
    const uint64_t bits = (uint64_t)value;
    if (format == 't') {
        for (int bit = 63 - __builtin_clzll(bits | 1); bit >= 0; bit--)
            text_add(out, bits >> bit & 1 ? "1" : "0");
    } else if (format == 'x') {
        text_printf(out, "0x%" PRIx64, bits);
    } else if (format == 'o') {
        text_printf(out, "%#" PRIo64, bits);
    } else if (format == 'u') {
        text_printf(out, "%" PRIu64, bits);
    } else if (format == 'D' && bits < DIRECTION_COUNT) {
        text_add(out, direction_names[bits]);
    } else {
        text_printf(out, "%" PRId64, value);
    }
    if (format == 'c' && value >= ' ' && value <= '~')
        text_printf(out, " '%c'", (char)value);
}

bool run_print(Console *console, const Command *command, const char *arguments) {
    char format = 0;
    int64_t value = 0;
    if (!take_format(console, &arguments, &format, NULL))
        return false;
    if (!*arguments && !console->variables.printed.count)
        return reject_usage(console, command);
    arguments = *arguments ? arguments : "$";
    if (!take_value(console, &arguments, &value) || !at_end(console, arguments))
        return false;
    PUSH(console->variables.printed, value);
    Text text = {0};
    text_printf(&text, "$%zu = ", console->variables.printed.count);
    format_value_as(&text, value, format);
    text_add(&text, "\n");
    return say_text(console, &text);
}

bool run_printf(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Format *const format = format_parse(arguments, console_scope(console), &console->error);
    if (!format)
        return false;
    Evaluation evaluation = evaluation_of(session_game(console->session), console->session->selected);
    Text text = {0};
    format_print(format, &evaluation, &text);
    format_free(format);
    return say_text(console, &text) && (!evaluation.error || reject(console, "%s", evaluation.error));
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
    const uint8_t *const memory =
        session_game(console->session)->ghosts[console->session->selected].cpu.cells + CELL_MEMORY;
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

/* The two sides of a failed comparison say more than the 0 that it gave. */
bool run_assert(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Expr *const expr = expr_parse_all(arguments, console_scope(console), &console->error);
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_of(session_game(console->session), console->session->selected);
    const bool holds = expr_value(expr, &evaluation) && !evaluation.error;
    if (evaluation.error)
        text_set(&console->error, "%s", evaluation.error);
    else if (!holds)
        text_set(&console->error, "Assertion failed at %s: %s",
                 moment_name(session_now(console->session)).text, arguments);
    if (!holds && !evaluation.error && expr->kind >= NODE_EQUAL && expr->kind <= NODE_AT_LEAST)
        text_printf(&console->error, " (the sides are %" PRId64 " and %" PRId64 ")",
                    expr_value(expr->parts[0], &evaluation), expr_value(expr->parts[1], &evaluation));
    expr_free(expr);
    return holds;
}

bool run_why(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Text text = {0};
    return explain_move(&text, console->session, &console->error) && say_text(console, &text);
}

bool run_origin(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Expr *const expr = expr_parse_all(arguments, console_scope(console), &console->error);
    Text text = {0};
    const bool explained = expr && explain_origin(&text, console->session, expr, &console->error);
    expr_free(expr);
    return say_text(console, &text) && explained;
}
