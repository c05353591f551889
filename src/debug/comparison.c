#include "debug/comparison.h"

#include "debug/state.h"

/* Plays the tick in the old game that the new one has just ended, unless a move differs. The games are alike
 * so far, so the old one can tell what the new one's requests led to. */
static void follow_tick(Game *old, const Code *codes, const Game *new, EditEffect *effect) {
    game_run_ghosts(old, codes);
    for (int ghost = game_next_due(old, 0); ghost != NO_GHOST; ghost = game_next_due(old, ghost + 1)) {
        const int before = game_turn(old, ghost).direction;
        old->ghosts[ghost].cpu.request = new->ghosts[ghost].cpu.request;
        if (game_turn(old, ghost).direction != before) {
            *effect = (EditEffect){EDIT_CHANGED_MOVE, old->status.tick, ghost, before,
                                   game_turn(old, ghost).direction};
            return;
        }
    }
    game_end_tick(old);
}

EditEffect compare_games(Session *session, const Setup *old, const uint8_t *requests, size_t count,
                         int tick) {
    Timeline *const timeline = session->loaded.timeline;
    Game *const after = session->loaded.scratch.game;
    Game *const before = game_new(old);
    Code *const codes = game_decode(old, (Printer){0});
    EditEffect effect = {.kind = EDIT_SAME_MOVES, .tick = tick};
    timeline_seek(timeline, &session->loaded.scratch, at_moment(ORIGIN));
    while (effect.kind == EDIT_SAME_MOVES && !game_over(after) && after->status.next_tick <= tick) {
        const size_t move = (size_t)before->status.lambdaman_moves;
        if (!timeline_play(timeline, after, at_moment((Moment){after->status.next_tick, NO_GHOST, 0}),
                           NULL) ||
            after->status.outcome == OUTCOME_ABORTED) {
            effect = (EditEffect){.kind = EDIT_NOT_COMPARED, .tick = before->status.tick};
            break;
        }
        const uint8_t request = after->status.lambdaman_request;
        game_begin_tick(before);
        before->status.lambdaman_request = request;
        if (game_is_due(before, LAMBDAMAN_CLOCK) && move < count && requests[move] <= STAY &&
            requests[move] != request)
            effect = (EditEffect){EDIT_CHANGED_MOVE, before->status.tick, NO_GHOST, requests[move], request};
        else
            follow_tick(before, codes, after, &effect);
    }
    free(codes);
    free(before);
    return effect;
}
