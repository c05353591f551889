#include "command/help.h"

#include <string.h>

#include "asm/vocabulary.h"
#include "base/pattern.h"
#include "command/handlers.h"
#include "command/subcommands.h"
#include "console/arguments.h"
#include "console/output.h"

enum { NAME_WIDTH = 17 };

/* A name, and beside it the first line of its help. */
static void add_row(Text *out, const char *name, int name_width, const char *help) {
    char *const line = xstrndup(help, strcspn(help, "\n"));
    text_printf(out, "  %-*s ", name_width, name);
    text_add_wrapped(out, line, name_width + 3, HELP_WIDTH);
    text_add(out, "\n");
    free(line);
}

/* Lines after the first have that indent. */
__attribute__((format(printf, 3, 4))) static void add_paragraph(Text *out, int indent, const char *format,
                                                                ...) {
    Text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&words, format, arguments);
    va_end(arguments);
    text_add_wrapped(out, text_string(&words), indent, HELP_WIDTH);
    text_add(out, "\n");
    text_free(&words);
}

static void list_term(Text *out, Term term) {
    char *const name = xformat("$%s%s", terms[term].name, terms[term].usage);
    add_row(out, name, 21, terms[term].help);
    free(name);
}

static void explain_expressions(Text *out) {
    text_add(out, "Expressions have C's operators and precedence, over 64-bit integers.\n"
                  "  0x10, 0b10, 010       hexadecimal, binary and octal numbers\n"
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
    add_paragraph(out, 0,
                  "A location is LABEL, LABEL+N, LINE, +N or -N lines from here, or *ADDRESS. FILE: or #N: "
                  "before it chooses the file or the program.");
}

static void explain_events(Text *out) {
    for (int event = 0; event < EVENT_COUNT; event++)
        add_row(out, events[event].name, 15, events[event].help);
}

static void explain_interrupt(Text *out, int number) {
    add_paragraph(out, 2, "int %d (%s): %s", number, interrupts[number].name, interrupts[number].help);
}

static void explain_instructions(Text *out) {
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        add_row(out, opcodes[opcode].usage, NAME_WIDTH, opcodes[opcode].help);
}

static void explain_language(Text *out) {
    for (int keyword = 0; keyword < NO_KEYWORD; keyword++)
        add_paragraph(out, 6, "  %s\n%s", keywords[keyword].usage, keywords[keyword].help);
    Text constants = {0};
    for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
        text_printf(&constants, " %s", constant->name);
    add_paragraph(out, 2, "Constants:%s", constants.bytes);
    text_free(&constants);
    text_add(out, "After int:");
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
    char *const name = xformat("%s%s%s", parent, *parent ? " " : "", command->name);
    if (!(command->flags & HIDDEN))
        add_row(out, name, NAME_WIDTH, command->help);
    free(name);
}

/* Lists the commands under one heading, or all if that is null. */
static void list_commands(Text *out, const Command *commands, const char *heading) {
    bool wanted = false;
    for (const Command *command = commands; command->name; command++) {
        if (!command->run)
            wanted = !heading || strcasecmp(command->help, heading) == 0;
        if (wanted && command->run)
            list_row(out, "", command);
        else if (wanted)
            text_printf(out, "%s:\n", command->help);
    }
}

/* The user's own help is shown as it was written. */
static void explain_definition(Text *out, const Command *command, const Definition *definition) {
    if (definition->alias)
        text_printf(out, "An alias for '%s'.\n", definition->alias);
    if (!definition->alias || definition->help)
        text_printf(out, "%s\n", command->help);
}

static void explain_command(Text *out, const Console *console, const Command *command) {
    const char *const usage = command->usage ? skip_spaces(command->usage) : "";
    if (command->flags & USER_DEFINED) {
        explain_definition(out, command, &console->definitions.items[command->variant]);
    } else {
        add_paragraph(out, 4, "%s%s%s", command->name, *usage ? " " : "", usage);
        add_paragraph(out, 0, "%s", command->help);
    }
    if (command->aliases)
        add_paragraph(out, 2, "Also: %s", command->aliases);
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
    if (!topic || (!topic->usage && !at_end(console, arguments)))
        return false;
    return topic->run(console, topic, arguments);
}

/* Turns the name of one of gdb's classes of commands into our heading. Any other topic is unchanged. */
static const char *heading_for(const char *topic) {
    static const char *const classes[][2] = {{"breakpoints", "Stopping"}, {"data", "Looking"},
                                             {"stack", "Frames"},         {"support", "Scripts"},
                                             {"aliases", "User-defined"}, {"status", "Looking"}};
    for (size_t i = 0; i < COUNT(classes); i++)
        if (strcasecmp(topic, classes[i][0]) == 0)
            return classes[i][1];
    return topic;
}

static void explain_subcommand(Text *out, const char *topic) {
    for (const Subcommand *subcommand = subcommands + PLAY; subcommand < subcommands + SUBCOMMAND_COUNT;
         subcommand++)
        if (strcasecmp(topic, subcommand->name) == 0)
            add_paragraph(
                out, 0,
                "'%s' is a subcommand, to run from the shell: %s. See 'ghostdbg %s --help', or %s(1).",
                subcommand->name, subcommand->help, subcommand->name, subcommand->page);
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
    const Command *const own = command_named(console->commands, topic);
    if (own && own->flags & USER_DEFINED) {
        explain_command(out, console, own);
        return true;
    }
    const int opcode = opcode_named(topic);
    if (opcode >= 0)
        add_paragraph(out, 2, "%s: %s", opcodes[opcode].usage, opcodes[opcode].help);
    for (const HelpTopic *known = help_topics; known->name; known++)
        if (strcasecmp(topic, known->name) == 0)
            known->explain(out);
    list_commands(out, console->commands, strcasecmp(topic, "all") == 0 ? NULL : heading_for(topic));
    if (strcasecmp(topic, "all") == 0)
        text_add(out, "More: help COMMAND, apropos WORD, and ghostdbg-commands(7).\n");
    explain_subcommand(out, topic);
    if (!out->length && strcasecmp(heading_for(topic), "User-defined") == 0)
        text_add(out, "No commands have been defined; see 'help define'.\n");
    const Keyword keyword = keyword_of(token_of(topic));
    const Command *command = NULL;
    if (!out->length)
        command = command_find(console->commands, &topic, keyword == NO_KEYWORD ? &console->error : NULL);
    const Command *const subtopic =
        command && command->topics && *topic ? command_find(command->topics, &topic, NULL) : NULL;
    const bool is_listed = subtopic && !(subtopic->flags & HIDDEN);
    if (is_listed)
        text_printf(out, "%s ", command->name);
    if (command)
        explain_command(out, console, is_listed ? subtopic : command);
    if (keyword != NO_KEYWORD)
        add_paragraph(out, 2, "%s%s: %s", command ? "In a ghost's source, " : "", keywords[keyword].usage,
                      keywords[keyword].help);
    return out->length;
}

/* It fits a screen of 80 by 24. */
static void add_first_page(Text *out, const Command *commands) {
    for (const Command *command = commands; command->name; command++)
        if (command->flags & ESSENTIAL)
            add_row(out, command->name, 12, command->help);
    add_paragraph(out, 0,
                  "Any unambiguous prefix will do, and an empty line repeats a motion. For more, try 'help "
                  "COMMAND', 'help all' or 'apropos WORD'; or 'help' with expressions, locations, events, "
                  "instructions or language.");
}

bool run_help(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text text = {0};
    if (!*arguments)
        add_first_page(&text, console->commands);
    else if (!explain_topic(console, &text, arguments))
        return false;
    return say_text(console, &text);
}

static bool mentions(const regex_t *pattern, const char *name, const char *help) {
    return pattern_matches(pattern, name) || pattern_matches(pattern, help);
}

static void find_rows(Text *out, const regex_t *pattern, const char *parent, const Command *table) {
    for (const Command *command = table; command->name; command++) {
        if (command->run && command->help &&
            (mentions(pattern, command->name, command->help) ||
             (command->aliases && pattern_matches(pattern, command->aliases))))
            list_row(out, parent, command);
        if (command->topics && !(command->flags & USER_DEFINED))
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
    for (int event = 0; event < EVENT_COUNT; event++)
        if (mentions(&pattern, events[event].name, events[event].help))
            list_row(&text, "catch", &(Command){.name = events[event].name, .help = events[event].help});
    for (Term term = 0; term < TERM_COUNT; term++)
        if (mentions(&pattern, terms[term].name, terms[term].help))
            list_term(&text, term);
    regfree(&pattern);
    text_add(&text, text.length ? "" : "No command, topic, event or $name mentions that.\n");
    return say_text(console, &text);
}
