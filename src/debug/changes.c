#include "debug/changes.h"

#include <inttypes.h>

#include "debug/collisions.h"
#include "debug/state.h"

static bool in_range(int64_t value, int64_t lowest, int64_t highest, Text *error) {
    return (value >= lowest && value <= highest) ||
           fail_with(error, "The value must be from %" PRId64 " to %" PRId64 ", not %" PRId64 ".", lowest,
                     highest, value);
}

static bool is_open(const Game *game, Pose pose, Text *error) {
    return maze_is_open(game->setup.maze, pose.x, pose.y) ||
           fail_with(error, "%d,%d is a wall.", pose.x, pose.y);
}

static bool is_possible(const Game *game, const Change *change, Text *error) {
    switch (change->kind) {
    case CHANGE_CELL: return in_range(change->value, -128, 255, error);
    case CHANGE_PC:
        if (!is_running(game, change->ghost))
            return fail_with(error, "Ghost %d is not running.", change->ghost);
        return in_range(change->value, 0, game_program(game, change->ghost)->length - 1, error);
    case CHANGE_REQUEST:
        if (!is_about_to_move(game, change->ghost))
            return fail_with(error, "Ghost %d is not about to move.", change->ghost);
        return in_range(change->value, UP, LEFT, error);
    case CHANGE_LAMBDAMAN:
        if (!game->view.has_lambdaman)
            return fail_with(error, "This game has no Lambda-Man.");
        return is_open(game, change->pose, error);
    case CHANGE_GHOST: return is_open(game, change->pose, error);
    case CHANGE_LIVES: return in_range(change->value, 1, MAX_LIVES, error);
    default: return in_range(change->value, 0, INT64_MAX, error);
    }
}

static Pose pose_of(const Game *game, const Change *change) {
    return change->kind == CHANGE_LAMBDAMAN ? game->view.lambdaman : game->view.ghosts[change->ghost];
}

bool session_change(Session *session, Change change, Text *error) {
    if (!is_possible(session_game(session), &change, error))
        return false;
    if (game_over(session_game(session)))
        return fail_with(error, "The game is over; go back first.");
    session_leave_collision(session);
    if (change.pose.direction == STAY)
        change.pose.direction = pose_of(session_game(session), &change).direction;
    if (is_before(session_now(session), session_furthest(session)))
        session_tell(session, (Notice){NOTICE_FUTURE_DROPPED, .number = session_furthest(session).tick});
    session_remember(session);
    session_forget_after(session, session_now(session));
    timeline_change(session->play.timeline, &session->play.present, change);
    session->revision.views++;
    return true;
}

static bool assign_term(Session *session, Term term, Change change, Text *error) {
    switch (term) {
    case TERM_PC: change.kind = CHANGE_PC; break;
    case TERM_REQUEST: change.kind = CHANGE_REQUEST; break;
    case TERM_LIVES: change.kind = CHANGE_LIVES; break;
    case TERM_SCORE: change.kind = CHANGE_SCORE; break;
    case TERM_DIR:
        if (!in_range(change.value, UP, LEFT, error))
            return false;
        if (!game_over(session_game(session)))
            session_leave_collision(session);
        change.kind = CHANGE_GHOST;
        change.pose = session_game(session)->view.ghosts[change.ghost];
        change.pose.direction = (uint8_t)change.value;
        break;
    default: return fail_with(error, "$%s cannot be set. To move someone, use 'place'.", terms[term].name);
    }
    return session_change(session, change, error);
}

bool session_assign(Session *session, const Expr *target, int64_t value, Text *error) {
    Change change = {
        .kind = CHANGE_CELL, .ghost = session->selected, .cell = (int)target->value, .value = value};
    if (target->kind == NODE_TERM)
        return assign_term(session, (Term)target->value, change, error);
    if (target->kind != NODE_CELL && target->kind != NODE_ARRAY && target->kind != NODE_MEMORY)
        return fail_with(error, "Only a register, memory or part of the game can be set.");
    Evaluation evaluation = evaluation_of(session_game(session), change.ghost);
    expr_value(target, &evaluation);
    if (evaluation.error)
        return fail_with(error, "%s", evaluation.error);
    if (target->kind == NODE_MEMORY)
        change.cell = CELL_MEMORY + (int)expr_value(target->parts[0], &evaluation);
    return session_change(session, change, error);
}

const Changes *session_changes(const Session *session) {
    return &session->play.timeline->changes;
}

bool session_can_steer(const Session *session) {
    return lambdaman_is(session_match(session)->lambdaman, "keys");
}

int session_next_move(const Session *session) {
    return moves_decided(session_game(session));
}

bool session_steer(Session *session, Steering steering, Text *error) {
    if (!session_can_steer(session))
        return fail_with(error, "Only '--lambdaman keys' can be steered.");
    if (steering.move < session_next_move(session))
        return fail_with(error, "He has already made move %d.", steering.move);
    session_leave_collision(session);
    session->revision.views++;
    if (is_before(session_now(session), session_furthest(session)))
        session_forget_after(session, session_now(session));
    timeline_steer(session->play.timeline, &session->play.present, steering);
    return true;
}

const Steerings *session_steerings(const Session *session) {
    return &session->play.timeline->steerings;
}
