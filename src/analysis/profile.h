/* How often each instruction of a program ran, and how long its runs were. A Profile is plain data, and all
 * zeros is an empty one. Where there are several, they are indexed by setup_first_use(). */
#pragma once

#include "analysis/flow.h"
#include "game/player.h"

typedef struct {
    int tick, ghost;
    RunPath path;
} SampleRun;

typedef struct {
    uint64_t counts[MAX_INSTRUCTIONS], jumps[MAX_INSTRUCTIONS];
    uint64_t lengths[BUDGET + 1]; /* finished runs, by their steps */
    uint64_t overruns;
    int worst_steps;
    RunPath latest;                /* the run that is being counted */
    SampleRun samples[BUDGET + 1]; /* the first run of each length */
} Profile;

/* Like cpu_run() on the running ghost, but it counts. */
void profile_run(Profile *profiles, Game *game, const Code *code, int limit);
/* Like game_play_tick(), but it counts. */
void profile_play_tick(Profile *profiles, Game *game, Player *player, const Code *codes);
/* The steps of a typical run, given how many runs had each length. */
int median_steps(const uint64_t lengths[BUDGET + 1]);
/* The tree of the typical run and the worst. */
void profile_format_tree(Text *out, const Profile *profile, const Flow *flow);
/* A row for each instruction. */
void profile_format_lines(Text *out, const Profile *profile, const Program *program);
/* For a branch that ran and only ever went one way, "always taken" or "never taken"; otherwise null. */
const char *profile_one_way(const Profile *profile, const Program *program, int address);
