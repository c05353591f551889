/* Help and completion, both made from the tables. */
#include <ctype.h>
#include <string.h>

#include "command/commands.h"

static void explain_expressions(Text *out) {
    text_add(out, "Expressions have C's operators and precedence, over 64-bit integers.\n"
                  "  a ... h, pc, [EXPR]   the selected ghost's registers and memory\n"
                  "  %name, label, 'a->b'  the program's names; &%name is an address\n"
                  "  up right down left    0 to 3\n"
                  "  $, $1, $name          values that were printed, or kept by 'set $name = EXPR'\n");
    for (int term = 0; term < TERM_COUNT; term++)
        text_printf(out, "  $%-20s %s\n", terms[term].name, terms[term].help);
}

static void explain_locations(Text *out) {
    text_add(out, "A location is LABEL, LABEL+N, LINE or *ADDRESS. FILE: before it chooses the program.\n");
}

static void explain_events(Text *out) {
    for (int event = 0; event < CATCH_COUNT; event++)
        text_printf(out, "  %-10s %s\n", catches[event].name, catches[event].help);
}

static void explain_interrupt(Text *out, int number) {
    text_printf(out, "int %d (%s): %s\n", number, interrupts[number].name, interrupts[number].help);
}

static void explain_instructions(Text *out) {
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        text_printf(out, "  %-17s %s\n", opcodes[opcode].usage, opcodes[opcode].help);
}

static void explain_jmp(Text *out) {
    text_add(out, "jmp TARGET: Short for 'mov pc, TARGET'.\n");
}

static const struct {
    const char *name;
    void (*explain)(Text *out);
} topics[] = {
    {"expressions", explain_expressions},
    {"locations", explain_locations},
    {"events", explain_events},
    {"instructions", explain_instructions},
    {"jmp", explain_jmp},
};

static void list_commands(Text *out) {
    for (const Command *command = commands; command->name; command++)
        if (command->run)
            text_printf(out, "  %-17s %s\n", command->name, command->help);
        else
            text_printf(out, "%s:\n", command->help);
    text_add(out, "Any unambiguous prefix will do, and an empty line repeats a motion.\n"
                  "More: help COMMAND, help expressions, help locations, help events, help instructions.\n");
}

static void explain_command(Text *out, const Command *command) {
    text_printf(out, "%s%s%s\n%s\n", command->name, *command->usage ? " " : "", command->usage,
                command->help);
    if (*command->aliases)
        text_printf(out, "Also: %s\n", command->aliases);
    for (const Command *topic = info_topics; topic->name && command->run == run_info; topic++)
        text_printf(out, "  %-12s %s\n", topic->name, topic->help);
    if (command->run == run_catch)
        explain_events(out);
}

static bool explain_topic(Console *console, Text *out, const char *topic) {
    int number = -1;
    if (take_word(&topic, "int")) {
        if (*topic && !take_number(console, &topic, "The interrupt", 0, INTERRUPT_COUNT - 1, &number))
            return false;
        for (int i = 0; i < INTERRUPT_COUNT; i++)
            if (number < 0 || number == i)
                explain_interrupt(out, i);
        return true;
    }
    const int opcode = opcode_named(topic);
    if (opcode >= 0)
        text_printf(out, "%s: %s\n", opcodes[opcode].usage, opcodes[opcode].help);
    for (size_t i = 0; i < COUNT(topics); i++)
        if (strcasecmp(topic, topics[i].name) == 0)
            topics[i].explain(out);
    const Command *const command = out->length ? NULL : command_find(commands, &topic, &console->error);
    if (command)
        explain_command(out, command);
    return out->length;
}

bool run_help(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    if (!*arguments)
        list_commands(&text);
    return (!*arguments || explain_topic(console, &text, arguments)) && say_text(console, &text);
}

typedef struct {
    const char *word;
    Lines *matches;
} Offer;

static void offer(const Offer *to, const char *prefix, const char *name) {
    char *const candidate = xformat("%s%s", prefix, name);
    if (*name && strncasecmp(candidate, to->word, strlen(to->word)) == 0)
        PUSH(*to->matches, candidate);
    else
        free(candidate);
}

static void offer_table(const Offer *to, const Command *table) {
    for (; table->name; table++)
        offer(to, "", table->name);
}

/* A name is offered with or without its %, as the user began it. */
static void offer_names(const Offer *to, const Program *program, bool labels_only) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        const bool sigil =
            !symbol->is_label &&
            (*to->word == '%' || (!*to->word && symbol->spelling != bare_name(symbol->spelling)));
        if (symbol->is_label || !labels_only)
            offer(to, sigil ? "%" : "", bare_name(symbol->spelling));
    }
}

static void offer_expression(const Offer *to, const Console *console) {
    offer_names(to, session_program(console->session), false);
    for (int term = 0; term < TERM_COUNT; term++)
        offer(to, "$", terms[term].name);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        offer(to, "", direction_names[direction]);
}

static void offer_topics(const Offer *to) {
    offer_table(to, commands);
    for (size_t i = 0; i < COUNT(topics); i++)
        offer(to, "", topics[i].name);
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        offer(to, "", opcodes[opcode].name);
}

static void offer_arguments(const Offer *to, const Console *console, Completes completes) {
    const Setup *const setup = &console->session->match->setup;
    switch (completes) {
    case COMPLETES_EXPRESSION: offer_expression(to, console); break;
    case COMPLETES_INFO: offer_table(to, info_topics); break;
    case COMPLETES_TOPIC: offer_topics(to); break;
    case COMPLETES_LOCATION:
        for (int i = 0; i < setup->program_count; i++)
            offer_names(to, setup->programs[i], true);
        break;
    case COMPLETES_EVENT:
        for (int event = 0; event < CATCH_COUNT; event++)
            offer(to, "", catches[event].name);
        break;
    case COMPLETES_PLACE:
        offer(to, "", "start");
        offer(to, "", "end");
        for (size_t i = 0; i < console->marks.count; i++)
            offer(to, "", console->marks.items[i].name);
        break;
    default: break;
    }
}

bool console_complete(const Console *console, const char *line, size_t start, const char *word,
                      Lines *matches) {
    const Offer to = {word, matches};
    if (skip_spaces(line) >= line + start) {
        offer_table(&to, commands);
        return true;
    }
    Text ignored = {0};
    const char *arguments = line;
    const Command *const command = command_find(commands, &arguments, &ignored);
    const bool first = arguments >= line + start;
    text_free(&ignored);
    if (!command)
        return true;
    if (command->run == run_save && first) {
        offer(&to, "", "session");
    } else if (command->run == run_place && first) {
        offer(&to, "", "ghost");
        offer(&to, "", "lambdaman");
    } else if (command->completes == COMPLETES_FILE) {
        return false;
    } else {
        const bool later = !first && (strstr(line, " if ") || strchr(line, '"'));
        offer_arguments(&to, console, later ? COMPLETES_EXPRESSION : command->completes);
    }
    return true;
}
