#include "console/reloading.h"

#include <string.h>

#include "base/file.h"
#include "console/notices.h"
#include "console/output.h"
#include "debug/reload.h"
#include "debug/saves.h"

static const char *move_name(int move) {
    return move < DIRECTION_COUNT ? direction_names[move] : "nowhere";
}

static void format_effect(Text *out, EditEffect effect) {
    if (effect.kind == EDIT_SAME_CODE) {
        text_add(out, "No move has changed since the last load: the instructions are the same.\n");
    } else if (effect.kind != EDIT_CHANGED_MOVE) {
        text_printf(out, "No move has changed up to tick %d%s.\n", effect.tick,
                    effect.kind == EDIT_NOT_COMPARED ? "; later ones were not compared" : "");
    } else {
        text_printf(out, "The first changed move is at tick %d: ", effect.tick);
        if (effect.ghost == NO_GHOST)
            text_add(out, "Lambda-Man");
        else
            text_printf(out, "ghost %d", effect.ghost);
        text_printf(out, " now goes %s, not %s.\n", move_name(effect.new_move), move_name(effect.old_move));
        if (effect.ghost != NO_GHOST)
            text_add(out, "'goto " CHANGED_MOVE_MARK "' and 'why' show it.\n");
    }
}

static void report_reload(Console *console, EditEffect effect, bool repeats_report) {
    waiting_edit_clear(&console->waiting);
    if (!repeats_report) {
        text_clear(&console->edit_report);
        format_effect(&console->edit_report, effect);
    }
    console->motions_at_report = session_revision(console->session).motions;
    say(console, "%s", console->edit_report.bytes);
    print_warning_count(console);
}

/* Right after a save has been taken, what that did is still the news. */
bool console_reload(Console *console, Arrival *arrival, Diagnostics *diagnostics) {
    const bool was_taken = console->front.takes_saves &&
                           console->motions_at_report == session_revision(console->session).motions &&
                           console->edit_report.length && !console->waiting.reason &&
                           !session_find_saves(console->session).edited;
    EditEffect effect;
    if (!session_reload(console->session, arrival, &effect, diagnostics))
        return false;
    show_diagnostics(console, diagnostics);
    text_clear(&console->status);
    say(console, "Reloaded.\n");
    report_reload(console, effect, was_taken && effect.kind == EDIT_SAME_CODE);
    return true;
}

static SavesOutcome wait_for(Console *console, EditWait reason, const char *file) {
    Text *const report = &console->edit_report;
    waiting_edit_clear(&console->waiting);
    console->waiting = (WaitingEdit){
        .reason = reason, .loads = session_revision(console->session).loads, .tried = time(NULL)};
    if (reason == WAITS_FOR_MENDING) /* the errors name their own files */
        text_set(report, "The edit has errors, so the old program still runs.\n");
    else if (reason == WAITS_FOR_STOP)
        text_set(report, "%s has changed on disk. It will be loaded when the game stops.\n", path_base(file));
    else
        text_set(
            report,
            "%s has changed on disk. Loading it would drop your changes to the game; 'reload' does that.\n",
            path_base(file));
    notify(console, "%s", report->bytes);
    return SAVES_NOT_TAKEN;
}

/* The user has not asked for it, so it is brief: `reload` shows the rest. The notes take a line each, and
 * matter because the slip may be in a macro's argument. */
static void format_first_error(Text *out, const Diagnostics *diagnostics) {
    const Diagnostic *const end = LIST_END(diagnostics->list);
    const Diagnostic *item = diagnostics->list.items;
    while (item < end && item->severity != SEVERITY_ERROR)
        item++;
    if (item == end)
        return;
    diagnostic_format(item, out);
    while (++item < end && item->severity == SEVERITY_NOTE) {
        Diagnostic note = *item;
        note.excerpt = NULL;
        diagnostic_format(&note, out);
    }
    if (diagnostics->errors > 1)
        text_add(out, "There are more errors; 'reload' lists them.\n");
}

/* Errors that are as they were are not printed again, since an editor may save at each pause in typing. */
static SavesOutcome wait_for_mending(Console *console, Saves saves, const Diagnostics *diagnostics) {
    Text errors = {0};
    format_first_error(&errors, diagnostics);
    const bool are_known =
        console->waiting.printed && strcmp(console->waiting.printed, text_string(&errors)) == 0;
    if (are_known) {
        text_free(&errors);
    } else {
        console_print(console, TONE_ERROR, "%s", text_string(&errors));
        wait_for(console, WAITS_FOR_MENDING, saves.edited);
        console->waiting.printed = text_take(&errors);
    }
    waiting_edit_place(&console->waiting, console->session, diagnostics);
    return are_known && !saves.are_new ? SAVES_AS_BEFORE : SAVES_NOT_TAKEN;
}

