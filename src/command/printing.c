/* The commands that show values. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "command/commands.h"
#include "debug/explain.h"
#include "debug/origin.h"

enum { MAX_DISPLAYS = 100, BYTES_A_ROW = 8 };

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

/* Reads /NF. `count` is null where there can be no N. */
static bool take_format(Console *console, const char **cursor, char *format, int *count) {
    *format = 'd';
    if (**cursor != '/')
        return true;
    const char *next = *cursor + 1;
    if (count && isdigit((unsigned char)*next)) {
        char *end = NULL;
        const long number = strtol(next, &end, 10);
        *count = (int)MIN(number, 256);
        next = end;
    }
    for (; isalnum((unsigned char)*next); next++) {
        if (!strchr(count ? "duxotcDb" : "duxotcD", *next))
            return reject(console, "The formats are d, u, x, o, t (binary), c and D (a direction), not '%c'.",
                          *next);
        if (*next != 'b')
            *format = *next;
    }
    *cursor = skip_spaces(next);
    return true;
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

/* A display is compiled each time, because the selected ghost may run another program. */
bool format_display(Text *out, const Console *console, const Display *display, bool *changed) {
    const Session *const session = console->session;
    Text ignored = {0};
    Expr *const expr = expr_parse_all(display->text, (Scope){session_program(session), NULL}, &ignored);
    text_free(&ignored);
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_of(session_game(session), session->selected);
    const int64_t value = expr_value(expr, &evaluation);
    Evaluation before = {evaluation.game, evaluation.ghost, session->previous[session->selected], NULL, NULL};
    if (changed)
        *changed = expr_value(expr, &before) != value;
    expr_free(expr);
    text_printf(out, "%d: ", display->number);
    if (display->format != 'd')
        text_printf(out, "/%c ", display->format);
    text_printf(out, "%s = ", display->text);
    if (evaluation.error)
        text_printf(out, "<%s>", evaluation.error);
    else
        format_value_as(out, value, display->format);
    return true;
}

static void show_display(Console *console, const Display *display, Tone tone) {
    Text text = {0};
    if (format_display(&text, console, display, NULL))
        console_print(console, tone, "%s\n", text.bytes);
    text_free(&text);
}

void show_displays(Console *console) {
    for (size_t i = 0; i < console->displays.count; i++)
        show_display(console, &console->displays.items[i], TONE_ECHO);
}

/* Any ghost's program will do, so that a display can be set before its ghost is selected. */
bool is_displayable(const Console *console, const char *text, Text *error) {
    const Match *const match = console->session->match;
    for (int i = 0; i <= match->setup.program_count; i++) {
        const Program *const program =
            i < match->setup.program_count ? match->programs[i] : session_program(console->session);
        Expr *const expr = expr_parse_all(text, (Scope){program, NULL}, error);
        const bool valid = expr;
        expr_free(expr);
        if (valid)
            return true;
    }
    return false;
}

bool run_display(Console *console, const Command *command, const char *arguments) {
    Display display = {0};
    if (!take_format(console, &arguments, &display.format, NULL))
        return false;
    if (!*arguments)
        return info_display(console, command, arguments);
    if (!is_displayable(console, arguments, &console->error))
        return false;
    text_clear(&console->error);
    if (console->displays.count == MAX_DISPLAYS)
        return reject(console, "There may be at most %d displays.", MAX_DISPLAYS);
    display.number = ++console->last_display;
    display.text = xstrdup(arguments);
    PUSH(console->displays, display);
    show_display(console, &display, TONE_RESULT);
    return true;
}

bool info_display(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Text text = {0};
    for (size_t i = 0; i < console->displays.count; i++) {
        const Display *const display = &console->displays.items[i];
        if (!format_display(&text, console, display, NULL))
            text_printf(&text, "%d: %s (not in this program)", display->number, display->text);
        text_add(&text, "\n");
    }
    text_add(&text, console->displays.count ? "" : "No displays.\n");
    return say_text(console, &text);
}

static size_t remove_displays(Console *console, int first, int last, bool really) {
    size_t count = 0;
    for (size_t i = console->displays.count; i-- > 0;) {
        const bool chosen =
            console->displays.items[i].number >= first && console->displays.items[i].number <= last;
        count += chosen;
        if (chosen && really) {
            free(console->displays.items[i].text);
            REMOVE(console->displays, i);
        }
    }
    return count;
}

void console_forget_displays(Console *console) {
    remove_displays(console, 1, INT32_MAX, true);
}

bool run_undisplay(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int first = 0;
    int last = 0;
    for (const char *cursor = arguments; *cursor;) {
        if (!take_range(console, &cursor, &first, &last))
            return false;
        if (!remove_displays(console, first, last, false))
            return reject(console, "No display number %d.", first);
    }
    if (!*arguments)
        console_forget_displays(console);
    while (*arguments && take_range(console, &arguments, &first, &last))
        remove_displays(console, first, last, true);
    return true;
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
