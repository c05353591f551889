/* How often each instruction of a program ran, and how long its runs were. A Profile is plain data, and all
 * zeros is an empty one. Where there are several, they are indexed by setup_first_use(). */
#pragma once

#include "game/player.h"

typedef struct {
    uint64_t counts[MAX_INSTRUCTIONS], jumps[MAX_INSTRUCTIONS];
    uint64_t lengths[BUDGET + 1]; /* finished runs, by their steps */
    uint64_t overruns;
    int worst_steps, worst_tick, worst_ghost;
} Profile;

/* Like cpu_run() on the running ghost, but it counts. */
void profile_run(Profile *profiles, Game *game, const Code *code, int limit);
/* Like game_play_tick(), but it counts. */
void profile_play_tick(Profile *profiles, Game *game, Player *player, const Code *codes);
/* The steps of a typical run. */
int profile_median(const Profile *profile);
void profile_format(Text *out, const Profile *profile, const Program *program);
/* For a branch that ran and only ever went one way, "always taken" or "never taken"; otherwise null. */
const char *profile_one_way(const Profile *profile, const Program *program, int address);
