/* The commands about frames, and those that move pc. */
#include "command/handlers.h"

#include "command/info.h"
#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/locations.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/changes.h"
#include "debug/frames.h"

static Backtrace backtrace_of(Console *console) {
    return session_backtrace(console->session, session_selected(console->session));
}

static void format_arguments(Text *out, const Program *program, int site, const char *before,
                             const char *between, const char *after) {
    if (site == NO_SITE)
        return;
    const Site *const use = &program->sites.items[site];
    for (int i = use->first_argument; i < use->first_argument + use->argument_count; i++)
        text_printf(out, "%s%s%s%s%s", before, program->arguments.items[i].name, between,
                    program->arguments.items[i].text, after);
}

static void format_level(Text *out, const Program *program, const Backtrace *backtrace, size_t level) {
    const Frame frame = backtrace->frames.items[level];
    text_printf(out, "#%-2zu ", level);
    format_frame(out, program, frame);
    text_add(out, frame.site == NO_SITE ? "" : " (macro");
    format_arguments(out, program, frame.site, ", ", "=", "");
    text_add(out, frame.site == NO_SITE ? " at " : ") at ");
    format_span(out, program, frame.span);
    text_add(out, "\n");
}

static void format_locals_at(Text *out, Session *session, int level) {
    const int selected = session_frame_level(session);
    Text ignored = {0};
    if (session_select_frame(session, level, &ignored))
        format_locals(out, session, "        ");
    session_select_frame(session, selected, &ignored);
    text_free(&ignored);
}

bool run_backtrace(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const bool full = take_word(&arguments, "full") || take_word(&arguments, "-full");
    int wanted = BUDGET;
    if (*arguments && !read_number(console, arguments, "The count", -INT32_MAX, INT32_MAX, &wanted))
        return false;
    const Backtrace backtrace = backtrace_of(console);
    if (!backtrace.frames.count)
        say(console, "Ghost %d has not run yet.\n", session_selected(console->session));
    const size_t count = MIN((size_t)abs(wanted), backtrace.frames.count);
    const size_t first = wanted < 0 ? backtrace.frames.count - count : 0;
    Text text = {0};
    if (backtrace.ended)
        text_add(&text, "The run has ended. Its last instruction was in:\n");
    for (size_t level = first; level < first + count; level++) {
        format_level(&text, session_program(console->session), &backtrace, level);
        if (full)
            format_locals_at(&text, console->session, (int)level);
    }
    text_add(&text, first + count < backtrace.frames.count ? "(More stack frames follow...)\n" : "");
    free(backtrace.frames.items);
    return say_text(console, &text);
}

static bool report_frame(Console *console) {
    const Program *const program = session_program(console->session);
    const Backtrace backtrace = backtrace_of(console);
    const size_t level = (size_t)session_frame_level(console->session);
    Text text = {0};
    format_level(&text, program, &backtrace, level);
    say_text(console, &text);
    echo_source(console, backtrace.frames.items[level].span);
    free(backtrace.frames.items);
    return true;
}

static bool must_have_run(Console *console) {
    const int ghost = session_selected(console->session);
    return session_game(console->session)->ghosts[ghost].runs ||
           reject(console, "Ghost %d has not run yet.", ghost);
}

bool run_frame(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int level = 0;
    if (!*arguments) {
        report_moment(console);
        if (session_is_running(console->session) || session_frame_level(console->session))
            return report_frame(console);
        return true;
    }
    if (take_word(&arguments, "apply") || take_word(&arguments, "function") ||
        take_word(&arguments, "address") || take_word(&arguments, "view"))
        return reject(
            console,
            "Frames go by their levels, which 'backtrace' lists; 'backtrace full' adds their variables.");
    take_word(&arguments, "level");
    if (!read_number(console, arguments, "The level", 0, INT32_MAX, &level) || !must_have_run(console))
        return false;
    return session_select_frame(console->session, level, &console->error) && report_frame(console);
}

