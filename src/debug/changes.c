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

static bool may_set_square(const Game *game, const Change *change, Text *error) {
    const View *const view = &game->view;
    const Pose square = change->pose;
    bool is_needed = view->has_lambdaman &&
                     (same_square(square, view->lambdaman) || same_square(square, game->setup.maze->start));
    for (int ghost = 0; ghost < view->ghost_count; ghost++)
        is_needed |= same_square(square, view->ghosts[ghost]) || same_square(square, view->homes[ghost]);
    if (change->value == SQUARE_WALL && is_needed)
        return fail_with(error, "%d,%d cannot be a wall: someone is there, or starts there.", square.x,
                         square.y);
    return (change->value >= SQUARE_WALL && change->value <= SQUARE_FRUIT) ||
           fail_with(error,
                     "A square can become 0 (wall), 1 (empty), 2 (pill), 3 (power pill) or 4 (fruit).");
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
    case CHANGE_VITALITY: return in_range(change->value, VITALITY_STANDARD, VITALITY_INVISIBLE, error);
    case CHANGE_FRIGHT: return in_range(change->value, 0, MAX_FRIGHT, error);
    case CHANGE_SQUARE: return may_set_square(game, change, error);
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
    if (session->loaded.timeline->changes.count == MAX_CHANGES)
        return fail_with(error, "There may be at most %d changes to a game.", MAX_CHANGES);
    session_leave_collision(session);
    if (change.pose.direction == STAY)
        change.pose.direction = pose_of(session_game(session), &change).direction;
    if (is_before(session_now(session), session_furthest(session)))
        session_notify(session,
                       (Notice){.kind = NOTICE_FUTURE_DROPPED, .number = session_furthest(session).tick});
    session_save_previous(session);
    session_forget_after(session, session_now(session));
    const size_t wanted = session_changes(session)->count + 1;
    timeline_change(session->loaded.timeline, &session->loaded.present, change);
    if (session_changes(session)->count < wanted)
        session_notify(session, (Notice){.kind = NOTICE_CHANGES_DROPPED,
                                         .number = (int64_t)(wanted - session_changes(session)->count)});
    if (change.kind == CHANGE_PC) {
        session->arrived.entered_uses = 0;
        session_reset_frame(session);
    }
    session->revision.views++;
    return true;
}

static bool set_direction(Session *session, Change change, Text *error) {
    if (!in_range(change.value, UP, LEFT, error))
        return false;
    if (!game_over(session_game(session)))
        session_leave_collision(session);
    change.pose = pose_of(session_game(session), &change);
    change.pose.direction = (uint8_t)change.value;
    return session_change(session, change, error);
}

static bool assign_term(Session *session, const Expr *target, Change change, Text *error) {
    static const ChangeKind kinds[TERM_COUNT] = {
        [TERM_PC] = CHANGE_PC,         [TERM_REQUEST] = CHANGE_REQUEST,   [TERM_LIVES] = CHANGE_LIVES,
        [TERM_SCORE] = CHANGE_SCORE,   [TERM_VITALITY] = CHANGE_VITALITY, [TERM_FRIGHT] = CHANGE_FRIGHT,
        [TERM_SQUARE] = CHANGE_SQUARE, [TERM_DIR] = CHANGE_GHOST,         [TERM_LDIR] = CHANGE_LAMBDAMAN};
    Expr *const *const parts = target->parts;
    change.kind = kinds[target->value];
    if (change.kind == CHANGE_CELL)
        return fail_with(error, "$%s cannot be set. To move someone, use 'place'.",
                         terms[target->value].name);
    if (change.kind == CHANGE_SQUARE &&
        !maze_has_square(session_match(session)->maze, parts[0]->value, parts[1]->value))
        return fail_with(error, "%" PRId64 ",%" PRId64 " is outside the maze.", parts[0]->value,
                         parts[1]->value);
    if (change.kind == CHANGE_SQUARE)
        change.pose = (Pose){.x = (uint8_t)parts[0]->value, .y = (uint8_t)parts[1]->value};
    else if (parts[0])
        change.ghost = (int)parts[0]->value;
    if (change.kind == CHANGE_GHOST || change.kind == CHANGE_LAMBDAMAN)
        return set_direction(session, change, error);
    return session_change(session, change, error);
}

bool session_assign(Session *session, const Expr *target, int64_t value, Text *error) {
    Change change = {.kind = CHANGE_CELL, .ghost = session->selected, .value = value};
    if (target->kind == NODE_TERM)
        return assign_term(session, target, change, error);
    change.cell = (int)(target->kind == NODE_MEMORY ? CELL_MEMORY + target->parts[0]->value : target->value);
    return session_change(session, change, error);
}

bool session_return(Session *session, Text *error) {
    int address = 0;
    return session_return_address(session, &address, error) &&
           session_change(session, (Change){.kind = CHANGE_PC, .ghost = session->selected, .value = address},
                          error);
}

const Changes *session_changes(const Session *session) {
    return &session->loaded.timeline->changes;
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
    session->revision.changes++;
    session->revision.views++;
    if (is_before(session_now(session), session_furthest(session)))
        session_forget_after(session, session_now(session));
    timeline_steer(session->loaded.timeline, &session->loaded.present, steering);
    return true;
}

const Steerings *session_steerings(const Session *session) {
    return &session->loaded.timeline->steerings;
}
