/* The commands that show code. */
#include <string.h>

#include "command/commands.h"
#include "debug/explain.h"

enum { LIST_LINES = 10 };

static bool choose_lines(Console *console, const char *arguments, int *program, int *first, int *last) {
    const bool back = strcmp(arguments, "-") == 0;
    *program = console->listed_program;
    if (console->listed_last && (back || !*arguments)) {
        *first = back ? MAX(console->listed_first - LIST_LINES, 1) : console->listed_last + 1;
        *last = back ? console->listed_first - 1 : console->listed_last + LIST_LINES;
        return *last >= 1 || reject(console, "Already at the start of the file.");
    }
    arguments += back;
    if (!take_line(console, &arguments, program, first))
        return false;
    const bool range = *arguments == ',';
    arguments = skip_spaces(arguments + range);
    *first = range ? *first : MAX(*first - LIST_LINES / 2, 1);
    *last = MIN(*first, INT32_MAX - LIST_LINES) + LIST_LINES - 1;
    int other_program = 0;
    return (!range || !*arguments || take_line(console, &arguments, &other_program, last)) &&
           at_end(console, arguments);
}

bool run_list(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int program = 0;
    int first = 0;
    int last = 0;
    if (!choose_lines(console, arguments, &program, &first, &last))
        return false;
    const Source *const source = console->session->match->programs[program]->source;
    if (first > source_line_count(source))
        return reject(console, "Line %d is past the end: %s has %d lines.", first, source->name,
                      source_line_count(source));
    if (last < first)
        return reject(console, "The last line comes before the first.");
    console->listed_program = program;
    console->listed_first = first;
    console->listed_last = MIN(last, source_line_count(source));
    Text text = {0};
    for (int line = first; line <= console->listed_last; line++)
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
    const Program *const program = session->match->programs[index];
    const bool range = *arguments == ',';
    int last = whole ? MAX_INSTRUCTIONS : first + LIST_LINES - 1;
    arguments = skip_spaces(arguments + range);
    if ((range && !take_address(console, &arguments, &index, &last)) || !at_end(console, arguments))
        return false;
    const Game *const game = session_game(session);
    const bool running = program == session_program(session) && is_running(game, session->selected);
    Text text = {0};
    for (int address = whole ? 0 : first; address <= MIN(last, program->length - 1); address++) {
        const Symbol *const label = program_label_before(program, address);
        if (label && label->address == address)
            text_printf(&text, "%s:\n", label->spelling);
        text_printf(&text, "%s %3d  ",
                    running && address == game->ghosts[session->selected].cpu.pc ? "=>" : "  ", address);
        format_instruction(&text, &program->code[address]);
        text_add(&text, "\n");
    }
    return say_text(console, &text);
}

bool run_backtrace(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Session *const session = console->session;
    const Recording *const recording = session_latest_run(session);
    if (!recording)
        return reject(console, "Ghost %d has not run yet.", session->selected);
    const Program *const program = session_program(session);
    const int done = session_game(session)->ghosts[session->selected].cpu.steps;
    Text text = {0};
    if (done == recording->count)
        text_add(&text, "The run has ended. Its last instruction was in:\n");
    for (int step = MIN(done, recording->count - 1), level = 0; step != OUTERMOST;
         step = recording->steps[step].frame) {
        text_printf(&text, "#%-2d ", level++);
        format_frame(&text, recording, recording->steps[step].frame);
        text_printf(&text, " at %s:%d\n", source_basename(program->source),
                    program_line(program, recording->steps[step].pc));
    }
    return say_text(console, &text);
}