/* As in gdb, a count that is too large stops at the last frame, but with no count that is an error. */
bool run_up_down(Console *console, const Command *command, const char *arguments) {
    const bool is_silent = take_word(&arguments, "-silently");
    const bool is_bare = !*arguments;
    int count = 1;
    if (!must_have_run(console))
        return false;
    if (!is_bare && !read_number(console, arguments, "The count", -INT16_MAX, INT16_MAX, &count))
        return false;
    const Backtrace backtrace = backtrace_of(console);
    const int wanted = session_frame_level(console->session) + count * command->variant;
    const int level = MAX(0, MIN(wanted, (int)backtrace.frames.count - 1));
    free(backtrace.frames.items);
    if (is_bare && level != wanted)
        return reject(console, wanted < 0 ? "Bottom (innermost) frame selected; you cannot go down."
                                          : "Initial frame selected; you cannot go up.");
    if (!session_select_frame(console->session, level, &console->error))
        return false;
    return is_silent || report_frame(console);
}

bool run_return(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (*arguments)
        return reject(console,
                      "A subroutine has no one place for its result: 'set var' it, and then 'return'.");
    return session_return(console->session, &console->error) && report_frame(console);
}

bool run_jump(Console *console, const Command *command, const char *arguments) {
    Session *const session = console->session;
    const int ghost = session_selected(session);
    int program = 0;
    Set addresses;
    Set if_taken;
    if (!*arguments)
        return reject_usage(console, command);
    if (!take_addresses(console, &arguments, &program, &addresses, &if_taken) || !at_end(console, arguments))
        return false;
    if (program != session_program_index(session, ghost))
        return reject(console, "Ghost %d does not run that program.", ghost);
    if (set_size(&if_taken))
        return reject(console,
                      "A test does that line's jump. To make the jump, go to its target: 'jump *%d'.",
                      session_program(session)->positions[set_next(&if_taken, 0)].target);
    if (set_size(&addresses) > 1)
        return reject(console, "That is in %d places; choose one, such as *%d.", set_size(&addresses),
                      set_next(&addresses, 0));
    const Change change = {.kind = CHANGE_PC, .ghost = ghost, .value = set_single(&addresses)};
    if (!session_change(session, change, &console->error))
        return false;
    say(console, "Continuing at %d.\n", set_single(&addresses));
    return console_arrive(console, session_continue_from_jump(session));
}

static void format_neighbour(Text *out, const Program *program, const char *relation, Frame frame) {
    text_printf(out, " %s ", relation);
    format_frame(out, program, frame);
    text_add(out, " at ");
    format_span(out, program, frame.span);
    text_add(out, "\n");
}

bool info_frame(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    if (!must_have_run(console))
        return false;
    const Program *const program = session_program(console->session);
    const Backtrace backtrace = backtrace_of(console);
    const size_t level = (size_t)session_frame_level(console->session);
    const Frame *const frame = &backtrace.frames.items[level];
    Text text = {0};
    text_printf(&text, "Stack level %zu, %s:\n pc = ", level,
                frame->site == NO_SITE ? "a frame of its own" : "a macro's frame");
    format_code_address(&text, program, frame->address);
    format_neighbour(&text, program, "in", *frame);
    if (level + 1 < backtrace.frames.count)
        format_neighbour(&text, program, frame->site == NO_SITE ? "called by" : "used by", frame[1]);
    if (level > 0)
        format_neighbour(&text, program, frame[-1].site == NO_SITE ? "caller of" : "user of", frame[-1]);
    format_arguments(&text, program, frame->site, " argument ", " = ", "\n");
    free(backtrace.frames.items);
    return say_text(console, &text);
}

bool info_args(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    if (!must_have_run(console))
        return false;
    const Backtrace backtrace = backtrace_of(console);
    Text text = {0};
    format_arguments(&text, session_program(console->session),
                     backtrace.frames.items[session_frame_level(console->session)].site, "", " = ", "\n");
    text_add(&text, text.length ? "" : "No arguments.\n");
    free(backtrace.frames.items);
    return say_text(console, &text);
}
