#include "arena/dearest.h"

#include "base/interrupt.h"

/* Call it before a tick is played. */
static void note_choices(const Game *game, int *choice_ticks) {
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        const Pose pose = game->view.ghosts[ghost];
        if (game->status.clocks[ghost % GHOST_CLOCKS] == game->status.next_tick &&
            has_choice(game->setup.maze->exits[pose.y][pose.x], pose.direction))
            choice_ticks[ghost] = game->status.next_tick;
    }
}

static int ghost_to_blame(const Game *game, PointSource source) {
    const View *const view = &game->view;
    int nearest = NO_GHOST;
    for (int ghost = 0; ghost < view->ghost_count; ghost++) {
        if (source == FROM_GHOSTS && game_met(game, ghost))
            return ghost;
        if (nearest == NO_GHOST ||
            apart(view->ghosts[ghost], view->lambdaman) < apart(view->ghosts[nearest], view->lambdaman))
            nearest = ghost;
    }
    return nearest;
}

static DearestEvent event_now(const Game *game, PointSource source, int64_t points, const int *choice_ticks) {
    const int ghost = ghost_to_blame(game, source);
    const bool has_chosen = ghost != NO_GHOST && choice_ticks[ghost];
    int met = 0;
    for (int other = 0; other < game->view.ghost_count; other++)
        met += game_met(game, other);
    return (DearestEvent){source,
                          points,
                          game->status.tick,
                          ghost,
                          source == FROM_GHOSTS && met > 1,
                          has_chosen ? (Moment){choice_ticks[ghost], ghost, 0} : ORIGIN};
}

DearestEvent find_dearest_event(const Match *match) {
    Game *const game = game_new(&match->setup);
    Code *const codes = game_decode(&match->setup, (Printer){0});
    Player *const player = match_player(match, game, &interrupted);
    int choice_ticks[MAX_GHOSTS] = {0};
    DearestEvent dearest = {0};
    while (!game_over(game) && !interrupted) {
        const Status before = game->status;
        note_choices(game, choice_ticks);
        game_play_tick(game, player, codes);
        for (PointSource source = FROM_FRUIT; source <= FROM_GHOSTS; source++)
            if (game->status.points[source] - before.points[source] > dearest.points)
                dearest = event_now(game, source, game->status.points[source] - before.points[source],
                                    choice_ticks);
    }
    if (!dearest.points)
        dearest = event_now(game, FROM_PILLS, 0, choice_ticks);
    player_free(player);
    free(codes);
    free(game);
    return dearest;
}
