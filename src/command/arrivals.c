#include "command/arrivals.h"

#include <inttypes.h>

#include "command/displays.h"
#include "command/output.h"
#include "command/wording.h"
#include "debug/runs.h"
#include "game/trace.h"

/* `ghost 0, tick 390, lwalling1 at brilliant.g:203` */
static void format_position(Text *out, Session *session, const char *first_word) {
    const Game *const game = session_game(session);
    const int ghost = session_selected(session);
    text_printf(out, "%s %d, tick %d", first_word, ghost, game->status.tick);
    if (is_running(game, ghost)) {
        text_add(out, ", ");
        format_place(out, session_program(session), game->ghosts[ghost].cpu.pc);
    } else if (game->status.running == ghost) {
        text_add(out, ", after a run that ");
        explain_end(out, session_latest_run(session));
    } else {
        text_add(out, game->ghosts[ghost].runs ? ", between runs" : ", before its first run");
    }
    text_add(out, "\n");
}

static void echo_line(Console *console) {
    const Session *const session = console->session;
    if (session_is_running(session)) {
        const Place place = program_place(session_program(session), session_cpu(session)->pc);
        console_print(console, TONE_ECHO, "%-7d %s\n", place.line, skip_spaces(place.text));
    }
    show_displays(console);
}

void report_position(Console *console) {
    Text text = {0};
    format_position(&text, console->session, "Ghost");
    say_text(console, &text);
    echo_line(console);
}

static void format_culprit(Text *out, const Program *program, int pc) {
    text_add(out, "'");
    format_written(out, program, pc);
    text_add(out, "' at ");
    format_file_line(out, program, pc);
}

static void format_watched(Text *out, const char *label, int64_t value) {
    if (value == UNREADABLE)
        text_printf(out, "%s = <unreadable>\n", label);
    else
        text_printf(out, "%s = %" PRId64 "\n", label, value);
}

static void format_watch_hit(Text *out, const Session *session, const Stop *stop, const Hit *hit,
                             bool backward) {
    static const char *const verbs[2][2] = {{"Read", "Written"}, {"About to be read", "About to be written"}};
    text_printf(out, "%s %d: %s\n", stop_title(stop), stop->number, stop->spec.subject);
    if (hit->changed)
        format_watched(out, "Old value", hit->old_value);
    format_watched(out, hit->changed ? "New value" : "Value", hit->changed ? hit->new_value : hit->old_value);
    if (hit->pc < 0)
        return;
    text_printf(out, "%s by ", verbs[backward][hit->changed]);
    format_culprit(out, session_program(session), hit->pc);
    text_add(out, ".\n");
}

static void format_catch_detail(Text *out, Session *session, const Stop *stop, const Hit *hit) {
    const Game *const game = session_game(session);
    const Program *const program = game_program(game, hit->ghost);
    const Pose where = stop->spec.event == CATCH_FRIGHT ? game->view.lambdaman : game->status.collision;
    switch (stop->spec.event) {
    case CATCH_OVERRULED:
        text_add(out, "It ");
        explain_turn(out, session_latest_run(session));
        break;
    case CATCH_WRAP:
        format_culprit(out, program, hit->pc);
        text_printf(out, " gave %" PRId64 ", which wrapped to %d.\n", hit->new_value,
                    (uint8_t)hit->new_value);
        break;
    case CATCH_UNINIT:
        format_culprit(out, program, hit->pc);
        text_add(out, " read ");
        format_cell(out, program, hit->cell);
        text_add(out, ", which had never been written.\n");
        break;
    case CATCH_DEATH:
        text_printf(out, "Ghost %d caught Lambda-Man at %d,%d; lives %d.\n", hit->ghost, where.x, where.y,
                    game->status.lives);
        break;
    case CATCH_EATEN:
        text_printf(out, "Lambda-Man ate ghost %d at %d,%d.\n", hit->ghost, where.x, where.y);
        break;
    case CATCH_FRIGHT:
        text_printf(out, "Lambda-Man ate the power pill at %d,%d; fright lasts until tick %d.\n", where.x,
                    where.y, game->status.fright_end);
        break;
    default: break;
    }
}

/* Returns whether it gave the position too. */
static bool format_hit(Text *out, Session *session, const Hit *hit, bool backward) {
    const Stop *const stop = hit->stop;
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
    bool placed = false;
    if (arrival->switched)
        text_printf(&text, "[Switching to ghost %d]\n", session_selected(console->session));
    for (size_t i = 0; i < arrival->hits->count; i++) {
        const Hit *const hit = &arrival->hits->items[i];
        if (!hit->silent)
            placed |= format_hit(&text, console->session, hit, arrival->backward);
        silent &= hit->silent;
        if (i == 0)
            format_title(&console->status, hit->stop);
    }
    if (!placed)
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
    text_add(&console->status, console->status.length ? ", game over" : "Game over");
    return say_text(console, &text);
}

static bool report_arrival(Console *console, const Arrival *arrival) {
    if (arrival->kind == ARRIVED_AT_STOP) {
        report_hits(console, arrival);
        return !game_over(session_game(console->session)) || report_end(console);
    }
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

bool console_arrive(Console *console, Arrival arrival) {
    for (size_t i = 0; i < arrival.commands->count; i++)
        PUSH(console->input.pending, xstrdup(arrival.commands->items[i]));
    console->listing.last = 0;
    text_clear(&console->status);
    return report_arrival(console, &arrival);
}
