#include "arena/tuning.h"

#include <math.h>
#include <string.h>

#include "base/interrupt.h"

/* Scores are noisy, so a few games for each of many settings teach more than many games for a few. But to
 * assemble a setting can take as long as ten games. */
enum {
    BATCH_SETTINGS = 25,
    FEWEST_SETTINGS = 8,
    FEWEST_GAMES = 2,
    USUAL_GAMES = 10,
    FEWEST_BATCHES = 6,
    MOST_BATCHES = 24
};
enum { CONFIRMING_SHARE = 6, FEWEST_CONFIRMING = 30, MOST_CONFIRMING = 4000 };

#define USUAL_NOISE 0.03 /* the variance of one game's cost, until the games have shown it */

static size_t clamped(size_t value, size_t least, size_t most) {
    return MAX(least, MIN(value, most));
}

/* With few combinations, a full batch would be mostly copies, so each setting gets more games instead. */
TuningPlan plan_tuning(size_t games, size_t combinations) {
    const size_t batches =
        clamped(games / BATCH_SETTINGS / USUAL_GAMES,
                MIN(FEWEST_BATCHES, MAX(games / FEWEST_SETTINGS / FEWEST_GAMES, 1)), MOST_BATCHES);
    const size_t each = MAX(games / batches / MIN(BATCH_SETTINGS, 2 * combinations), FEWEST_GAMES);
    return (TuningPlan){.batches = batches,
                        .settings = games / batches / each,
                        .games = each,
                        .confirming = clamped(games / CONFIRMING_SHARE, FEWEST_CONFIRMING, MOST_CONFIRMING)};
}

bool has_fixed_games(const Tuning *tuning) {
    const TuningPlan plan = tuning->plan;
    return tuning->tournament->scheduled_games.count < plan.batches * plan.games + plan.confirming;
}

static Tournament part_of(const Tuning *tuning, Entrants entrants, size_t first, size_t count) {
    Tournament part = *tuning->tournament;
    part.entrants = entrants;
    if (!has_fixed_games(tuning)) {
        part.scheduled_games.items += first;
        part.scheduled_games.count = count;
    }
    return part;
}

Tournament confirming_games(const Tuning *tuning, Entrants entrants) {
    return part_of(tuning, entrants, tuning->plan.batches * tuning->plan.games, tuning->plan.confirming);
}

Entrant *setting_entrant(const Tuning *tuning, const Setting *setting, Diagnostics *diagnostics) {
    const Sweep *const sweep = tuning->sweep;
    Defines defines = defines_copy(&tuning->tournament->entrants.items[0]->defines);
    for (size_t i = 0; i < sweep->defines.count; i++)
        defines_set(&defines, token_of(sweep->defines.items[i].name),
                    sweep->values.items[i].items[setting->choices[i]]);
    Entrant *const entrant = entrant_with(tuning->tournament->entrants.items[0], &defines, diagnostics);
    defines_free(&defines);
    return entrant;
}

typedef struct {
    Tuning *tuning;
    Attempt *attempts;
    size_t count;
    Entrant **entrants;      /* for each attempt, or null */
    double squares, degrees; /* of the luck in all the batches so far */
} Batch;

static void assemble_attempt(void *context, size_t index) {
    const Batch *const batch = context;
    Diagnostics ignored = {0};
    batch->entrants[index] = setting_entrant(batch->tuning, &batch->attempts[index].setting, &ignored);
    diagnostics_free(&ignored);
}

/* A logarithm tames the rare huge score. Without the offset, it would also let the easy games outweigh the
 * dear ones, which decide the mean. */
static double cost_in(const Tuning *tuning, const Standings *standings, size_t entrant, size_t game) {
    return log((double)result_of(standings, entrant, game)->values[MEASURE_SCORE] + tuning->offset);
}

static double mean_score(const Standings *standings) {
    double sum = 0;
    for (size_t i = 0; i < standings->entrants * standings->games; i++)
        sum += (double)standings->results[i].values[MEASURE_SCORE];
    return sum / (double)(standings->entrants * standings->games);
}

static bool same_setting(const Attempt *attempt, const Attempt *other) {
    return memcmp(&attempt->setting, &other->setting, sizeof(Setting)) == 0;
}

static void count_copies(const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        for (size_t other = 0; other < batch->count; other++)
            batch->attempts[i].copies += same_setting(&batch->attempts[i], &batch->attempts[other]);
}

/* Luck is what neither the setting nor the game explains. A setting that did not assemble gets the batch's
 * worst cost, so that the search turns away from it. */
static void score_batch(Batch *batch, const Standings *standings) {
    const double games = (double)standings->games;
    double *const game_means = xcalloc(standings->games, sizeof *game_means);
    double mean = 0;
    double worst = 0;
    for (size_t game = 0; game < standings->games; game++) {
        for (size_t entrant = 0; entrant < standings->entrants; entrant++)
            game_means[game] +=
                cost_in(batch->tuning, standings, entrant, game) / (double)standings->entrants;
        mean += game_means[game] / games;
    }
    size_t entrant = 0;
    for (Attempt *attempt = batch->attempts; attempt < batch->attempts + batch->count; attempt++) {
        if (!attempt->was_played)
            continue;
        for (size_t game = 0; game < standings->games; game++)
            attempt->cost += cost_in(batch->tuning, standings, entrant, game) / games;
        for (size_t game = 0; game < standings->games; game++) {
            const double cost = cost_in(batch->tuning, standings, entrant, game);
            batch->squares += pow(cost - attempt->cost - game_means[game] + mean, 2);
        }
        /* Its copies have the same luck, and are in the game means, so it differs less from those. */
        batch->degrees += (1 - attempt->copies / (double)standings->entrants) * (games - 1);
        worst = MAX(worst, attempt->cost);
        entrant++;
    }
    for (size_t i = 0; i < batch->count; i++)
        if (!batch->attempts[i].was_played)
            batch->attempts[i].cost = worst;

    free(game_means);
}

