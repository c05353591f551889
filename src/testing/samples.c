#include "testing/samples.h"

#include <string.h>

/* Few games have the rarer kinds, so each gives more of them. */
static const int kept_in_a_game[SAMPLE_KINDS] = {
    [SAMPLE_ORDINARY] = 8,  [SAMPLE_LATER] = 3, [SAMPLE_FRIGHT] = 8,
    [SAMPLE_INVISIBLE] = 8, [SAMPLE_FAR] = 12,  [SAMPLE_OUTER] = 12};

static SampleKind kind_of(Choice choice, int ghost) {
    if (choice.ghost.vitality != VITALITY_STANDARD)
        return choice.ghost.vitality == VITALITY_FRIGHT ? SAMPLE_FRIGHT : SAMPLE_INVISIBLE;
    if (distance_of(choice) >= FAR)
        return SAMPLE_FAR;
    if (is_outer(choice))
        return SAMPLE_OUTER;
    return ghost < FIRST_GHOSTS ? SAMPLE_ORDINARY : SAMPLE_LATER;
}

static RunResult result_of(const Cpu *cpu, Choice choice) {
    return (RunResult){.request = cpu->request,
                       .move = turn_for(choice.exits, choice.ghost.direction, cpu->request).direction,
                       .asked = cpu->asked,
                       .end = cpu->end};
}

/* Reservoir sampling. */
void sampler_offer(Sampler *sampler, const Game *game, const Cpu *before, const Example *end) {
    const int ghost = game->status.running;
    const Choice choice = choice_of(game, ghost);
    const SampleKind kind = kind_of(choice, ghost);
    const size_t most = (size_t)kept_in_a_game[kind] * (size_t)sampler->scale;
    if (end->is_forced || !most)
        return;
    const uint64_t seen = sampler->seen[kind]++;
    const uint64_t place = seen < most ? seen : random_next(&sampler->random) % (seen + 1);
    if (place >= most)
        return;
    if (seen < most)
        PUSH(sampler->kept[kind], (Sample){.ghosts = xcalloc((size_t)game->view.ghost_count, sizeof(Pose))});
    Sample *const sample = &sampler->kept[kind].items[place];
    *sample = (Sample){.kind = kind,
                       .end = *end,
                       .choice = choice,
                       .result = result_of(&game->ghosts[ghost].cpu, choice),
                       .him = game->view.lambdaman,
                       .ghosts = sample->ghosts,
                       .cpu = *before};
    memcpy(sample->ghosts, game->view.ghosts, (size_t)game->view.ghost_count * sizeof(Pose));
}

static SampledWorld *world_of(const Setup *setup) {
    const Maze *const maze = setup->maze;
    SampledWorld *const world = xcalloc(1, sizeof *world);
    world->width = maze->width;
    world->height = maze->height;
    world->view.has_lambdaman = setup->has_lambdaman;
    world->view.ghost_count = maze->ghost_count;
    memcpy(world->view.homes, maze->homes, (size_t)maze->ghost_count * sizeof(Pose));
    for (int y = 0; y < maze->height; y++)
        memcpy(world->view.squares[y], maze->squares[y], (size_t)maze->width);
    if (maze->has_fruit)
        world->view.squares[maze->fruit.y][maze->fruit.x] = SQUARE_EMPTY;
    return world;
}

/* He is tried on the ghost's other side, and a few squares off in each direction. */
static bool reacts_to_him(const Code *code, const Sample *sample) {
    enum { OFF = 4 };
    const Choice choice = sample->choice;
    for (int way = 0; way <= DIRECTION_COUNT; way++) {
        const int x = choice.ghost.x + (way < DIRECTION_COUNT ? OFF * step_x(way) : -choice.dx);
        const int y = choice.ghost.y + (way < DIRECTION_COUNT ? OFF * step_y(way) : -choice.dy);
        const Alteration moved = {.his_x = MAX(MIN(x, sample->world->width - 1), 0) - sample->him.x,
                                  .his_y = MAX(MIN(y, sample->world->height - 1), 0) - sample->him.y};
        if (!same_request(replay_sample(NULL, code, sample, moved, NULL), sample->result))
            return true;
    }
    return false;
}

void sampler_finish(Sampler *sampler, const Setup *setup, const Code *code, Samples *samples) {
    SampledWorld *world = NULL;
    for (SampleKind kind = 0; kind < SAMPLE_KINDS; kind++) {
        for (size_t i = 0; i < sampler->kept[kind].count; i++) {
            Sample sample = sampler->kept[kind].items[i];
            sample.world = world = world ? world : world_of(setup);
            if (!same_request(replay_sample(NULL, code, &sample, (Alteration){0}, NULL), sample.result)) {
                free(sample.ghosts);
                continue;
            }
            sample.reacts = reacts_to_him(code, &sample);
            PUSH(samples->list, sample);
        }
        free(sampler->kept[kind].items);
    }
    if (world)
        PUSH(samples->worlds, world);
}

void samples_join(Samples *all, Samples *part) {
    for (size_t i = 0; i < part->list.count; i++)
        PUSH(all->list, part->list.items[i]);
    for (size_t i = 0; i < part->worlds.count; i++)
        PUSH(all->worlds, part->worlds.items[i]);
    free(part->list.items);
    free(part->worlds.items);
    *part = (Samples){0};
}

