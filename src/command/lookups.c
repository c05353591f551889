/* The topics of `info` that find things in the selected ghost's program. */
#include "command/handlers.h"

#include <string.h>

#include "base/pattern.h"
#include "console/arguments.h"
#include "console/locations.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/runs.h"
#include "debug/uses.h"
#include "debug/values.h"

static void format_address_range(Text *out, const Program *program, const Set *code, int first) {
    int end = first;
    while (set_has(code, end))
        end++;
    text_add(out, "starts at address ");
    format_code_address(out, program, first);
    text_add(out, " and ends at ");
    format_code_address(out, program, end);
    text_add(out, ".\n");
}

bool info_line(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int index = 0;
    FileLine line;
    if (!take_line(console, &arguments, &index, &line) || !at_end(console, arguments))
        return false;
    const Program *const program = session_match(console->session)->programs[index];
    const char *const path = program_file_path(program, line.file);
    const Set code = program_code_on(program, line);
    const Set later = program_addresses_from(program, &(FileLine){line.file, line.line});
    Text text = {0};
    if (line.line > source_line_count(program_file(program, line.file)))
        return reject(console, "Line number %d is out of range for \"%s\".", line.line, path);
    FOR_EACH(address, &code)
        if (address == 0 || !set_has(&code, address - 1)) {
            text_printf(&text, "Line %d of \"%s\" ", line.line, path);
            format_address_range(&text, program, &code, address);
        }
    const Set branches = program_branches_for(program, line);
    FOR_EACH(address, &branches)
        text_printf(&text, "Line %d of \"%s\" is done by the test at address %d, when that jumps.\n",
                    line.line, path, address);
    if (!set_size(&code) && !set_size(&branches)) {
        text_printf(&text, "Line %d of \"%s\" is at address ", line.line, path);
        format_code_address(&text, program, MIN(set_next(&later, 0), program->length));
        text_add(&text, " but contains no code.\n");
    }
    return say_text(console, &text);
}

bool info_source(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int index = 0;
    FileLine line;
    if (!take_line(console, &arguments, &index, &line))
        return false;
    const Program *const program = session_match(console->session)->programs[index];
    const Source *const source = program_file(program, line.file);
    char *const path = source->provenance == FROM_FILE ? realpath(source->name, NULL) : NULL;
    say(console, "Current source file is %s\n", source->name);
    if (path || source->provenance == FROM_BUNDLE)
        say(console, "Located in %s\n", path ? path : "ghostdbg itself; 'edit' makes a copy");
    say(console, "Contains %d line%s.\nIts program has %d of %d instructions, from %d file%s.\n",
        source_line_count(source), plural((uint64_t)source_line_count(source)), program->length,
        MAX_INSTRUCTIONS, program_file_count(program), plural((uint64_t)program_file_count(program)));
    free(path);
    return true;
}

bool info_sources(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Setup *const setup = &session_match(console->session)->setup;
    for (int i = 0; i < setup->program_count; i++)
        for (int file = 0; file < program_file_count(setup->programs[i]); file++)
            say(console, "#%d: %s%s\n", i, file ? "  " : "", program_file(setup->programs[i], file)->name);
    return true;
}

/* Code and memory have addresses of their own, so a plain number is looked up in both. */
bool info_symbol(Console *console, const Command *command, const char *arguments) {
    const Program *const program = session_program(console->session);
    const Symbol *const named = scope_symbol(session_scope(console->session), arguments);
    const bool is_code = (named && named->is_label) || strstr(arguments, "pc");
    ShownValue value;
    Text text = {0};
    if (!*arguments)
        return reject_topic_usage(console, "info", command);
    if (!session_inspect(console->session, arguments, &value, &console->error))
        return false;
    const int address = value.number >= 0 && value.number <= 255 ? (int)value.number : NO_ADDRESS;
    const bool is_in_program = address >= 0 && address < program->length && *arguments != '&';
    const Symbol *const label = is_in_program ? program_label_before(program, address) : NULL;
    if (label && label->address == address)
        text_printf(&text, "%s in the code\n", label->spelling);
    else if (label)
        text_printf(&text, "%s + %d in the code\n", label->spelling, address - label->address);
    if (address >= 0 && !is_code && program->cell_symbols[CELL_MEMORY + address] != NO_SYMBOL) {
        format_cell(&text, program, CELL_MEMORY + address);
        text_add(&text, " in memory\n");
    }
    if (!text.length)
        text_printf(&text, "No symbol matches %s.\n", arguments);
    return say_text(console, &text);
}

static bool is_subroutine(Session *session, const Symbol *label) {
    const Flow *const flow = session_flow(session, session_program_index(session, session_selected(session)));
    bool is_called = label->kind == SYMBOL_PROC || label->address == 0;
    FOR_EACH(call, &flow->calls)
        is_called |= constant_target(&flow->program->code[call]) == label->address;
    return is_called;
}

