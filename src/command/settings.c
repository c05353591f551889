/* The handlers of `set` and `show`. Given null for its arguments, a setting's handler shows the value. */
#include "command/handlers.h"

#include <string.h>
#include <strings.h>

#include "base/escapes.h"
#include "command/log.h"
#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"

enum { LONGEST_PROMPT = 200 };

static bool show_as(Console *console, const char *name, const char *value) {
    say(console, "%s is %s.\n", name, value);
    return true;
}

static const char *on_or_off(bool on) {
    return on ? "on" : "off";
}

/* The words alternate between off and on. As in gdb, no word means on. */
static bool read_switch(Console *console, const char *text, bool *on) {
    static const char *const words[] = {"off", "on", "no", "yes", "0", "1", "disable", "enable", "false", ""};
    for (size_t i = 0; i < COUNT(words); i++)
        if (strcasecmp(text, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    return reject(console, "\"on\" or \"off\" expected.");
}

bool set_switch(Console *console, const Command *command, const char *arguments) {
    Settings *const settings = &console->settings;
    bool *const switches[] = {&settings->pagination, &settings->confirm, &settings->trace_commands};
    bool *const on = switches[command->variant];
    if (arguments)
        return read_switch(console, arguments, on);
    return show_as(console, command->name, on_or_off(*on));
}

/* As in gdb, 0 means unlimited. */
static bool read_limit(Console *console, const char *text, int most, int *limit) {
    int number = 0;
    if (!take_word(&text, "unlimited") && !take_number(console, &text, "The number", 0, most, &number))
        return false;
    if (!at_end(console, text))
        return false;
    *limit = number ? number : most;
    return true;
}

bool set_number(Console *console, const Command *command, const char *arguments) {
    const bool is_size = command->variant == SETTING_LIST_SIZE;
    int *const number = is_size ? &console->settings.list_size : &console->settings.max_calls;
    if (arguments)
        return read_limit(console, arguments, is_size ? 1 << 24 : MAX_CALL_DEPTH, number);
    say(console, "%s is %d.\n", command->name, *number);
    return true;
}

bool set_height(Console *console, const Command *command, const char *arguments) {
    int height = 0;
    if (!arguments)
        return show_as(console, command->name, console->settings.pagination ? "the screen's" : "unlimited");
    if (!read_limit(console, arguments, INT32_MAX, &height))
        return false;
    console->settings.pagination = height != INT32_MAX;
    return true;
}

/* Commands are trimmed before they get here, so a space is added after the prompt. */
bool set_prompt(Console *console, const Command *command, const char *arguments) {
    if (!arguments) {
        say(console, "%s is \"%s\".\n", command->name, console->settings.prompt);
        return true;
    }
    Text typed = {0};
    text_add_unescaped(&typed, arguments);
    const bool fits = typed.length <= LONGEST_PROMPT && !strpbrk(text_string(&typed), "\t\n");
    if (fits) {
        Text prompt = {0};
        text_add_visible(&prompt, text_string(&typed));
        text_add(&prompt, typed.length && typed.bytes[typed.length - 1] != ' ' ? " " : "");
        free(console->settings.prompt);
        console->settings.prompt = text_take(&prompt);
    }
    text_free(&typed);
    return fits || reject(console, "A prompt is one line of at most %d bytes.", LONGEST_PROMPT);
}

bool set_direction(Console *console, const Command *command, const char *arguments) {
    if (!arguments)
        return show_as(console, command->name, console->settings.reverse ? "reverse" : "forward");
    const bool reverse = strcasecmp(arguments, "reverse") == 0;
    if (!reverse && strcasecmp(arguments, "forward") != 0)
        return reject(console, "Choose forward or reverse.");
    console->settings.reverse = reverse;
    return true;
}

bool set_trace(Console *console, const Command *command, const char *arguments) {
    static const char *const synonyms[TRACING_COUNT] = {"on", "ghost", "off"};
    const char *const now = tracing_names[session_tracing(console->session)];
    if (!arguments)
        return show_as(console, command->name, now);
    for (Tracing tracing = 0; tracing < TRACING_COUNT; tracing++)
        if (strcasecmp(arguments, tracing_names[tracing]) == 0 ||
            strcasecmp(arguments, synonyms[tracing]) == 0) {
            session_set_tracing(console->session, tracing);
            return true;
        }
    return reject(console, "Choose all, selected or none. It is now %s.", now);
}

bool set_logging(Console *console, const Command *command, const char *arguments) {
    Redirection *const redirection = &console->redirection;
    bool on = false;
    if (!arguments) {
        say(console,
            "logging enabled is %s.\nlogging file is \"%s\".\nlogging overwrite is %s.\nlogging redirect is "
            "%s.\n",
            on_or_off(redirection->log), redirection->log_path, on_or_off(redirection->overwrites),
            on_or_off(redirection->redirects));
        return true;
    }
    if (console->is_confined)
        return reject(console, "Logging is switched off.");
    if (take_word(&arguments, "file"))
        return log_set_path(console, arguments);
    if (take_word(&arguments, "overwrite"))
        return read_switch(console, arguments, &redirection->overwrites);
    if (take_word(&arguments, "redirect"))
        return read_switch(console, arguments, &redirection->redirects);
    if (take_word(&arguments, "debugredirect"))
        return read_switch(console, arguments, &on);
    if (take_word(&arguments, "on"))
        return (!*arguments || log_set_path(console, arguments)) && log_switch(console, true);
    if (!take_word(&arguments, "enabled") && strcasecmp(arguments, "off") != 0)
        return reject_topic_usage(console, "set", command);
    return read_switch(console, arguments, &on) && log_switch(console, on);
}

bool set_nothing(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (!arguments)
        say(console, "That setting of gdb's has no effect here.\n");
    return true;
}

bool show_version(Console *console, const Command *command, const char *arguments) {
    (void)command;
    say(console, PACKAGE_STRING "\n");
    return at_end(console, arguments);
}

bool run_show(Console *console, const Command *command, const char *arguments) {
    const Command *const set = command_named(console->commands, "set");
    for (const Command *setting = set->topics; !*arguments && setting->name; setting++)
        if (setting->run != set_nothing && !(setting->flags & HIDDEN))
            setting->run(console, setting, NULL);
    if (!*arguments)
        return true;
    const char *cursor = arguments;
    const Command *const topic = command_find_topic(command, &cursor, &console->error);
    if (topic)
        return topic->run(console, topic, cursor);
    const Command *const setting = command_find(set->topics, &arguments, NULL);
    if (!setting || setting->flags & HIDDEN)
        return false;
    text_clear(&console->error);
    return setting->run(console, setting, NULL);
}