static void play_entrants(Batch *batch, Entrants entrants, size_t number) {
    Tuning *const tuning = batch->tuning;
    const TuningPlan plan = tuning->plan;
    const Tournament part = part_of(tuning, entrants, number * plan.games, plan.games);
    Arena arena;
    const Jobs jobs = arena_init(&arena, &part, (Shard){1, 1}, false);
    tuning->run(tuning->run_context, jobs, tuning->played,
                plan.batches * plan.settings * plan.games + 2 * plan.confirming);
    const PlayerFailure *const abort = standings_first_abort(&arena.standings);
    if (abort) {
        tuning->abort = player_failure_new(abort->lambdaman, abort->maze, abort->first, abort->failures,
                                           abort->failed_to_start);
    } else if (!interrupted) {
        if (!tuning->played)
            tuning->offset = 1 + mean_score(&arena.standings) / 2;
        score_batch(batch, &arena.standings);
        tuning->played += jobs.count;
    }
    arena_free(&arena);
}

/* Returns false if it was interrupted. */
static bool play_batch(Batch *batch, size_t number) {
    Tuning *const tuning = batch->tuning;
    Entrants entrants = {0};
    count_copies(batch);
    batch->entrants = xcalloc(batch->count, sizeof(Entrant *));
    run_jobs(&(Jobs){
        .count = batch->count, .threads = tuning->threads, .run = assemble_attempt, .context = batch});
    for (size_t i = 0; i < batch->count; i++) {
        batch->attempts[i].was_played = batch->entrants[i];
        if (batch->entrants[i])
            PUSH(entrants, batch->entrants[i]);
        else if (!interrupted && !tuning->first_errors.errors)
            entrant_free(setting_entrant(tuning, &batch->attempts[i].setting, &tuning->first_errors));
    }
    if (entrants.count && !interrupted)
        play_entrants(batch, entrants, number);
    entrants_free(&entrants);
    free(batch->entrants);
    return !interrupted;
}

/* Until some games have been played, the settings spread evenly. */
static Setting next_setting(const Tuning *tuning, Random *random) {
    if (tuning->played)
        return draw_setting(&tuning->curves, random);
    Setting setting = {{0}};
    for (int constant = 0; constant < tuning->curves.constants; constant++)
        setting.choices[constant] = random_below(random, tuning->curves.sizes[constant]);
    return setting;
}

void tuning_search(Tuning *tuning) {
    const TuningPlan plan = tuning->plan;
    const size_t games = has_fixed_games(tuning) ? tuning->tournament->scheduled_games.count : plan.games;
    Random random = random_stream((uint64_t)tuning->tournament->plan.seed, UINT64_MAX);
    Batch batch = {.tuning = tuning,
                   .count = MIN(plan.settings, plan.settings * plan.games / games),
                   .squares = USUAL_NOISE,
                   .degrees = 1};
    tuning->curves.constants = (int)tuning->sweep->values.count;
    for (int constant = 0; constant < tuning->curves.constants; constant++)
        tuning->curves.sizes[constant] = (int)tuning->sweep->values.items[constant].count;
    curves_init(&tuning->curves);
    for (size_t number = 0; number < plan.batches && batch.count; number++) {
        const size_t first = tuning->attempts.count;
        for (size_t i = 0; i < batch.count; i++)
            PUSH(tuning->attempts, (Attempt){.setting = next_setting(tuning, &random), .batch = number});
        batch.attempts = &tuning->attempts.items[first];
        if (!play_batch(&batch, number)) {
            tuning->attempts.count = first;
            return;
        }
        curves_fit(&tuning->curves, &tuning->attempts, batch.squares / batch.degrees / (double)games,
                   &random);
    }
}

/* In fixed games there is no luck, so the costs themselves decide. */
const Setting *best_played_setting(const Tuning *tuning) {
    const Setting *best = NULL;
    double lowest = HUGE_VAL;
    for (const Attempt *attempt = tuning->attempts.items; attempt < LIST_END(tuning->attempts); attempt++) {
        const double cost =
            has_fixed_games(tuning) ? attempt->cost : cost_of_setting(&tuning->curves, &attempt->setting);
        if (attempt->was_played && cost < lowest) {
            lowest = cost;
            best = &attempt->setting;
        }
    }
    return best;
}

size_t count_settings(const Tuning *tuning, bool were_played) {
    size_t count = 0;
    for (const Attempt *attempt = tuning->attempts.items; attempt < LIST_END(tuning->attempts); attempt++) {
        const Attempt *first = tuning->attempts.items;
        while (!same_setting(first, attempt))
            first++;
        count += first == attempt && attempt->was_played == were_played;
    }
    return count;
}

void tuning_free(Tuning *tuning) {
    curves_free(&tuning->curves);
    free(tuning->attempts.items);
    diagnostics_free(&tuning->first_errors);
    player_failure_free(tuning->abort);
}