bool info_address(Console *console, const Command *command, const char *arguments) {
    const Program *const program = session_program(console->session);
    const Symbol *const symbol = scope_symbol(session_scope(console->session), arguments);
    const Set uses = program_uses_of(program, arguments);
    const Argument *const argument = scope_resolve(session_scope(console->session), arguments).argument;
    Text text = {0};
    if (!*arguments)
        return reject_topic_usage(console, "info", command);
    if (argument && !symbol) {
        say(console, "Symbol \"%s\" stands for %s here.\n", argument->name, argument->text);
        return true;
    }
    if (!symbol && !set_size(&uses)) {
        text_set(&console->error, "No symbol \"%s\" in %s.", arguments, program->source->name);
        program_suggest(&console->error, program, arguments, false);
        return false;
    }
    text_printf(&text, "Symbol \"%s\" is ", symbol ? symbol->spelling : arguments);
    if (!symbol) {
        text_printf(&text, "a macro, first used at address %d", set_next(&uses, 0));
    } else if (symbol->is_label) {
        text_printf(&text, "a %s at address %d",
                    is_subroutine(console->session, symbol) ? "function" : "label", symbol->address);
    } else if (symbol->value.kind == OPERAND_MEMORY) {
        text_printf(&text, "%s in memory at address %d", symbol->length ? "an array" : "a variable",
                    symbol->value.value);
    } else {
        text_add(&text, symbol->value.kind == OPERAND_CONSTANT ? "the constant " : "another name for ");
        format_operand(&text, symbol->value);
    }
    text_add(&text, ".\n");
    return say_text(console, &text);
}

static bool is_first_use(const Program *program, size_t site) {
    const Site *const sites = program->sites.items;
    for (size_t other = 0; other < site; other++)
        if (sites[other].kind == SITE_MACRO && strcmp(sites[other].name, sites[site].name) == 0)
            return false;
    return sites[site].kind == SITE_MACRO;
}

static void format_labels(Text *out, Session *session, const regex_t *pattern, bool subroutines,
                          const char *heading) {
    const Program *const program = session_program(session);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (!symbol_is_listed_label(program, symbol) || is_subroutine(session, symbol) != subroutines ||
            !pattern_matches(pattern, symbol->spelling))
            continue;
        text_printf(out, "%s%s:\t%s\n", heading, span_line_name(program, symbol->span).text,
                    symbol->spelling);
        heading = "";
    }
}

bool info_functions(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Program *const program = session_program(console->session);
    const char *heading = "Macros:\n";
    regex_t pattern;
    Text text = {0};
    if (!pattern_compile(&pattern, arguments, &console->error))
        return false;
    format_labels(&text, console->session, &pattern, true, "Subroutines:\n");
    for (size_t site = 0; site < program->sites.count; site++)
        if (program->sites.items[site].kind == SITE_MACRO &&
            pattern_matches(&pattern, program->sites.items[site].name) && is_first_use(program, site)) {
            text_printf(&text, "%s\t%s\n", heading, program->sites.items[site].name);
            heading = "";
        }
    format_labels(&text, console->session, &pattern, false, "Other labels:\n");
    regfree(&pattern);
    if (!text.length)
        text_printf(&text, "No label or macro of %s matches.\n", program->source->name);
    return say_text(console, &text);
}

static void format_use(Text *out, const Program *program, const UsesFound *uses, int address) {
    static const char *const verbs[USE_KIND_COUNT] = {"read",   "written",     "jumped to",
                                                      "called", "returned to", "named"};
    Text kinds = {0};
    for (UseKind kind = 0; kind < USE_KIND_COUNT; kind++)
        if (set_has(&uses->of_kind[kind], address))
            text_printf(&kinds, "%s%s", kinds.length ? ", " : "", verbs[kind]);
    if (kinds.length) {
        text_add(&kinds, set_has(&uses->computed, address) ? "?" : "");
        text_printf(out, "%-14s line %-4s %s\n", kinds.bytes, program_line_name(program, address).text,
                    program_written(program, address));
    }
    text_free(&kinds);
}

bool info_uses(Console *console, const Command *command, const char *arguments) {
    const Program *const program = session_program(console->session);
    UsesFound uses;
    Text text = {0};
    if (!*arguments)
        return reject_topic_usage(console, "info", command);
    if (!session_uses(console->session, arguments, &uses, &console->error))
        return false;
    for (int address = 0; address < program->length; address++)
        format_use(&text, program, &uses, address);
    if (!text.length)
        text_printf(&text, "No instruction of %s uses %s as an operand.\n", program->source->name, arguments);
    if (set_size(&uses.computed))
        text_add(&text, "? goes through a pointer or a computed jump, and so only may.\n");
    return say_text(console, &text);
}
