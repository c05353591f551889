#include "command/help.h"

#include <string.h>

#include "command/arguments.h"
#include "command/output.h"
#include "expr/expr.h"

static void explain_expressions(Text *out) {
    text_add(out, "Expressions have C's operators and precedence, over 64-bit integers; 010 is octal.\n"
                  "  a ... h, pc, [EXPR]   the selected ghost's registers and memory\n"
                  "  %name, label, 'a->b'  the program's names; &%name is an address\n"
                  "  up right down left    0 to 3\n"
                  "  $, $1, $name          values that were printed, or kept by 'set $name = EXPR'\n");
    for (int term = 0; term < TERM_COUNT; term++)
        text_printf(out, "  $%-20s %s\n", terms[term].name, terms[term].help);
}

static void explain_locations(Text *out) {
    text_add(out,
             "A location is LABEL, LABEL+N, LINE or *ADDRESS. FILE: or #N: before it chooses the program.\n");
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

const HelpTopic help_topics[] = {
    {"expressions", explain_expressions},
    {"locations", explain_locations},
    {"events", explain_events},
    {"instructions", explain_instructions},
    {"jmp", explain_jmp},
    {NULL, NULL},
};

static void list_commands(Text *out, const Command *commands) {
    for (const Command *command = commands; command->name; command++)
        if (command->run)
            text_printf(out, "  %-17s %s\n", command->name, command->help);
        else
            text_printf(out, "%s:\n", command->help);
    text_add(out, "Any unambiguous prefix will do, and an empty line repeats a motion.\n"
                  "More: help COMMAND, help expressions, help locations, help events, help instructions.\n");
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
    const Command *const command =
        out->length ? NULL : command_find(console->commands, &topic, &console->error);
    if (command)
        explain_command(out, command);
    return out->length;
}

bool run_help(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    if (!*arguments)
        list_commands(&text, console->commands);
    return (!*arguments || explain_topic(console, &text, arguments)) && say_text(console, &text);
}
