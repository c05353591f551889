#include "testing/choices.h"

Choice choice_of(const Game *game, int ghost) {
    const Pose pose = game->view.ghosts[ghost];
    const Pose him = game->view.has_lambdaman ? game->view.lambdaman : pose;
    return (Choice){.ghost = pose,
                    .dx = him.x - pose.x,
                    .dy = him.y - pose.y,
                    .exits = game->setup.maze->exits[pose.y][pose.x]};
}

static unsigned legal_ways(Choice choice) {
    return choice.exits & ~(1U << reverse(choice.ghost.direction));
}

bool is_real_choice(Choice choice) {
    unsigned towards = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        towards |= (unsigned)leads_towards(choice, direction) << direction;
    return legal_ways(choice) & towards && legal_ways(choice) & ~towards;
}

int distance_of(Choice choice) {
    return MAX(abs(choice.dx), abs(choice.dy));
}

/* Each bearing is 45 degrees wide. The tangent of 22.5 degrees is about 2/5. */
int bearing_of(Choice choice) {
    static const int bearings[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    const int east = 5 * abs(choice.dx) < 2 * abs(choice.dy) ? 0 : (choice.dx > 0) - (choice.dx < 0);
    const int south = 5 * abs(choice.dy) < 2 * abs(choice.dx) ? 0 : (choice.dy > 0) - (choice.dy < 0);
    return bearings[south + 1][east + 1];
}

bool is_outer(Choice choice) {
    return distance_of(choice) < FAR &&
           MAX(choice.ghost.x + MAX(choice.dx, 0), choice.ghost.y + MAX(choice.dy, 0)) >= FAR;
}

int straight_way(Choice choice) {
    const int horizontal = choice.dx > 0 ? RIGHT : LEFT;
    const int vertical = choice.dy > 0 ? DOWN : UP;
    const int straight = abs(choice.dx) > abs(choice.dy) ? horizontal : vertical;
    return abs(choice.dx) != abs(choice.dy) && legal_ways(choice) >> straight & 1 ? straight : -1;
}

static ChoiceGroup group_of(Choice choice) {
    if (choice.ghost.vitality != VITALITY_STANDARD)
        return choice.ghost.vitality == VITALITY_FRIGHT ? GROUP_FRIGHT : GROUP_INVISIBLE;
    if (distance_of(choice) >= FAR)
        return GROUP_FAR;
    return is_outer(choice) ? GROUP_OUTER : GROUP_STANDARD;
}

static ChoiceGroup group_by_distance(int distance) {
    if (distance < NEAR)
        return GROUP_NEAR;
    return distance < MIDDLING ? GROUP_MIDDLING : GROUP_DISTANT;
}

void tally_choice(Tally *tally, const Game *game) {
    const int ghost = game->status.running;
    const Choice choice = choice_of(game, ghost);
    const ChoiceGroup group = group_of(choice);
    if (!is_real_choice(choice) || (group != GROUP_FAR && distance_of(choice) >= FAR))
        return;
    const bool towards = leads_towards(choice, game_turn(game, ghost).direction);
    const ChoiceCounts one = {.towards = towards, .away = !towards};
    add_counts(&tally->groups[group], one);
    if (group != GROUP_STANDARD)
        return;
    add_counts(&tally->groups[group_by_distance(distance_of(choice))], one);
    add_counts(&tally->groups[GROUP_BEARING + bearing_of(choice)], one);
    if (game->view.ghost_count > FIRST_GHOSTS)
        add_counts(&tally->groups[ghost < FIRST_GHOSTS ? GROUP_FIRST : GROUP_LATER], one);
}
