/* To learn whether a choice depends on Lambda-Man's position or on the ghost's vitality, its run is repeated
 * on a copy of the CPU with that one thing altered. */
#include "testing/choices.h"

/* A request along the axis on which he is further off. It counts only if the one towards him was legal. */
typedef enum { AXIS_NEITHER, AXIS_TOWARDS, AXIS_AWAY } AxisRequest;

typedef struct {
    int dx, dy;   /* from the ghost to him */
    bool towards; /* the move was */
    AxisRequest on_axis;
} Choice;

static bool leads_towards(int direction, int dx, int dy) {
    return step_x(direction) * dx + step_y(direction) * dy > 0;
}

/* Each bearing is 45 degrees wide. The tangent of 22.5 degrees is about 2/5. */
static int bearing_of(int dx, int dy) {
    static const int bearings[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    const int east = 5 * abs(dx) < 2 * abs(dy) ? 0 : (dx > 0) - (dx < 0);
    const int south = 5 * abs(dy) < 2 * abs(dx) ? 0 : (dy > 0) - (dy < 0);
    return bearings[south + 1][east + 1];
}

static AxisRequest axis_request(const Cpu *cpu, unsigned legal, int dx, int dy) {
    const int horizontal = dx > 0 ? RIGHT : LEFT;
    const int vertical = dy > 0 ? DOWN : UP;
    const int straight = abs(dx) > abs(dy) ? horizontal : vertical;
    if (!cpu->asked || abs(dx) == abs(dy) || !(legal >> straight & 1))
        return AXIS_NEITHER;
    if (cpu->request == straight)
        return AXIS_TOWARDS;
    return cpu->request == reverse(straight) ? AXIS_AWAY : AXIS_NEITHER;
}

/* Returns whether the choice is real. */
static bool describe_choice(const Game *game, int ghost, Choice *choice) {
    const Pose pose = game->view.ghosts[ghost];
    const unsigned legal = game->setup.maze->exits[pose.y][pose.x] & ~(1U << reverse(pose.direction));
    const int dx = game->view.lambdaman.x - pose.x;
    const int dy = game->view.lambdaman.y - pose.y;
    const int move = game_turn(game, ghost).direction;
    unsigned towards = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        towards |= (unsigned)leads_towards(direction, dx, dy) << direction;
    *choice = (Choice){.dx = dx,
                       .dy = dy,
                       .towards = towards >> move & 1,
                       .on_axis = axis_request(&game->ghosts[ghost].cpu, legal, dx, dy)};
    return game->view.has_lambdaman && legal & towards && legal & ~towards;
}

static void count(Choices *choices, Choice choice, const ObservedRun *run) {
    choices->moves.towards += choice.towards;
    choices->moves.away += !choice.towards;
    choices->on_axis.towards += choice.on_axis == AXIS_TOWARDS;
    choices->on_axis.away += choice.on_axis == AXIS_AWAY;
    if (run->request >= 0) /* a run with no request would be an example of another fault */
        keep_smaller(&choices->examples[choice.towards], &run->end);
    for (int feature = 0; feature < FEATURE_KINDS; feature++)
        FOR_EACH(pc, &run->features[feature])
            choices->features[choice.towards][feature][pc]++;
}

/* Repeats the run with `*pose` replaced, and returns whether the request differs. */
static bool would_differ(Game *game, const Code *code, const ObservedRun *run, Pose *pose, Pose instead) {
    const Pose real = *pose;
    Cpu cpu = run->before;
    *pose = instead;
    cpu_run(&cpu, code, &game->view, BUDGET);
    *pose = real;
    return cpu.request != game->ghosts[game->status.running].cpu.request;
}

static Pose on_other_side(const Game *game, Pose pose, Choice choice) {
    return (Pose){(uint8_t)MAX(MIN(pose.x - choice.dx, game->setup.maze->width - 1), 0),
                  (uint8_t)MAX(MIN(pose.y - choice.dy, game->setup.maze->height - 1), 0)};
}

static ChoiceGroup group_by_distance(int distance) {
    if (distance < NEAR)
        return GROUP_NEAR;
    return distance < MIDDLING ? GROUP_MIDDLING : GROUP_DISTANT;
}

void tally_choice(Tally *tally, Game *game, const Code *code, const ObservedRun *run) {
    const int ghost = game->status.running;
    const Vitality vitality = game->view.ghosts[ghost].vitality;
    Choices *const groups = tally->groups;
    Choice choice;
    if (!describe_choice(game, ghost, &choice))
        return;
    const int distance = MAX(abs(choice.dx), abs(choice.dy));
    if (run->request >= 0)
        tally->requests[run->request]++;
    if (distance < FAR && vitality != VITALITY_STANDARD)
        count(&groups[vitality == VITALITY_FRIGHT ? GROUP_FRIGHT : GROUP_INVISIBLE], choice, run);
    const Pose pose = game->view.ghosts[ghost];
    const Pose standard = {
        .x = pose.x, .y = pose.y, .direction = pose.direction, .vitality = VITALITY_STANDARD};
    if (distance < NEAR && vitality == VITALITY_FRIGHT) {
        count(&groups[GROUP_FRIGHT_NEAR], choice, run);
        tally->changed_by_fright += would_differ(game, code, run, &game->view.ghosts[ghost], standard);
    }
    if (distance < FAR && vitality == VITALITY_INVISIBLE)
        tally->changed_by_invisibility += would_differ(game, code, run, &game->view.ghosts[ghost], standard);
    if (vitality != VITALITY_STANDARD)
        return;
    const bool is_far = distance >= FAR ||
                        MAX(MAX(pose.x, pose.y), MAX(game->view.lambdaman.x, game->view.lambdaman.y)) >= FAR;
    if (is_far) {
        count(&groups[distance >= FAR ? GROUP_FAR : GROUP_OUTER], choice, run);
        return;
    }
    count(&groups[group_by_distance(distance)], choice, run);
    count(&groups[GROUP_STANDARD], choice, run);
    count(&groups[GROUP_BEARING + bearing_of(choice.dx, choice.dy)], choice, run);
    if (game->view.ghost_count > FIRST_GHOSTS)
        count(&groups[ghost < FIRST_GHOSTS ? GROUP_FIRST : GROUP_LATER], choice, run);
    tally->changed_by_position +=
        would_differ(game, code, run, &game->view.lambdaman, on_other_side(game, pose, choice));
}
