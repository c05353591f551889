#include "timeline/change.h"

static void place(Game *game, Pose *pose, Pose destination) {
    destination.vitality = pose->vitality;
    *pose = destination;
    game->status.displaced = true;
}

/* A run that has asked for nothing keeps the ghost's direction, whatever that becomes. */
static void place_ghost(Game *game, int ghost, Pose destination) {
    Cpu *const cpu = &game->ghosts[ghost].cpu;
    place(game, &game->view.ghosts[ghost], destination);
    if (!cpu->asked)
        cpu->request = destination.direction;
}

bool change_same(const Change *change, const Change *other) {
    return change->kind == other->kind && same_moment(change->moment, other->moment) &&
           change->ghost == other->ghost && change->cell == other->cell && change->value == other->value &&
           same_square(change->pose, other->pose) && change->pose.direction == other->pose.direction;
}

void change_apply(const Change *change, Game *game) {
    Cpu *const cpu = &game->ghosts[change->ghost].cpu;
    switch (change->kind) {
    case CHANGE_CELL: cpu->cells[change->cell] = (uint8_t)change->value; break;
    case CHANGE_PC: cpu->pc = (uint8_t)change->value; break;
    case CHANGE_GHOST: place_ghost(game, change->ghost, change->pose); break;
    case CHANGE_LAMBDAMAN: place(game, &game->view.lambdaman, change->pose); break;
    case CHANGE_LIVES: game->status.lives = (int)change->value; break;
    case CHANGE_SCORE: game->status.score = change->value; break;
    case CHANGE_FRIGHT: game_set_fright(game, (int)change->value); break;
    case CHANGE_SQUARE: game_set_square(game, change->pose.x, change->pose.y, (Square)change->value); break;
    case CHANGE_VITALITY:
        game->view.ghosts[change->ghost].vitality = (uint8_t)change->value;
        game->status.displaced = true;
        break;
    case CHANGE_REQUEST:
        cpu->request = (uint8_t)change->value;
        cpu->asked = true;
        break;
    }
}
