#include "game/player.h"

void player_free(Player *player) {
    if (!player)
        return;
    if (player->release)
        player->release(player);
    free(player->latest.lines);
    text_free(&player->failure);
    text_free(&player->error);
    free(player);
}

void player_decide(Player *player, Game *game) {
    game->status.lambdaman_request = (uint8_t)player->move(player, game);
    if (player->error.length)
        game->status.outcome = OUTCOME_ABORTED;
}

bool game_open_tick(Game *game, Player *player) {
    game_begin_tick(game);
    if (game_is_due(game, LAMBDAMAN_CLOCK))
        player_decide(player, game);
    return !game_over(game);
}

void game_play_tick(Game *game, Player *player, const Code *codes) {
    if (game_open_tick(game, player))
        game_finish_tick(game, codes);
}
