/* The user's own commands: `define`, `document` and `alias`. Each is a row at the end of the console's table,
 * whose variant is the index of its Definition. */
#include "command/definitions.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "command/handlers.h"
#include "console/arguments.h"
#include "console/blocks.h"
#include "console/interpreter.h"
#include "console/output.h"

#define UNDOCUMENTED "User-defined."

/* As in gdb, spaces separate arguments, except inside quotes. The quotes are kept. */
static Lines split_arguments(const char *text) {
    Lines arguments = {0};
    while (*text) {
        const char *end = text;
        for (char quote = 0; *end && (quote || !space_length(end)); end++) {
            if (*end == '\\' && end[1])
                end++;
            else if (*end == quote)
                quote = 0;
            else if (!quote && (*end == '"' || *end == '\''))
                quote = *end;
        }
        PUSH(arguments, xstrndup(text, (size_t)(end - text)));
        text = skip_spaces(end);
    }
    return arguments;
}

static Lines copy_lines(char *const *lines, size_t count) {
    Lines copy = {0};
    for (size_t i = 0; i < count; i++)
        if (*lines[i])
            PUSH(copy, xstrdup(lines[i]));
    return copy;
}

static bool is_hook(const char *name) {
    return strncasecmp(name, "hook-", strlen("hook-")) == 0 ||
           strncasecmp(name, "hookpost-", strlen("hookpost-")) == 0;
}

/* This runs a copy of the body, because a command may redefine itself. */
static bool run_defined(Console *console, const Command *command, const char *text) {
    const LineContext outer = console->context;
    console->input.is_too_deep = outer.calls >= console->settings.max_calls;
    if (console->input.is_too_deep)
        return reject(console, "Max user call depth exceeded: '%s' is %d calls deep.", command->name,
                      outer.calls);
    const Lines *const stored = &console->definitions.items[command->variant].body;
    Lines body = copy_lines(stored->items, stored->count);
    Lines arguments = split_arguments(text);
    console->context = (LineContext){.arguments = &arguments,
                                     .depth = outer.depth,
                                     .calls = outer.calls + 1,
                                     .applications = outer.applications,
                                     .in_hook = outer.in_hook || is_hook(command->name)};
    const bool succeeded = console_run_block(console, &(Block){body.items, body.count, -1});
    console->context = outer;
    lines_clear(&body);
    lines_clear(&arguments);
    return succeeded;
}

static bool run_aliased(Console *console, const Command *command, const char *arguments) {
    char *const line = xformat("%s%s%s", console->definitions.items[command->variant].alias,
                               *arguments && *arguments != '/' ? " " : "", arguments);
    const bool succeeded = fits_command(console, strlen(line)) && console_run_line(console, line);
    free(line);
    return succeeded;
}

static bool may_define(Console *console, const char *name) {
    const Command *const old = command_named(console->commands, name);
    if (!(isalpha((unsigned char)*name) || *name == '_') || name[command_name_length(name)])
        return reject(console, "A command's name is one word of letters, digits, _ and -.");
    if (old && !(old->flags & USER_DEFINED))
        return reject(console, "'%s' is built in. 'define hook-%s' runs before it.", name, old->name);
    return old || console->definitions.count < MAX_DEFINITIONS ||
           reject(console, "There may be at most %d definitions and aliases.", MAX_DEFINITIONS);
}

/* Finds or adds the row of that name, and empties its definition. */
static Command *begin_definition(Console *console, const char *name) {
    const Command *const old = command_named(console->commands, name);
    Command *row = console->commands;
    while (row->name && row != old)
        row++;
    if (!console->definitions.count)
        *row++ = (Command){.name = "", .help = "User-defined"};
    if (!old) {
        PUSH(console->definitions, (Definition){xstrdup(name)});
        *row = (Command){.name = console->definitions.items[console->definitions.count - 1].name,
                         .usage = "[ARG...]",
                         .variant = (int)console->definitions.count - 1,
                         .help = UNDOCUMENTED};
    }
    Definition *const definition = &console->definitions.items[row->variant];
    free(definition->alias);
    definition->alias = NULL;
    lines_clear(&definition->body);
    row->flags = USER_DEFINED | RARE;
    return row;
}

static bool ask_for_lines(Console *console, const char *what, const char *name) {
    if (!console->script.path)
        notify(console, "Type %s for '%s', and then 'end'.\n", what, name);
    return true;
}

bool run_define(Console *console, const Command *command, const char *arguments) {
    const Block *const body = console->context.body;
    if (!*arguments)
        return reject_usage(console, command);
    if (!may_define(console, arguments))
        return false;
    if (!body)
        return ask_for_lines(console, "commands", arguments);
    Command *const row = begin_definition(console, arguments);
    row->run = run_defined;
    row->completes = COMPLETES_EXPRESSION;
    row->flags |= REPEATS;
    console->definitions.items[row->variant].body = copy_lines(body->lines, body->count);
    console->has_hooks |= is_hook(arguments);
    return true;
}