void samples_free(Samples *samples) {
    for (size_t i = 0; i < samples->list.count; i++)
        free(samples->list.items[i].ghosts);
    for (size_t i = 0; i < samples->worlds.count; i++)
        free(samples->worlds.items[i]);
    free(samples->list.items);
    free(samples->worlds.items);
}

Replayer replayer_of(const Flow *flow) {
    Replayer replayer = {.flow = flow, .can_shift = true};
    FOR_EACH(cell, &flow->live_in[0]) {
        const uint64_t kinds = flow->states[0].cells[cell].meanings & ~(uint64_t)PLAIN_NUMBER;
        if (kinds == 1U << MEANS_X || kinds == 1U << MEANS_Y)
            PUSH(replayer.coordinates[kinds == 1U << MEANS_Y], cell);
        else if (kinds & (1U << MEANS_X | 1U << MEANS_Y))
            replayer.can_shift = false;
    }
    return replayer;
}

void replayer_free(Replayer *replayer) {
    free(replayer->coordinates[0].items);
    free(replayer->coordinates[1].items);
    free(replayer->shifted);
}

static Pose moved_by(Pose pose, int x, int y) {
    pose.x = (uint8_t)(pose.x + x);
    pose.y = (uint8_t)(pose.y + y);
    return pose;
}

/* What is shifted off the edge is lost. */
static View *shift_world(Replayer *replayer, const SampledWorld *world, int x, int y) {
    if (!replayer->shifted)
        replayer->shifted = xcalloc(1, sizeof(SampledWorld));
    SampledWorld *const shifted = replayer->shifted;
    View *const view = &shifted->view;
    for (int row = 0; row < shifted->height; row++)
        memset(view->squares[row], SQUARE_WALL, (size_t)shifted->width);
    shifted->width = MIN(world->width + x, MAX_SIDE);
    shifted->height = MIN(world->height + y, MAX_SIDE);
    for (int row = MAX(y, 0); row < shifted->height; row++)
        memcpy(&view->squares[row][MAX(x, 0)], &world->view.squares[row - y][MAX(-x, 0)],
               (size_t)(shifted->width - MAX(x, 0)));
    view->has_lambdaman = world->view.has_lambdaman;
    view->ghost_count = world->view.ghost_count;
    view->lambdaman = moved_by(world->view.lambdaman, x, y);
    for (int ghost = 0; ghost < view->ghost_count; ghost++) {
        view->ghosts[ghost] = moved_by(world->view.ghosts[ghost], x, y);
        view->homes[ghost] = moved_by(world->view.homes[ghost], x, y);
    }
    return view;
}

/* A cell that is still 0 has not been given a coordinate yet, since no open square has one of 0. */
static void shift_memory(const Replayer *replayer, Cpu *cpu, int x, int y) {
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < replayer->coordinates[axis].count; i++) {
            uint8_t *const cell = &cpu->cells[replayer->coordinates[axis].items[i]];
            if (*cell)
                *cell = (uint8_t)(*cell + (axis ? y : x));
        }
}

static void run_traced(const Program *program, Cpu *cpu, const Code *code, const View *view,
                       RunTrace *trace) {
    for (; cpu->end == RUN_GOING; cpu_step(cpu, code, view)) {
        const Instruction *const instruction = &program->code[cpu->pc];
        const int exact = can_wrap(instruction) ? unwrapped_result(instruction, cpu->pc, cpu->cells) : 0;
        trace->path.addresses[cpu->steps] = cpu->pc;
        trace->wraps[cpu->steps] = exact != (uint8_t)exact;
    }
    trace->path.steps = cpu->steps;
}

RunResult replay_sample(Replayer *replayer, const Code *code, const Sample *sample, Alteration alteration,
                        RunTrace *trace) {
    View *view = &sample->world->view;
    Cpu cpu = sample->cpu;
    memcpy(view->ghosts, sample->ghosts, (size_t)view->ghost_count * sizeof(Pose));
    view->lambdaman = moved_by(sample->him, alteration.his_x, alteration.his_y);
    if (alteration.is_among_first) {
        view->ghosts[cpu.index] = sample->ghosts[cpu.index % FIRST_GHOSTS];
        cpu.index %= FIRST_GHOSTS;
    }
    view->ghosts[cpu.index] = moved_by(sample->choice.ghost, alteration.own_x, alteration.own_y);
    if (alteration.sets_vitality)
        view->ghosts[cpu.index].vitality = (uint8_t)alteration.vitality;
    if (alteration.shift_x || alteration.shift_y) {
        view = shift_world(replayer, sample->world, alteration.shift_x, alteration.shift_y);
        shift_memory(replayer, &cpu, alteration.shift_x, alteration.shift_y);
    }
    const Pose home = view->homes[cpu.index];
    if (alteration.is_home_here)
        view->homes[cpu.index] = view->ghosts[cpu.index];
    if (trace)
        run_traced(replayer->flow->program, &cpu, code, view, trace);
    else
        cpu_run(&cpu, code, view, BUDGET);
    view->homes[cpu.index] = home;
    return result_of(&cpu, sample->choice);
}
