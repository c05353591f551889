#include "command/completion.h"

#include <ctype.h>
#include <string.h>

#include "command/handlers.h"
#include "command/help.h"
#include "console/arguments.h"
#include "console/command.h"
#include "debug/marks.h"
#include "debug/pins.h"

typedef struct {
    const char *word;
    Lines *matches;
} Completion;

static void offer(const Completion *to, const char *prefix, const char *name) {
    char *const candidate = xformat("%s%s", prefix, name);
    if (*name && strncasecmp(candidate, to->word, strlen(to->word)) == 0)
        PUSH(*to->matches, candidate);
    else
        free(candidate);
}

static void offer_table(const Completion *to, const Command *table) {
    for (; table->name; table++)
        if (!(table->flags & HIDDEN))
            offer(to, "", table->name);
}

/* A name is offered with or without its %, as the user began it. */
static void offer_names(const Completion *to, Scope scope, bool labels_only) {
    const Program *const program = scope.program;
    const char *const typed = bare_name(to->word);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        const bool sigil =
            !symbol->is_label &&
            (*to->word == '%' || (!*to->word && symbol->spelling != bare_name(symbol->spelling)));
        const bool as_local =
            scope_sees(scope, symbol) && strncasecmp(bare_name(symbol->local), typed, strlen(typed)) == 0;
        if (symbol->is_label || !labels_only)
            offer(to, sigil ? "%" : "", bare_name(as_local ? symbol->local : symbol->spelling));
    }
}

static void offer_expression(const Completion *to, const Console *console) {
    offer_names(to, session_scope(console->session), false);
    for (int term = 0; term < TERM_COUNT; term++)
        offer(to, "$", terms[term].name);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        offer(to, "", direction_names[direction]);
}

static void offer_help(const Completion *to, const Command *commands) {
    offer_table(to, commands);
    offer(to, "", "all");
    for (const HelpTopic *topic = help_topics; topic->name; topic++)
        offer(to, "", topic->name);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        offer(to, "", opcodes[opcode].name);
}

static void offer_arguments(const Completion *to, const Console *console, Completes completes) {
    const Marks *const marks = session_marks(console->session);
    const Pins *const pins = session_pins(console->session);
    const Setup *const setup = &session_match(console->session)->setup;
    switch (completes) {
    case COMPLETES_EXPRESSION: offer_expression(to, console); break;
    case COMPLETES_COMMAND: offer_table(to, console->commands); break;
    case COMPLETES_HELP: offer_help(to, console->commands); break;
    case COMPLETES_LOCATION:
        for (int i = 0; i < setup->program_count; i++)
            offer_names(to, global_scope(setup->programs[i]), true);
        break;
    case COMPLETES_EVENT:
        for (int event = 0; event < EVENT_COUNT; event++)
            offer(to, "", events[event].name);
        break;
    case COMPLETES_DESTINATION:
        offer(to, "", "start");
        offer(to, "", "end");
        for (size_t i = 0; i < marks->count; i++)
            offer(to, "", marks->items[i].name);
        break;
    case COMPLETES_PIN:
        for (size_t i = 0; i < pins->count; i++)
            offer(to, "", pins->items[i].name);
        break;
    default: break;
    }
}

static void offer_words(const Completion *to, const char *words) {
    for (; *words; words = skip_spaces(words + strcspn(words, " "))) {
        char *const word = xstrndup(words, strcspn(words, " "));
        offer(to, "", word);
        free(word);
    }
}

/* Passes over `thread apply all` and `pipe`, which run the command that follows them. */
static const char *inner_command(const Console *console, const char *line, const char *word) {
    const char *rest = line;
    const Command *const command = command_find(console->commands, &rest, NULL);
    const bool applies = command && command->run == run_thread && take_word(&rest, "apply");
    while (applies && (*rest == '-' || isdigit((unsigned char)*rest) || strncmp(rest, "all ", 4) == 0))
        rest = skip_spaces(rest + strcspn(rest, " \t"));
    const bool runs_another = applies || (command && command->run == run_pipe);
    return runs_another && rest <= word ? rest : skip_spaces(line);
}

bool console_complete(const Console *console, const char *line, size_t start, const char *word,
                      Lines *matches) {
    const Completion to = {word, matches};
    const char *arguments = inner_command(console, line, line + start);
    if (arguments >= line + start) {
        offer_table(&to, console->commands);
        return true;
    }
    const Command *const command = command_find(console->commands, &arguments, NULL);
    const bool first = arguments >= line + start;
    if (!command)
        return true;
    const Command *const topic =
        command->topics && !first ? command_find(command->topics, &arguments, NULL) : NULL;
    const Command *const row = topic ? topic : command;
    const bool in_expression = !first && (strstr(line, " if ") || strchr(line, '"'));
    if (first && command->topics)
        offer_table(&to, command->topics);
    if (first && command->run == run_show)
        offer_table(&to, command_named(console->commands, "set")->topics);
    if (row->words && (first || row->completes == COMPLETES_WORDS))
        offer_words(&to, skip_spaces(row->words));
    if (row->completes == COMPLETES_FILE)
        return false;
    offer_arguments(&to, console, in_expression ? COMPLETES_EXPRESSION : row->completes);
    return true;
}

/* Whether only spaces separate the words of this line, because it holds no expression. */
static bool has_plain_words(const Console *console, const char *line) {
    if (!strchr(skip_spaces(line), ' '))
        return true;
    const Command *const command = command_find(console->commands, &line, NULL);
    if (!command)
        return false;
    switch (command->completes) {
    case COMPLETES_FILE:
    case COMPLETES_HELP:
    case COMPLETES_DESTINATION:
    case COMPLETES_COMMAND:
    case COMPLETES_EVENT: return true;
    default: return (command->topics && !strpbrk(line, " =%$[(")) || strcmp(command->name, "save") == 0;
    }
}

const char *console_word_breaks(const Console *console, const char *line) {
    return has_plain_words(console, line) ? " \t" : " \t\"',()[]+-*/=<>!&|^~?:";
}