static void report_other_tick(Console *console, int wanted, bool was_over) {
    const int tick = session_now(console->session).tick;
    if (tick == wanted)
        notify(console, "You are back at tick %d.\n", tick);
    else if (is_interrupted(&console->front.progress_hooks))
        notify(console, "It was interrupted before tick %d, so you are now at tick %d.\n", wanted, tick);
    else if (game_over(session_game(console->session)))
        notify(console, "The new game ends before tick %d, so you are now at tick %d.\n", wanted, tick);
    else if (was_over)
        notify(console, "The game no longer ends on tick %d. You are now at tick %d.\n", wanted, tick);
    else
        notify(console, "The ghost no longer runs on tick %d, so you are now at tick %d.\n", wanted, tick);
}

static SavesOutcome try_saves(Console *console, Saves saves) {
    const bool was_over = game_over(session_game(console->session));
    const int tick = session_now(console->session).tick;
    char *const name = xstrdup(path_base(saves.edited)); /* a reload frees the old one */
    const bool is_mended_elsewhere = console->waiting.reason == WAITS_FOR_MENDING && !saves.are_new;
    Diagnostics diagnostics = {0};
    EditEffect effect;
    SavesOutcome outcome = SAVES_NOT_TAKEN;
    console->waiting.tried = time(NULL);
    switch (session_take_save(console->session, &effect, &diagnostics)) {
    case SAVE_HAS_ERRORS: outcome = wait_for_mending(console, saves, &diagnostics); break;
    case SAVE_WOULD_DROP_CHANGES: outcome = wait_for(console, WAITS_FOR_RELOAD, saves.edited); break;
    case SAVE_TAKEN:
        show_diagnostics(console, &diagnostics);
        outcome = effect.kind == EDIT_SAME_CODE ? SAVES_KEPT_CODE : SAVES_CHANGED_CODE;
        if (outcome == SAVES_CHANGED_CODE)
            text_clear(&console->status);
        say(console, "Reloaded, as %s %s.\n", name,
            is_mended_elsewhere ? "now assembles" : "has changed on disk");
        report_reload(console, effect, false);
        if (session_now(console->session).tick != tick)
            report_other_tick(console, effect.wanted_tick, was_over && effect.wanted_tick == tick);
        if (effect.has_lost_line)
            notify(console, "This run no longer comes to your line, so you are at its start.\n");
    }
    diagnostics_free(&diagnostics);
    free(name);
    return outcome;
}

/* An error may be in a new include, whose saves are not seen. So errors are looked at again each second. */
static bool may_have_cleared(const Console *console, bool is_stopped) {
    if (console->waiting.reason == WAITS_FOR_MENDING)
        return is_stopped && console->waiting.tried != time(NULL);
    if (console->waiting.reason == WAITS_FOR_RELOAD)
        return is_stopped && !session_holds_changes(console->session);
    return is_stopped || console->waiting.reason == WAITS_FOR_NOTHING;
}

void console_forget_edit(Console *console) {
    waiting_edit_clear(&console->waiting);
    text_clear(&console->edit_report);
}

SavesOutcome console_take_saves(Console *console, bool is_stopped) {
    const Saves saves = session_find_saves(console->session);
    if (console->waiting.loads != session_revision(console->session).loads)
        waiting_edit_clear(&console->waiting);
    if (!saves.edited && console->waiting.reason) {
        console_forget_edit(console);
        notify(console, "The files are again as they were loaded.\n");
        return SAVES_NOT_TAKEN;
    }
    if (!saves.edited || !(saves.are_new || may_have_cleared(console, is_stopped)))
        return SAVES_AS_BEFORE;
    return is_stopped ? try_saves(console, saves) : wait_for(console, WAITS_FOR_STOP, saves.edited);
}

int console_milliseconds_to_next_look(const Console *console) {
    enum { LOOK_MILLISECONDS = 200 };
    return session_has_files(console->session) ? LOOK_MILLISECONDS : -1;
}

void console_notice_saves(Console *console) {
    if (!console->front.takes_saves)
        session_check_files(console->session);
}
