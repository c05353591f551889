/* Says where a motion ended, and why. */
#include <inttypes.h>
#include <string.h>

#include "command/commands.h"
#include "debug/explain.h"
#include "debug/notice.h"
#include "game/trace.h"

void format_place(Text *out, const Program *program, int address) {
    if (program_label_before(program, address)) {
        format_address(out, program, address);
        text_add(out, " ");
    }
    text_printf(out, "at %s:%d", source_basename(program->source), program_line(program, address));
}

void format_source_line(Text *out, const Program *program, int line) {
    text_printf(out, "%-7d %s\n", line, skip_spaces(source_line(program->source, line)));
}

const char *stop_title(const Stop *stop) {
    static const char *const titles[] = {"Breakpoint",      "Dprintf",           "Watchpoint",
                                         "Read watchpoint", "Access watchpoint", "Catchpoint"};
    if (stop->temporary)
        return stop->kind == STOP_CATCH ? "Temporary catchpoint" : "Temporary breakpoint";
    return titles[stop->kind];
}

/* `ghost 0, tick 390, lwalling1 at brilliant.g:203` */
static void format_position(Text *out, Session *session, const char *first_word) {
    const Game *const game = session_game(session);
    const int ghost = session->selected;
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
    const Game *const game = session_game(session);
    Text text = {0};
    if (is_running(game, session->selected))
        format_source_line(&text, session_program(session),
                           program_line(session_program(session), game->ghosts[session->selected].cpu.pc));
    console_print(console, TONE_ECHO, "%s", text_string(&text));
    text_free(&text);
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
    text_printf(out, "' at %s:%d", source_basename(program->source), program_line(program, pc));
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
    text_printf(out, "%s %d: %s\n", stop_title(stop), stop->number, stop->subject);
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
    const Pose where = stop->event == CATCH_FRIGHT ? game->view.lambdaman : game->status.collision;
    switch (stop->event) {
    case CATCH_BUDGET:
    case CATCH_FAULT: notice_is_news(session, hit->ghost); break;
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

void format_title(Text *out, const Stop *stop) {
    text_printf(out, "%s %d", stop_title(stop), stop->number);
    if (stop->kind == STOP_CATCH && stop->event == CATCH_INT && stop->interrupt >= 0)
        text_printf(out, " (int %d)", stop->interrupt);
    else if (stop->kind == STOP_CATCH)
        text_printf(out, " (%s)", catches[stop->event].name);
}

/* Returns whether it gave the position too. */
static bool format_hit(Text *out, Session *session, const Stop *stop, const Hit *hit, bool backward) {
    if (hit->error)
        text_printf(out, "Stop %d could not be worked out: %s\n", stop->number, hit->error);
    if (stop_is_watch(stop))
        format_watch_hit(out, session, stop, hit, backward);
    if (stop_is_watch(stop) || stop->number == 0)
        return false;
    format_title(out, stop);
    text_add(out, ", ");
    format_position(out, session, "ghost");
    if (stop->kind == STOP_CATCH)
        format_catch_detail(out, session, stop, hit);
    return true;
}

/* Queues the stop's commands, and returns whether they begin with `silent`. */
static bool queue_commands(Console *console, const Stop *stop) {
    for (size_t i = 0; i < stop->commands.count; i++)
        if (strcmp(stop->commands.items[i], "silent") != 0)
            PUSH(console->pending, xstrdup(stop->commands.items[i]));
    return stop->commands.count && strcmp(stop->commands.items[0], "silent") == 0;
}

static void report_hits(Console *console, Departure from) {
    Session *const session = console->session;
    Text text = {0};
    bool silent = true;
    bool placed = false;
    if (session->selected != from.ghost)
        text_printf(&text, "[Switching to ghost %d]\n", session->selected);
    for (size_t i = 0; i < session->hits.count; i++) {
        const Hit *const hit = &session->hits.items[i];
        Stop *const stop = stops_find(&session->stops, hit->number);
        if (!stop || (stop->watched && hit->ghost != session->selected))
            continue;
        if (from.backward || !queue_commands(console, stop)) {
            placed |= format_hit(&text, session, stop, hit, from.backward);
            silent = false;
        }
        if (stop->number && !console->status.length)
            format_title(&console->status, stop);
        if (stop->temporary)
            stops_delete(&session->stops, stop);
    }
    if (!placed)
        format_position(&text, session, "Ghost");
    if (!silent) {
        say(console, "%s", text.bytes);
        echo_line(console);
    }
    text_free(&text);
}

static bool report_end(Console *console) {
    const Session *const session = console->session;
    if (session_game(session)->status.outcome == OUTCOME_ABORTED && !console->script.is_session) {
        console->bad_input = true;
        return reject(console, "%s: %s.", session->match->lambdaman->name,
                      text_string(&session->timeline->player->error));
    }
    Text text = {0};
    text_add(&text, "The game is over. ");
    format_outcome(&text, session_game(session));
    text_add(&console->status, console->status.length ? ", game over" : "Game over");
    return say_text(console, &text);
}

Departure departure_of(const Console *console, bool backward, bool jumped) {
    const int ghost = console->session->selected;
    const Game *const game = session_game(console->session);
    return (Departure){ghost, is_running(game, ghost) ? game->ghosts[ghost].runs : -1, backward, jumped};
}

bool report_arrival(Console *console, Arrival arrival, Departure from) {
    const Session *const session = console->session;
    const Game *const game = session_game(session);
    console->resumed = true;
    console->listed_last = 0;
    console->revision++;
    text_clear(&console->status);
    if (arrival == ARRIVED_AT_STOP) {
        report_hits(console, from);
        return !game_over(game) || report_end(console);
    }
    if (arrival == ARRIVED_AT_END)
        return report_end(console);
    if (arrival == ARRIVED_AT_START) {
        say(console, "No more reverse-execution history.\n");
        text_add(&console->status, "Start of history");
    }
    if (arrival != ARRIVED || from.jumped || from.runs != game->ghosts[session->selected].runs)
        report_position(console);
    else
        echo_line(console);
    if (arrival != INTERRUPTED)
        return true;
    text_add(&console->status, "Interrupted");
    return reject(console, "Interrupted.");
}