static const Command *find_user_command(Console *console, const char *text) {
    const Command *const row = command_find(console->commands, &text, &console->error);
    if (!row)
        return NULL;
    if (!(row->flags & USER_DEFINED)) {
        text_set(&console->error, "'%s' is built in.", row->name);
        return NULL;
    }
    return at_end(console, text) ? row : NULL;
}

bool run_document(Console *console, const Command *command, const char *arguments) {
    const Block *const body = console->context.body;
    if (!*arguments)
        return reject_usage(console, command);
    const Command *const row = find_user_command(console, arguments);
    if (!row)
        return false;
    if (!body)
        return ask_for_lines(console, "the help", row->name);
    Definition *const definition = &console->definitions.items[row->variant];
    Text help = {0};
    for (size_t i = 0; i < body->count; i++)
        text_printf(&help, "%s%s", help.length ? "\n" : "", body->lines[i]);
    free(definition->help);
    definition->help = help.length ? xstrdup(help.bytes) : NULL;
    console->commands[row - console->commands].help = definition->help ? definition->help : UNDOCUMENTED;
    text_free(&help);
    return true;
}

static bool may_alias(Console *console, const char *name, const Command *target) {
    if (!may_define(console, name))
        return false;
    if (target->flags & READS_LINES)
        return reject(console, "A block's command can have no alias.");
    return strcasecmp(target->name, name) != 0 || reject(console, "An alias cannot stand for itself.");
}

/* The target is stored by its whole name, because a later definition could make a prefix mean another. */
bool run_alias(Console *console, const Command *command, const char *arguments) {
    take_word(&arguments, "-a");
    take_word(&arguments, "--");
    const size_t length = strcspn(arguments, " \t=");
    const char *rest = skip_spaces(arguments + length);
    if (*rest++ != '=' || !*skip_spaces(rest))
        return reject_usage(console, command);
    const Command *const target = command_find(console->commands, &rest, &console->error);
    char *const name = xstrndup(arguments, length);
    const bool valid = target && may_alias(console, name, target);
    if (valid) {
        Command *const row = begin_definition(console, name);
        Definition *const definition = &console->definitions.items[row->variant];
        row->run = run_aliased;
        row->flags |= target->flags & (REPEATS | REPEATS_BARE);
        row->completes = target->completes;
        row->topics = target->topics;
        row->words = target->words;
        definition->alias = xformat("%s%s%s", target->name, *rest && *rest != '/' ? " " : "", rest);
    }
    free(name);
    return valid;
}

void format_block(Text *out, const Console *console, const Lines *lines, const char *margin) {
    Nesting nesting = {0};
    for (size_t i = 0; i < lines->count; i++) {
        const char *const line = lines->items[i];
        const bool closes =
            strcasecmp(line, "end") == 0 || (!nesting.in_text && strcasecmp(line, "else") == 0);
        text_printf(out, "%s%*s", margin, 2 * MAX(nesting.depth - closes, 0), "");
        add_script_line(out, line);
        nest_line(&nesting, console->commands, line);
    }
}

void format_definition(Text *out, const Console *console, const Definition *definition) {
    if (definition->alias) {
        const char *rest = definition->alias;
        const Command *const target = command_find(console->commands, &rest, NULL);
        /* A redefined alias may stand for a command that is saved later, so declare that one first. */
        if (target->flags & USER_DEFINED && target->variant > definition - console->definitions.items)
            text_printf(out, "define %s\nend\n", target->name);
        text_printf(out, "alias %s = ", definition->name);
        add_script_line(out, definition->alias);
    } else {
        text_printf(out, "define %s\n", definition->name);
        format_block(out, console, &definition->body, "  ");
        text_add(out, "end\n");
    }
    if (definition->help)
        text_printf(out, "document %s\n%s\nend\n", definition->name, definition->help);
}

bool show_user(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Command *const row = *arguments ? find_user_command(console, arguments) : NULL;
    Text text = {0};
    if (*arguments && !row)
        return false;
    for (size_t i = 0; i < console->definitions.count; i++) {
        const Definition *const definition = &console->definitions.items[i];
        if (row && row->variant != (int)i)
            continue;
        if (definition->alias)
            text_printf(&text, "Alias \"%s\": %s\n", definition->name, definition->alias);
        else
            text_printf(&text, "User command \"%s\":\n", definition->name);
        format_block(&text, console, &definition->body, "  ");
    }
    text_add(&text, text.length ? "" : "No commands have been defined.\n");
    return say_text(console, &text);
}
