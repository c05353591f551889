#include "command/help.h"

#include <string.h>

#include "asm/vocabulary.h"
#include "command/arguments.h"
#include "command/output.h"
#include "expr/expr.h"

static void explain_expressions(Text *out) {
    text_add(out, "Expressions have C's operators and precedence, over 64-bit integers; 010 is octal.\n"
                  "  a ... h, pc, [EXPR]   the selected ghost's registers and memory\n"
                  "  %name, label, 'a->b'  the program's names; &%name is an address\n"
                  "  y, y[EXPR], look.x    a whole array, one of its cells, and a proc's own name\n"
                  "  up, wall, fright ...  the built-in constants; see 'help language'\n"
                  "  $, $1, $name          values that were printed, or kept by 'set $name = EXPR'\n");
    for (int term = 0; term < TERM_COUNT; term++)
        text_printf(out, "  $%-20s %s\n", terms[term].name, terms[term].help);
}

static void explain_locations(Text *out) {
    text_add(out, "A location is LABEL, LABEL+N, LINE or *ADDRESS. FILE: or #N: before it chooses the file "
                  "or the program.\n");
}

static void explain_events(Text *out) {
    for (int event = 0; event < CATCH_COUNT; event++)
        text_printf(out, "  %-15s %s\n", catches[event].name, catches[event].help);
}

static void explain_interrupt(Text *out, int number) {
    text_printf(out, "int %d (%s): %s\n", number, interrupts[number].name, interrupts[number].help);
}

static void explain_instructions(Text *out) {
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        text_printf(out, "  %-17s %s\n", opcodes[opcode].usage, opcodes[opcode].help);
}

static void explain_language(Text *out) {
    for (int keyword = 0; keyword < NO_KEYWORD; keyword++)
        text_printf(out, "  %s\n      %s\n", keywords[keyword].usage, keywords[keyword].help);
    text_add(out, "Constants:");
    for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
        text_printf(out, " %s", constant->name);
    text_add(out, "\nAfter int:");
    for (int number = 0; number < INTERRUPT_COUNT; number++)
        if (interrupt_words[number])
            text_printf(out, " %s", interrupt_words[number]);
    text_add(out, "\nghostdbg(7) has the rules.\n");
}

const HelpTopic help_topics[] = {
    {"expressions", explain_expressions},   {"locations", explain_locations}, {"events", explain_events},
    {"instructions", explain_instructions}, {"language", explain_language},   {NULL, NULL},
};

static void list_commands(Text *out, const Command *commands) {
    for (const Command *command = commands; command->name; command++)
        if (command->run)
            text_printf(out, "  %-17s %s\n", command->name, command->help);
        else
            text_printf(out, "%s:\n", command->help);
    text_add(out, "Any unambiguous prefix will do, and an empty line repeats a motion.\n"
                  "More: help COMMAND, help expressions, help locations, help events, help instructions,\n"
                  "help language.\n");
}

void explain_command(Text *out, const Command *command) {
    text_printf(out, "%s%s%s\n%s\n", command->name, *command->usage ? " " : "", command->usage,
                command->help);
    if (*command->aliases)
        text_printf(out, "Also: %s\n", command->aliases);
    for (const Command *topic = command->topics; topic && topic->name; topic++)
        text_printf(out, "  %-12s %s\n", topic->name, topic->help);
    if (command->completes == COMPLETES_EVENT)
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
    for (const HelpTopic *known = help_topics; known->name; known++)
        if (strcasecmp(topic, known->name) == 0)
            known->explain(out);
    const Keyword keyword = keyword_of(token_of(topic));
    const Command *const command =
        out->length ? NULL
                    : command_find(console->commands, &topic, keyword == NO_KEYWORD ? &console->error : NULL);
    if (command)
        explain_command(out, command);
    if (keyword != NO_KEYWORD)
        text_printf(out, "%s%s: %s\n", command ? "In a ghost's source, " : "", keywords[keyword].usage,
                    keywords[keyword].help);
    return out->length;
}

bool run_help(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    if (!*arguments)
        list_commands(&text, console->commands);
    return (!*arguments || explain_topic(console, &text, arguments)) && say_text(console, &text);
}
