#include "console/arrivals.h"

#include <string.h>

#include "analysis/clashes.h"
#include "console/command.h"
#include "console/displays.h"
#include "console/interpreter.h"
#include "console/notices.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/audit.h"
#include "debug/collisions.h"
#include "debug/frames.h"
#include "debug/runs.h"
#include "game/trace.h"

/* `ghost 0, tick 390, lwalling1 at brilliant.g:203` */
static void format_position(Text *out, Session *session, const char *first_word) {
    const Game *const game = session_game(session);
    const int ghost = session_selected(session);
    text_printf(out, "%s %d, tick %d", first_word, ghost, game->status.tick);
    if (is_running(game, ghost)) {
        text_add(out, ", ");
        format_place(out, session_program(session), game->ghosts[ghost].cpu.pc,
                     session_shown_span(session, ghost));
    } else if (game->status.running == ghost) {
        text_add(out, ", after a run that ");
        explain_end(out, session_latest_run(session));
        if (session_latest_run(session)->end == RUN_BUDGET)
            text_add(out, "\n'info profile run' shows where its steps went.");
    } else if (session_shows_collision(session)) {
        text_add(out, ", at the collision");
    } else {
        text_add(out, game->ghosts[ghost].runs ? ", between runs" : ", before its first run");
    }
    text_add(out, "\n");
}

/* As in gdb, the next `list` is then centred on this line. */
void echo_source(Console *console, Span span) {
    console->listing = (Listing){0};
    const Program *const program = session_program(console->session);
    console_print(console, TONE_ECHO, "%-7s %s\n", span_line_name(program, span).text,
                  skip_spaces(span_place(program, span).text));
}

static void echo_line(Console *console) {
    if (session_is_running(console->session))
        echo_source(console, session_shown_span(console->session, session_selected(console->session)));
    show_displays(console);
}

void report_moment(Console *console) {
    Text text = {0};
    format_position(&text, console->session, "Ghost");
    if (session_shows_collision(console->session))
        format_collision(&text, session_game(console->session), session_collider(console->session));
    say_text(console, &text);
}

void report_position(Console *console) {
    console->listing = (Listing){0}; /* even if the ghost is on no line */
    report_moment(console);
    echo_line(console);
}

/* `'inc a' at brilliant.g:7` */
static void format_written_at(Text *out, const Program *program, int pc) {
    text_printf(out, "'%s' at ", program_written(program, pc));
    format_span(out, program, program_span(program, pc));
}

/* For an array, the value is that of the one cell which was touched. */
static void format_watched(Text *out, const Session *session, const Hit *hit, const char *label,
                           int64_t value) {
    const Expr *const watched = hit->stop->watched;
    text_printf(out, "%s = ", label);
    if (watched->kind == NODE_ARRAY) {
        Cpu cpu = *session_cpu(session);
        cpu.cells[hit->cell] = (uint8_t)value;
        format_cells(out, cpu.cells + watched->value, watched->length, 'd');
    } else if (value == UNREADABLE) {
        text_add(out, "<unreadable>");
    } else {
        format_value_as(out, value, 'd');
    }
    text_add(out, "\n");
}

static void format_watch_hit(Text *out, const Session *session, const Stop *stop, const Hit *hit,
                             bool backward) {
    static const char *const verbs[2][2] = {{"Read", "Written"}, {"About to be read", "About to be written"}};
    text_printf(out, "%s %d: %s\n", stop_title(stop), stop->number, stop->spec.subject);
    if (hit->changed)
        format_watched(out, session, hit, "Old value", hit->old_value);
    format_watched(out, session, hit, hit->changed ? "New value" : "Value",
                   hit->changed ? hit->new_value : hit->old_value);
    if (hit->pc < 0)
        return;
    text_add(out, verbs[backward][hit->changed]);
    if (stop->watched->kind == NODE_ARRAY) {
        text_add(out, " at ");
        format_cell(out, session_program(session), hit->cell);
    }
    text_add(out, " by ");
    format_written_at(out, session_program(session), hit->pc);
    text_add(out, ".\n");
}

