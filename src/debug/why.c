#include "debug/why.h"

#include "debug/decisions.h"
#include "debug/runs.h"
#include "debug/state.h"

Request request_of(const Recording *run) {
    int step = run->count - 1;
    while (step >= 0 && !(is_interrupt(step_instruction(run, step), INT_REQUEST) &&
                          run->steps[step].given[CELL_A] < DIRECTION_COUNT))
        step--;
    if (!run->asked)
        return (Request){REQUEST_NONE, step};
    if (step < 0 || run->steps[step].given[CELL_A] != run->request)
        return (Request){REQUEST_BY_USER, step};
    return (Request){REQUEST_BY_STEP, step};
}

static bool usual_is_next(const Session *session) {
    const Game *const game = session_game(session);
    const Ghost *const ghost = &game->ghosts[session->selected];
    if (!is_about_to_move(game, session->selected))
        return ghost->runs == 0;
    return ghost->cpu.steps > 0 || ghost->runs == 1 || session->arrived.at_choice;
}

/* Only branches from this step on are flipped, because a flipped run would not meet the user's changes where
 * the real one did. */
static int step_of_last_change(const Timeline *timeline, const Recording *run) {
    int step = 0;
    for (size_t i = timeline_first_change(timeline, step_moment(run, 0));
         i < timeline->changes.count && timeline->changes.items[i].moment.tick == run->tick; i++) {
        const Change *const change = &timeline->changes.items[i];
        if (change->moment.ghost == run->ghost && change->moment.step < run->count)
            step = change->moment.step;
        else if (change->kind == CHANGE_REQUEST && change->ghost == run->ghost)
            step = run->count;
    }
    return step;
}

bool session_why(Session *session, WhichMove which, Why *why, Text *error) {
    LoadedGame *const play = &session->loaded;
    const int ghost = session->selected;
    const bool is_next = which == MOVE_USUAL ? usual_is_next(session) : which == MOVE_NEXT;
    const int number =
        session_game(session)->ghosts[ghost].runs - is_about_to_move(session_game(session), ghost) + is_next;
    if (number == 0)
        return fail_with(error, "Ghost %d has not moved yet; 'why next' explains its first move.", ghost);
    if (!timeline_seek(play->timeline, &play->scratch, at_run(ghost, number)))
        return fail_with(error, "Interrupted.");
    if (game_over(play->scratch.game))
        return fail_with(error, "The game ends before ghost %d moves%s.", ghost, number > 1 ? " again" : "");
    const Recording *const run = session_recording(session, ghost, number);
    *why = (Why){.run = run,
                 .is_next = is_next,
                 .request = request_of(run),
                 .first_step = step_of_last_change(play->timeline, run)};
    if (why->first_step < run->count) {
        timeline_seek(play->timeline, &play->scratch,
                      uninterruptible(at_moment(step_moment(run, why->first_step))));
        why->scores = find_scores(run, play->scratch.game,
                                  &play->timeline->codes[ghost % play->timeline->setup.program_count]);
    }
    find_decisions(session, why);

    return true;
}

static bool says_more(const Why *why, const Decision *later, const Decision *earlier) {
    if (later->counts_loop != earlier->counts_loop)
        return earlier->counts_loop;
    return why->run->steps[later->step].depth <= why->run->steps[earlier->step].depth;
}

const Decision *ruling_branch(const Why *why, int direction) {
    const Decision *best = NULL;
    for (size_t i = 0; i < why->decisions.count; i++) {
        const Decision *const branch = &why->decisions.items[i];
        if (branch->otherwise == direction && (!best || says_more(why, branch, best)))
            best = branch;
    }
    return best;
}
