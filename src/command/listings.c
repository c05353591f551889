#include "command/listings.h"

#include <string.h>

#include "command/arguments.h"
#include "command/locations.h"
#include "command/output.h"
#include "debug/frames.h"

enum { LIST_LINES = 10 };

static bool choose_lines(Console *console, const char *arguments, Listing *next) {
    const Listing before = console->listing;
    const bool back = strcmp(arguments, "-") == 0;
    if (before.last && (back || !*arguments)) {
        *next = before;
        next->first = back ? MAX(before.first - LIST_LINES, 1) : before.last + 1;
        next->last = back ? before.first - 1 : before.last + LIST_LINES;
        return next->last >= 1 || reject(console, "Already at the start of the file.");
    }
    FileLine line;
    arguments += back;
    if (!take_line(console, &arguments, &next->program, &line))
        return false;
    const bool range = *arguments == ',';
    arguments = skip_spaces(arguments + range);
    next->file = line.file;
    next->first = range ? line.line : MAX(line.line - LIST_LINES / 2, 1);
    line.line = MIN(next->first, INT32_MAX - LIST_LINES) + LIST_LINES - 1;
    int other_program = 0;
    if (range && *arguments && !take_line(console, &arguments, &other_program, &line))
        return false;
    next->last = line.line;
    return at_end(console, arguments);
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
    console->listing = listing;
    Text text = {0};
    for (int line = listing.first; line <= listing.last; line++)
        text_printf(&text, "%-*d%s\n", *source_line(source, line) ? 8 : 0, line, source_line(source, line));
    return say_text(console, &text);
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
    int last = whole ? MAX_INSTRUCTIONS : first + LIST_LINES - 1;
    arguments = skip_spaces(arguments + range);
    if ((range && !take_address(console, &arguments, &index, &last)) || !at_end(console, arguments))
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

static void format_arguments(Text *out, const Program *program, int site) {
    if (site == NO_SITE)
        return;
    text_add(out, " (macro");
    for (size_t i = 0; i < program->arguments.count; i++)
        if (program->arguments.items[i].site == site)
            text_printf(out, ", %s=%s", program->arguments.items[i].name, program->arguments.items[i].text);
    text_add(out, ")");
}

bool run_backtrace(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const int ghost = session_selected(console->session);
    const Program *const program = session_program(console->session);
    const Backtrace backtrace = session_backtrace(console->session, ghost);
    if (!backtrace.frames.count)
        return reject(console, "Ghost %d has not run yet.", ghost);
    Text text = {0};
    if (backtrace.ended)
        text_add(&text, "The run has ended. Its last instruction was in:\n");
    for (size_t level = 0; level < backtrace.frames.count; level++) {
        text_printf(&text, "#%-2zu ", level);
        format_frame(&text, program, backtrace.frames.items[level]);
        format_arguments(&text, program, backtrace.frames.items[level].site);
        text_add(&text, " at ");
        format_span(&text, program, backtrace.frames.items[level].span);
        text_add(&text, "\n");
    }
    free(backtrace.frames.items);
    return say_text(console, &text);
}
