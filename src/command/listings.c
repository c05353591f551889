/* The commands that show and search code. */
#include "command/handlers.h"

#include <string.h>

#include "base/pattern.h"
#include "console/arguments.h"
#include "console/locations.h"
#include "console/output.h"

enum { DISASSEMBLED = 10 }; /* instructions, if only the first is given */

static bool choose_lines(Console *console, const char *arguments, Listing *next) {
    const Listing before = console_listing(console);
    const int size = console->settings.list_size;
    arguments += strcmp(arguments, "+") == 0;
    const bool back = strcmp(arguments, "-") == 0;
    if (before.last && (back || !*arguments)) {
        *next = before;
        next->first = back ? MAX(before.first - size, 1) : before.last + 1;
        next->last = back ? before.first - 1 : before.last + size;
        next->line = (next->first + next->last) / 2;
        return next->last >= 1 || reject(console, "Already at the start of the file.");
    }
    FileLine line;
    arguments += back;
    if (!take_line(console, &arguments, &next->program, &line))
        return false;
    const bool range = *arguments == ',';
    arguments = skip_spaces(arguments + range);
    next->file = line.file;
    next->line = line.line;
    next->first = range ? line.line : MAX(line.line - size / 2, 1);
    line.line = MIN(next->first, INT32_MAX - size) + size - 1;
    int other_program = 0;
    if (range && *arguments == '+') {
        if (!take_number(console, &arguments, "The count", 0, INT32_MAX - next->first, &line.line))
            return false;
        line.line += next->first;
    } else if (range && *arguments && !take_line(console, &arguments, &other_program, &line)) {
        return false;
    }
    next->last = line.line;
    return at_end(console, arguments);
}

/* As in gdb, the source pane shows the lines in place of the console, if it can. */
static bool is_for_source_pane(const Console *console, const Listing *listing) {
    const Session *const session = console->session;
    return console->front.has_screen && console->arrangement.rows[PANE_SOURCE] &&
           !console->redirection.pipe &&
           listing->program == session_program_index(session, session_selected(session));
}

bool run_list(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Listing listing = {0};
    if (!choose_lines(console, arguments, &listing))
        return false;
    const Source *const source =
        program_file(session_match(console->session)->programs[listing.program], listing.file);
    if (listing.first > source_line_count(source))
        return reject(console, "Line %d is past the end: %s has %d lines.", listing.first, source->name,
                      source_line_count(source));
    if (listing.last < listing.first)
        return reject(console, "The last line comes before the first.");
    listing.last = MIN(listing.last, source_line_count(source));
    listing.motions = session_revision(console->session).motions;
    console->listing = listing;
    Text text = {0};
    for (int line = listing.first; line <= listing.last; line++)
        text_printf(&text, "%-*d%s\n", *source_line(source, line) ? 8 : 0, line, source_line(source, line));
    console->has_listed = is_for_source_pane(console, &listing);
    console_print(console, console->has_listed ? TONE_ECHO : TONE_RESULT, "%s", text_string(&text));
    text_free(&text);
    return true;
}

bool run_disassemble(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Session *const session = console->session;
    const bool whole = !*arguments;
    int index = 0;
    int first = 0;
    if (!take_address(console, &arguments, &index, &first))
        return false;
    const Program *const program = session_match(session)->programs[index];
    const bool range = *arguments == ',';
    int last = whole ? MAX_INSTRUCTIONS : first + DISASSEMBLED - 1;
    arguments = skip_spaces(arguments + range);
    if (range && !take_address(console, &arguments, &index, &last))
        return false;
    if (!at_end(console, arguments))
        return false;
    const bool running = program == session_program(session) && session_is_running(session);
    Text text = {0};
    for (int address = whole ? 0 : first; address <= MIN(last, program->length - 1); address++) {
        const Symbol *const label = program_label_at(program, address);
        if (label)
            text_printf(&text, "%s:\n", label->spelling);
        text_printf(&text, "%s %3d  ", running && address == session_cpu(session)->pc ? "=>" : "  ", address);
        format_instruction(&text, &program->code[address]);
        text_add(&text, "\n");
    }
    return say_text(console, &text);
}

/* As in gdb, it starts from the last line that was listed, and does not wrap round. */
bool run_search(Console *console, const Command *command, const char *arguments) {
    const Listing listing = console_listing(console);
    regex_t pattern;
    int program = listing.program;
    FileLine line = {listing.file, listing.last};
    const char *here = "";
    if (!*arguments && !console->last_search)
        return reject_usage(console, command);
    if (!listing.last && !take_line(console, &here, &program, &line))
        return false;
    if (!pattern_compile(&pattern, *arguments ? arguments : console->last_search, &console->error))
        return false;
    if (*arguments) {
        free(console->last_search);
        console->last_search = xstrdup(arguments);
    }
    const Source *const source = program_file(session_match(console->session)->programs[program], line.file);
    const int start = line.line;
    bool found = false;
    while (!found && (line.line += command->variant) >= 1 && line.line <= source_line_count(source) &&
           !is_interrupted(&console->front.progress_hooks))
        found = pattern_matches(&pattern, source_line(source, line.line));
    regfree(&pattern);
    if (!found)
        return reject(console, "Expression not found %s line %d of %s.",
                      command->variant > 0 ? "after" : "before", start, source->name);
    console->listing = (Listing){.program = program,
                                 .file = line.file,
                                 .first = line.line,
                                 .last = line.line,
                                 .motions = session_revision(console->session).motions};
    say(console, "%-7d %s\n", line.line, source_line(source, line.line));
    return true;
}
