#include "console/notices.h"

#include <inttypes.h>

#include "console/output.h"
#include "console/wording.h"
#include "debug/runs.h"
#include "debug/stops.h"

static void print_bad_run(Console *console, const Recording *run) {
    Text text = {0};
    explain_end(&text, run);
    notify(console, "Note: at %s, ghost %d %s. 'catch %s' stops there.\n",
           moment_name(step_moment(run, run->count)).text, run->ghost, text.bytes,
           run->end == RUN_BUDGET ? "budget" : "fault");
    text_free(&text);
}

static void print_moved_stop(Console *console, const Stop *stop) {
    const Program *const program = session_match(console->session)->programs[stop->spec.location.program];
    const Span span = location_span(&stop->spec.location, program, set_next(&stop->addresses, 0));
    notify(console, "The line of stop %d is gone, so it has moved to line %s.\n", stop->number,
           span_line_name(program, span).text);
}

void print_notice(void *context, const Notice *notice) {
    Console *const console = context;
    switch (notice->kind) {
    case NOTICE_TRACE:
        console->traced_lines++;
        say(console, "%s", notice->text);
        break;
    case NOTICE_OUTPUT: say(console, "%s", notice->text); break;
    case NOTICE_BAD_RUN: print_bad_run(console, notice->run); break;
    case NOTICE_PLAYER_FAILED:
        notify(console, "Note: %s. 'ghostdbg play --trace' shows each failure.\n", notice->text);
        break;
    case NOTICE_FUTURE_DROPPED:
        if (!console->script.is_session)
            notify(console, "The future up to tick %" PRId64 " is dropped.\n", notice->number);
        break;
    case NOTICE_CHECKPOINT_EMPTIED:
        notify(console, "Dropped the changes that checkpoint %" PRId64 " had.\n", notice->number);
        break;
    case NOTICE_CHANGES_DROPPED:
        if (!console->script.is_session)
            notify(console, "Dropped your %" PRId64 " change%s to the game.\n", notice->number,
                   plural((uint64_t)notice->number));
        break;
    case NOTICE_STOP_LOST:
        notify(console, "Stop %" PRId64 " is off until a reload finds it again. %s\n", notice->number,
               notice->text);
        break;
    case NOTICE_STOP_MOVED:
        print_moved_stop(console, session_find_stop(console->session, (int)notice->number));
        break;
    case NOTICE_FILE_CHANGED:
        notify(console, "%s has changed on disk; 'reload' uses the new text.\n", notice->text);
        break;
    }
}

void hint_after_long_trace(Console *console) {
    enum { LONG_TRACE = 100 };
    if (console->traced_lines >= LONG_TRACE && session_tracing(console->session) == TRACE_ALL)
        notify(console, "'set trace selected' shows one ghost's trace, and 'set trace none' hides it all.\n");
    console->traced_lines = 0;
}

void print_warning_count(Console *console) {
    Diagnostics diagnostics = session_warnings(console->session);
    if (diagnostics.warnings)
        notify(console, "The checks give %zu warning%s; 'info warnings' shows %s.\n", diagnostics.warnings,
               plural(diagnostics.warnings), diagnostics.warnings == 1 ? "it" : "them");
    diagnostics_free(&diagnostics);
}