/* The events whose descriptions need the session are worded here. The rest use describe() in their row of the
 * table of events. */
static void format_catch_detail(Text *out, Session *session, const Stop *stop, const Hit *hit) {
    const Game *const game = session_game(session);
    const Program *const program = game_program(game, hit->ghost);
    const Pose where = game->view.lambdaman;
    const Occurrence occurrence = hit->occurrence;
    switch (stop->spec.event) {
    case EVENT_END:
        text_add(out, "It ");
        explain_turn(out, session_latest_run(session), TENSE_FUTURE);
        break;
    case EVENT_OVERRULED:
        text_add(out, "It ");
        explain_turn(out, session_latest_run(session), TENSE_PAST);
        explain_rule(out, session_latest_run(session));
        break;
    case EVENT_WRAP:
        format_written_at(out, program, hit->pc);
        text_printf(out, " gave %d, which wrapped to %d.\n", occurrence.value, (uint8_t)occurrence.value);
        break;
    case EVENT_UNINIT:
        format_written_at(out, program, hit->pc);
        text_add(out, " read ");
        format_cell(out, program, occurrence.value);
        text_add(out, ", which had never been written.\n");
        break;
    case EVENT_CIRCLING:
        text_printf(out, "If he stayed where he is, it would go round one loop of %d moves for ever.\n",
                    occurrence.value);
        break;
    case EVENT_DEATH:
    case EVENT_EATEN: format_collision(out, game, hit->ghost); break;
    case EVENT_FRIGHT:
        text_printf(out, "Lambda-Man ate the power pill at %d,%d; fright lasts until tick %d.\n", where.x,
                    where.y, game->status.fright_end);
        break;
    default:
        if (!events[stop->spec.event].describe)
            break;
        format_written_at(out, program, occurrence.pc);
        text_add(out, ": ");
        events[stop->spec.event].describe(out, program, occurrence);
        text_add(out, ".\n");
    }
}

static void format_failed_assert(Text *out, const Session *session, const Hit *hit) {
    Assertion assertion;
    Text ignored = {0};
    if (hit->stop) {
        format_title(out, hit->stop);
        text_add(out, ": ");
    }
    if (hit->assert->is_pointer_check) {
        text_add(out, "Pointer clash at ");
        format_span(out, session_program(session), hit->assert->span);
        text_add(out, ": ");
        format_pointer_hit(out, session_program(session), hit->assert,
                           session_cpu(session)->cells[hit->assert->pointer]);
        text_add(out, ".\n");
        return;
    }
    text_printf(out, "Assertion %s at ", hit->error ? "could not be worked out" : "failed");
    format_span(out, session_program(session), hit->assert->span);
    text_printf(out, ": %s", hit->assert->written);
    if (session_retest(session, hit->assert, &assertion, &ignored))
        format_sides(out, assertion);
    text_printf(out, "%s%s\n", hit->error ? ". " : "", hit->error ? hit->error : "");
    text_free(&ignored);
}

bool format_hit(Text *out, Session *session, const Hit *hit, bool backward) {
    const Stop *const stop = hit->stop;
    if (hit->assert) {
        format_failed_assert(out, session, hit);
        return false;
    }
    if (hit->error)
        text_printf(out, "Stop %d could not be worked out: %s\n", stop->number, hit->error);
    if (is_watch(&stop->spec)) {
        format_watch_hit(out, session, stop, hit, backward);
        return false;
    }
    format_title(out, stop);
    text_add(out, ", ");
    format_position(out, session, "ghost");
    if (stop->spec.kind == STOP_CATCH)
        format_catch_detail(out, session, stop, hit);
    return true;
}

