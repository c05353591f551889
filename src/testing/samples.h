/* Runs that `test` keeps from its games, so that it can make each again with one thing altered: the world, or
 * the code. Only runs that had a choice are kept, a few of each kind from each game. */
#pragma once

#include "base/random.h"
#include "testing/choices.h"

/* What came of a run. */
typedef struct {
    uint8_t request, move;
    bool asked;
    uint8_t end; /* RunEnd */
} RunResult;

/* Ordinary runs are of a standard ghost, within FAR of him and of the origin. */
typedef enum {
    SAMPLE_ORDINARY,
    SAMPLE_LATER,
    SAMPLE_FRIGHT,
    SAMPLE_INVISIBLE,
    SAMPLE_FAR,
    SAMPLE_OUTER,
    SAMPLE_KINDS
} SampleKind;

/* What the samples of one game share. Its food is as at the start. */
typedef struct {
    int width, height;
    View view;
} SampledWorld;

typedef struct {
    SampledWorld *world;
    Pose *ghosts;
    Example end;
    SampleKind kind; /* SAMPLE_LATER is an ordinary run of a ghost from index FIRST_GHOSTS on */
    Choice choice;
    Cpu cpu; /* at the start */
    Pose him;
    RunResult result;
    bool reacts; /* with him somewhere else, it would have asked for something else */
} Sample;

/* It owns the worlds and the poses; samples_free() releases them. */
typedef struct {
    LIST(Sample) list;
    LIST(SampledWorld *) worlds;
} Samples;

/* Chooses the samples of one program in one game, so that each run of a kind is as likely to be kept. */
typedef struct {
    Random random;
    int scale; /* times the usual number */
    uint64_t seen[SAMPLE_KINDS];
    LIST(Sample) kept[SAMPLE_KINDS];
} Sampler;

/* Call it when the running ghost's run has ended. */
void sampler_offer(Sampler *sampler, const Game *game, const Cpu *before, const Example *end);
/* Moves what has been kept to `samples`. A run is dropped if it depends on what had been eaten, since its
 * world lacks that. */
void sampler_finish(Sampler *sampler, const Setup *setup, const Code *code, Samples *samples);
/* Moves one list to the end of another. */
void samples_join(Samples *all, Samples *part);
void samples_free(Samples *samples);

/* All zeros alters nothing. */
typedef struct {
    int shift_x, shift_y; /* of the maze, of all in it, and of the coordinates that the ghost remembers */
    int his_x, his_y;     /* added to where he is */
    int own_x, own_y;     /* added to where it is told that it is */
    bool sets_vitality;
    Vitality vitality;
    bool is_home_here;   /* its start is where it stands */
    bool is_among_first; /* it changes places with the ghost whose index is its own mod FIRST_GHOSTS */
} Alteration;

/* Makes sampled runs again. It changes their worlds as it does, so only one thread may replay a game's
 * samples. */
typedef struct {
    const Flow *flow;
    LIST(int) coordinates[2]; /* the cells that carry an x, and a y, from run to run */
    bool can_shift;           /* no cell carries a coordinate in some runs and something else in others */
    SampledWorld *shifted;    /* scratch; may be null */
} Replayer;

Replayer replayer_of(const Flow *flow);
void replayer_free(Replayer *replayer);

typedef struct {
    RunPath path;
    bool wraps[BUDGET]; /* whether each step's arithmetic wrapped round */
} RunTrace;

/* `trace` may be null, and so may the replayer if there is no trace and no shift. */
RunResult replay_sample(Replayer *replayer, const Code *code, const Sample *sample, Alteration alteration,
                        RunTrace *trace);

static inline bool same_request(RunResult a, RunResult b) {
    return a.request == b.request && a.asked == b.asked;
}

static inline bool is_ordinary(const Sample *sample) {
    return sample->kind == SAMPLE_ORDINARY || sample->kind == SAMPLE_LATER;
}
