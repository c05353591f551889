/* Values that are shown after every motion. */
#include "command/commands.h"

enum { MAX_DISPLAYS = 100 };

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
static bool is_displayable(const Console *console, const char *text, Text *error) {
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
    if (!is_displayable(console, arguments, &console->error) && !console->script.is_session)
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