static void report_hits(Console *console, const Arrival *arrival) {
    Text text = {0};
    bool silent = !arrival->at_location;
    bool has_position = false;
    if (arrival->switched)
        text_printf(&text, "[Switching to ghost %d]\n", session_selected(console->session));
    for (size_t i = 0; i < arrival->hits->count; i++) {
        const Hit *const hit = &arrival->hits->items[i];
        if (!hit->silent)
            has_position |= format_hit(&text, console->session, hit, arrival->backward);
        silent &= hit->silent;
        if (i == 0 && hit->stop)
            format_title(&console->status, hit->stop);
        else if (i == 0)
            text_add(&console->status, hit->assert->is_pointer_check ? "Pointer clash" : "Assertion failed");
    }
    if (!has_position)
        format_position(&text, console->session, "Ghost");
    if (!silent) {
        say(console, "%s", text.bytes);
        echo_line(console);
    }
    text_free(&text);
}

static bool report_end(Console *console) {
    const Session *const session = console->session;
    if (session_game(session)->status.outcome == OUTCOME_ABORTED && !console->script.is_session) {
        console->exit.bad_input = true;
        return reject(console, "%s: %s.", session_match(session)->lambdaman->name,
                      text_string(&session_player(session)->error));
    }
    Text text = {0};
    text_add(&text, "The game is over. ");
    format_outcome(&text, session_game(session));
    text_printf(&console->status, "%s: %s", console->status.length ? ", game over" : "Game over",
                session_game(session)->status.lives ? outcome_name(session_game(session)->status.outcome)
                                                    : "no lives");
    return say_text(console, &text);
}

/* Looks in the session's audit of asserts, and then among the hits: if the user catches asserts, a motion may
 * stop at a failure that the audit has already passed. */
static bool find_failed_assert(Session *session, const Arrival *arrival, Hit *failure) {
    if (session_find_failed_assert(session, failure))
        return true;
    for (size_t i = 0; i < arrival->hits->count; i++)
        if (!arrival->hits->items[i].stop) {
            *failure = arrival->hits->items[i];
            return true;
        }
    return false;
}

static bool report_arrival(Console *console, const Arrival *arrival) {
    Hit failure;
    if (console->exit.asserts_fail && find_failed_assert(console->session, arrival, &failure)) {
        text_clear(&console->error);
        format_failed_assert(&console->error, console->session, &failure);
        console->error.bytes[--console->error.length] = '\0';
        return false;
    }
    if (arrival->kind == ARRIVED_AT_STOP) {
        report_hits(console, arrival);
        return !game_over(session_game(console->session)) || report_end(console);
    }
    if (arrival->kind == ARRIVED_AT_END && session_shows_collision(console->session))
        report_position(console);
    if (arrival->kind == ARRIVED_AT_END)
        return report_end(console);
    if (arrival->kind == ARRIVED_AT_START) {
        say(console, "No more reverse-execution history.\n");
        text_add(&console->status, "Start of history");
    }
    if (arrival->stepped)
        echo_line(console);
    else
        report_position(console);
    if (arrival->kind != INTERRUPTED)
        return true;
    text_add(&console->status, "Interrupted");
    return reject(console, "Interrupted.");
}

static void queue_commands(CommandQueue *queue, const Hit *hit) {
    if (!hit->stop || !hit->stop->commands.count)
        return;
    const Lines *const commands = &hit->stop->commands;
    StopCommands batch = {.frame = hit->frame};
    for (size_t i = 0; i < commands->count; i++)
        if (strcmp(commands->items[i], SILENT) != 0)
            PUSH(batch.lines, xstrdup(commands->items[i]));
    PUSH(*queue, batch);
}

bool console_arrive(Console *console, Arrival arrival) {
    /* Commands left from an earlier stop are dropped, since they would now run at the wrong moment. */
    command_queue_clear(&console->input.queue);
    if (console_runs_hooks(console) && command_named(console->commands, "hook-stop")) {
        StopCommands hook = {0};
        PUSH(hook.lines, xstrdup("hook-stop"));
        PUSH(console->input.queue, hook);
    }
    for (size_t i = 0; i < arrival.hits->count && !arrival.backward; i++)
        queue_commands(&console->input.queue, &arrival.hits->items[i]);

    text_clear(&console->status);
    hint_after_long_trace(console);
    if (console->front.arrive)
        console->front.arrive(console->front.context, &arrival);
    return report_arrival(console, &arrival);
}
