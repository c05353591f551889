/* The command `skip`. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/output.h"
#include "debug/frames.h"
#include "debug/skips.h"

static bool has_skip_in(const Skips *skips, int first, int last) {
    for (size_t i = 0; i < skips->list.count; i++)
        if (skips->list.items[i].number >= first && skips->list.items[i].number <= last)
            return true;
    return false;
}

static bool switch_skips(Console *console, const char *numbers, bool deletes, bool enables) {
    int first = 1;
    int last = INT32_MAX;
    do {
        if (*numbers && !take_range(console, &numbers, &first, &last))
            return false;
        if (last != INT32_MAX && !has_skip_in(session_skips(console->session), first, last))
            return reject(console, "No skip number %d.", first);
        if (deletes)
            session_delete_skips(console->session, first, last);
        else
            session_enable_skips(console->session, first, last, enables);
    } while (*numbers);
    return true;
}

/* The selected frame's subroutine, macro or file. The caller frees it; it is null on errors. */
static char *present_name(Console *console, bool is_file) {
    const Program *const program = session_program(console->session);
    const Backtrace backtrace = session_backtrace(console->session, session_selected(console->session));
    const Frame *const frame =
        backtrace.frames.count ? &backtrace.frames.items[session_frame_level(console->session)] : NULL;
    Text name = {0};
    if (frame && is_file)
        text_add(&name, program_file_path(program, frame->span.file));
    else if (frame && frame->site == NO_SITE && frame->entry != OUTERMOST &&
             !program_label_at(program, frame->entry))
        text_printf(&name, "*%d", frame->entry);
    else if (frame && (frame->site != NO_SITE || frame->entry != OUTERMOST))
        format_frame(&name, program, *frame);
    else
        text_set(&console->error, "The ghost is in no subroutine or macro; name one.");
    free(backtrace.frames.items);
    return name.length ? text_take(&name) : NULL;
}

bool run_skip(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const bool deletes = take_word(&arguments, "delete");
    const bool enables = !deletes && take_word(&arguments, "enable");
    if (deletes || enables || take_word(&arguments, "disable"))
        return switch_skips(console, arguments, deletes, enables);
    const bool is_file =
        take_word(&arguments, "file") || take_word(&arguments, "-file") || take_word(&arguments, "-fi");
    if (!is_file && !take_word(&arguments, "function") && !take_word(&arguments, "-function"))
        take_word(&arguments, "-fu");
    char *const name = *arguments ? read_path(console, arguments) : present_name(console, is_file);
    if (!name)
        return false;
    const Skip *const skip =
        session_add_skip(console->session, name, is_file, !console->script.is_session, &console->error);
    if (skip)
        say(console, "%s %s will be skipped when stepping.\n", is_file ? "File" : "Function", name);
    free(name);
    return skip;
}

bool info_skip(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Skips *const skips = session_skips(console->session);
    say(console, skips->list.count ? "Num Enb What\n" : "Not skipping any files or functions.\n");
    for (size_t i = 0; i < skips->list.count; i++) {
        const Skip *const skip = &skips->list.items[i];
        say(console, "%-3d %-3s %s %s\n", skip->number, skip->enabled ? "y" : "n",
            skip->is_file ? "file" : "function", skip->name);
    }
    return true;
}
