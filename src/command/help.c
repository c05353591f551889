#include "command/help.h"

#include <string.h>

#include "asm/vocabulary.h"
#include "base/pattern.h"
#include "command/arguments.h"
#include "command/output.h"
#include "expr/expr.h"

static void list_term(Text *out, Term term) {
    text_printf(out, "  $%s%-*s %s\n", terms[term].name, 20 - (int)strlen(terms[term].name),
                terms[term].usage, terms[term].help);
}

static void explain_expressions(Text *out) {
    text_add(out, "Expressions have C's operators and precedence, over 64-bit integers; 010 is octal.\n"
                  "  a ... h, pc, [EXPR]   the selected ghost's registers and memory\n"
                  "  %name, label, 'a->b'  the program's names; &%name is an address\n"
                  "  y, y[EXPR], look.x    a whole array, one of its cells, and a proc's own name\n"
                  "  ::x                   the global x, where a local one or a parameter hides it\n"
                  "  up, wall, fright ...  the built-in constants; see 'help language'\n"
                  "  [16]@8, y@4           so many cells of memory, as an array\n"
                  "  abs(A), min(A,B...)   and max\n"
                  "  =, +=, ++ ...         assign; in a condition, only to a $name\n"
                  "  $, $$, $1, $$2        values that were printed\n"
                  "  $name, $bpnum         a convenience variable; the number of the latest stop\n");
    for (Term term = 0; term < TERM_COUNT; term++)
        list_term(out, term);
}

static void explain_locations(Text *out) {
    text_add(out, "A location is LABEL, LABEL+N, LINE, +N or -N lines from here, or *ADDRESS.\nFILE: or #N: "
                  "before it chooses the file "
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

static void list_row(Text *out, const char *parent, const Command *command) {
    const int length = (int)strlen(parent);
    text_printf(out, "  %s%s%-*s %.*s\n", parent, length ? " " : "", MAX(17 - length - (length > 0), 0),
                command->name, (int)strcspn(command->help, "\n"), command->help);
}

/* All of them, or those under one heading. */
static void list_commands(Text *out, const Command *commands, const char *heading) {
    bool wanted = false;
    for (const Command *command = commands; command->name; command++) {
        wanted = command->run ? wanted : !heading || strcasecmp(command->help, heading) == 0;
        if (wanted && command->run)
            list_row(out, "", command);
        else if (wanted)
            text_printf(out, "%s:\n", command->help);
    }
}

static void explain_command(Text *out, const Console *console, const Command *command) {
    const char *const alias =
        command->traits & IS_USERS ? console->definitions.items[command->variant].alias : NULL;
    if (!(command->traits & IS_USERS))
        text_printf(out, "%s%s%s\n", command->name, *skip_spaces(command->usage) ? " " : "",
                    skip_spaces(command->usage));
    if (alias)
        text_printf(out, "An alias for '%s'.\n", alias);
    if (!alias || console->definitions.items[command->variant].help)
        text_printf(out, "%s\n", command->help);
    if (*command->aliases)
        text_printf(out, "Also: %s\n", command->aliases);
    for (const Command *topic = command->topics; topic && topic->name; topic++)
        list_row(out, "", topic);
    if (command->completes == COMPLETES_EVENT)
        explain_events(out);
}

bool run_topic(Console *console, const Command *command, const char *arguments) {
    Text text = {0};
    if (!*arguments) {
        explain_command(&text, console, command);
        return say_text(console, &text);
    }
    const Command *const topic = command_find_topic(command, &arguments, &console->error);
    return topic && (*topic->usage || at_end(console, arguments)) && topic->run(console, topic, arguments);
}

/* gdb's classes of commands, by our headings. */
static const char *heading_for(const char *topic) {
    static const char *const classes[][2] = {{"breakpoints", "Stopping"}, {"data", "Looking"},
                                             {"stack", "Frames"},         {"support", "Scripts"},
                                             {"aliases", "User-defined"}, {"status", "Looking"}};
    for (size_t i = 0; i < COUNT(classes); i++)
        if (strcasecmp(topic, classes[i][0]) == 0)
            return classes[i][1];
    return topic;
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
    list_commands(out, console->commands, heading_for(topic));
    if (!out->length && strcasecmp(heading_for(topic), "User-defined") == 0)
        text_add(out, "No commands have been defined; see 'help define'.\n");
    const Keyword keyword = keyword_of(token_of(topic));
    const Command *const command =
        out->length ? NULL
                    : command_find(console->commands, &topic, keyword == NO_KEYWORD ? &console->error : NULL);
    const Command *const part =
        command && command->topics && *topic ? command_find(command->topics, &topic, NULL) : NULL;
    if (part)
        text_printf(out, "%s ", command->name);
    if (command)
        explain_command(out, console, part ? part : command);
    if (keyword != NO_KEYWORD)
        text_printf(out, "%s%s: %s\n", command ? "In a ghost's source, " : "", keywords[keyword].usage,
                    keywords[keyword].help);
    return out->length;
}

bool run_help(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    if (!*arguments)
        list_commands(&text, console->commands, NULL);
    if (!*arguments)
        text_add(&text, "Any unambiguous prefix will do, and an empty line repeats a motion.\n"
                        "More: help COMMAND, apropos WORD, and help expressions, locations, events,\n"
                        "instructions or language.\n");
    return (!*arguments || explain_topic(console, &text, arguments)) && say_text(console, &text);
}

static bool mentions(const regex_t *pattern, const char *name, const char *help) {
    return pattern_matches(pattern, name) || pattern_matches(pattern, help);
}

static void find_rows(Text *out, const regex_t *pattern, const char *parent, const Command *table) {
    for (const Command *command = table; command->name; command++) {
        if (command->run &&
            (mentions(pattern, command->name, command->help) || pattern_matches(pattern, command->aliases)))
            list_row(out, parent, command);
        if (command->topics && !(command->traits & IS_USERS))
            find_rows(out, pattern, command->name, command->topics);
    }
}

bool run_apropos(Console *console, const Command *command, const char *arguments) {
    regex_t pattern;
    Text text = {0};
    take_word(&arguments, "-v");
    if (!*arguments)
        return reject_usage(console, command);
    if (!pattern_compile(&pattern, arguments, &console->error))
        return false;
    find_rows(&text, &pattern, "", console->commands);
    for (int event = 0; event < CATCH_COUNT; event++)
        if (mentions(&pattern, catches[event].name, catches[event].help))
            list_row(&text, "catch", &(Command){catches[event].name, .help = catches[event].help});
    for (Term term = 0; term < TERM_COUNT; term++)
        if (mentions(&pattern, terms[term].name, terms[term].help))
            list_term(&text, term);
    regfree(&pattern);
    text_add(&text, text.length ? "" : "No command, topic, event or $name mentions that.\n");
    return say_text(console, &text);
}
