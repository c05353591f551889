/* The cost of a setting is taken to be a sum of one smooth curve for each constant. A curve is a sum of
 * cosine waves, and their heights are found by ridge regression. The ridge holds fast waves down more than
 * slow ones, so a curve is nearly a parabola until the games show more. Each constant's ridge is learnt too,
 * so one that does nothing soon stops adding noise.
 *
 * The regression also says how sure it is. Drawing likely curves, and playing the best setting of each
 * (Thompson sampling), spends the games where the best may still be. */
#include "arena/curves.h"

#include <math.h>
#include <string.h>

#define FIRST_SCALE 0.06 /* a typical effect on the cost */
#define FIRST_WEIGHT 0.2 /* of that guess, against each wave's evidence; it keeps a scale from reaching 0 */
#define WAVE_DECAY 1.5   /* wave k is likely to be lower than the first by k to this power */
/* Several effects do not quite add up. The error is about this share of a setting's cost above the best. */
#define MISFIT 0.5

enum { SCALE_DRAWS = 20, FIT_ROUNDS = 2 };

static int feature_count(const Curves *curves) {
    return curves->constants * WAVES;
}

static double *factor_row(const Curves *curves, int row) {
    return &curves->factor[(size_t)row * (size_t)feature_count(curves)];
}

/* With n values, n - 1 waves can make any curve. */
static int wave_count(const Curves *curves, int constant) {
    return MIN(curves->sizes[constant] - 1, WAVES);
}

static double wave_at(const Curves *curves, int constant, int wave, int choice) {
    const int size = curves->sizes[constant];
    return wave < wave_count(curves, constant) ? cos(M_PI * (wave + 1) * (choice + 0.5) / size) : 0;
}

static double curve_at(const Curves *curves, const double *heights, int constant, int choice) {
    double sum = 0;
    for (int wave = 0; wave < WAVES; wave++)
        sum += heights[constant * WAVES + wave] * wave_at(curves, constant, wave, choice);
    return sum;
}

double cost_of_choice(const Curves *curves, int constant, int choice) {
    return curve_at(curves, curves->heights, constant, choice);
}

double cost_of_setting(const Curves *curves, const Setting *setting) {
    double sum = 0;
    for (int constant = 0; constant < curves->constants; constant++)
        sum += cost_of_choice(curves, constant, setting->choices[constant]);
    return sum;
}

static Setting lowest_of(const Curves *curves, const double *heights) {
    Setting setting = {{0}};
    for (int constant = 0; constant < curves->constants; constant++) {
        double lowest = HUGE_VAL;
        for (int choice = 0; choice < curves->sizes[constant]; choice++) {
            const double effect = curve_at(curves, heights, constant, choice);
            setting.choices[constant] = effect < lowest ? choice : setting.choices[constant];
            lowest = MIN(lowest, effect);
        }
    }
    return setting;
}

Setting best_setting(const Curves *curves) {
    return lowest_of(curves, curves->heights);
}

/* Replaces the lower triangle of a positive definite matrix by L, such that the matrix is L times L'. */
static void factorise(const Curves *curves) {
    for (int i = 0; i < feature_count(curves); i++)
        for (int j = 0; j <= i; j++) {
            double *const row = factor_row(curves, i);
            const double *const above = factor_row(curves, j);
            for (int k = 0; k < j; k++)
                row[j] -= row[k] * above[k];
            row[j] = i == j ? sqrt(row[j]) : row[j] / above[j];
        }
}

/* Multiplies the vector by the inverse of L. */
static void solve_forwards(const Curves *curves, double *vector) {
    for (int i = 0; i < feature_count(curves); i++) {
        for (int k = 0; k < i; k++)
            vector[i] -= factor_row(curves, i)[k] * vector[k];
        vector[i] /= factor_row(curves, i)[i];
    }
}

/* Multiplies the vector by the inverse of L'. */
static void solve_backwards(const Curves *curves, double *vector) {
    for (int i = feature_count(curves); i-- > 0;) {
        vector[i] /= factor_row(curves, i)[i];
        for (int k = 0; k < i; k++)
            vector[k] -= factor_row(curves, i)[k] * vector[i];
    }
}

double error_between(const Curves *curves, int constant, int choice, int other) {
    double difference[MAX_FEATURES] = {0};
    for (int wave = 0; wave < WAVES; wave++)
        difference[constant * WAVES + wave] =
            wave_at(curves, constant, wave, choice) - wave_at(curves, constant, wave, other);
    solve_forwards(curves, difference);
    double variance = 0;
    for (int i = 0; i < feature_count(curves); i++)
        variance += difference[i] * difference[i];
    return sqrt(variance);
}

/* By the Box-Muller transform. */
static double random_normal(Random *random) {
    const double radius = sqrt(-2 * log((random_below(random, INT32_MAX) + 1.0) / INT32_MAX));
    return radius * cos(2 * M_PI * random_below(random, INT32_MAX) / INT32_MAX);
}

static void draw_heights(const Curves *curves, Random *random, double *heights) {
    for (int i = 0; i < feature_count(curves); i++)
        heights[i] = random_normal(random);
    solve_backwards(curves, heights);
    for (int i = 0; i < feature_count(curves); i++)
        heights[i] += curves->heights[i];
}

Setting draw_setting(const Curves *curves, Random *random) {
    double heights[MAX_FEATURES] = {0};
    draw_heights(curves, random, heights);
    return lowest_of(curves, heights);
}

static double likely_height(int wave) {
    return pow(wave + 1, -WAVE_DECAY);
}

/* One step of expectation maximisation. A wave that a constant lacks would only repeat its present scale. */
static void learn_scales(Curves *curves, Random *random) {
    double squares[MAX_TUNED] = {0};
    for (int draw = 0; draw < SCALE_DRAWS; draw++) {
        double heights[MAX_FEATURES] = {0};
        draw_heights(curves, random, heights);
        for (int i = 0; i < feature_count(curves); i++)
            if (i % WAVES < wave_count(curves, i / WAVES))
                squares[i / WAVES] += pow(heights[i] / likely_height(i % WAVES), 2) / SCALE_DRAWS;
    }
    for (int constant = 0; constant < curves->constants; constant++)
        curves->scales[constant] = sqrt((squares[constant] + FIRST_WEIGHT * FIRST_SCALE * FIRST_SCALE) /
                                        (wave_count(curves, constant) + FIRST_WEIGHT));
}

/* An attempt as a row of the regression. The cost comes after the features. */
typedef struct {
    double weight;
    double terms[MAX_FEATURES + 1];
} Observed;

/* Some games are harder than others, so an attempt is measured from the mean of its batch. */
static void add_batch(Curves *curves, double *moments, const Attempt *attempts, size_t count, double noise) {
    const int features = feature_count(curves);
    const Setting best = best_setting(curves);
    Observed *const rows = xcalloc(count, sizeof *rows);
    Observed total = {0};
    for (size_t n = 0; n < count; n++) {
        const double excess = cost_of_setting(curves, &attempts[n].setting) - cost_of_setting(curves, &best);
        rows[n].weight =
            1 / (attempts[n].copies * noise + (curves->constants > 1 ? pow(MISFIT * excess, 2) : 0));
        for (int i = 0; i < features; i++)
            rows[n].terms[i] = wave_at(curves, i / WAVES, i % WAVES, attempts[n].setting.choices[i / WAVES]);
        rows[n].terms[features] = attempts[n].cost;
        total.weight += rows[n].weight;
        for (int i = 0; i <= features; i++)
            total.terms[i] += rows[n].weight * rows[n].terms[i];
    }
    for (Observed *row = rows; row < rows + count; row++) {
        for (int i = 0; i <= features; i++)
            row->terms[i] -= total.terms[i] / total.weight;
        for (int i = 0; i < features; i++) {
            double *const sums = factor_row(curves, i);
            moments[i] += row->weight * row->terms[i] * row->terms[features];
            for (int j = 0; j <= i; j++)
                sums[j] += row->weight * row->terms[i] * row->terms[j];
        }
    }
    free(rows);
}

static void regress(Curves *curves, const Attempts *attempts, double noise) {
    const int features = feature_count(curves);
    double moments[MAX_FEATURES] = {0};
    memset(curves->factor, 0, (size_t)features * (size_t)features * sizeof(double));
    for (int i = 0; i < features; i++)
        factor_row(curves, i)[i] = pow(curves->scales[i / WAVES] * likely_height(i % WAVES), -2);
    for (size_t first = 0, end = 0; first < attempts->count; first = end) {
        while (end < attempts->count && attempts->items[end].batch == attempts->items[first].batch)
            end++;
        add_batch(curves, moments, &attempts->items[first], end - first, noise);
    }
    factorise(curves);
    solve_forwards(curves, moments);
    solve_backwards(curves, moments);
    memcpy(curves->heights, moments, sizeof moments);
}

void curves_fit(Curves *curves, const Attempts *attempts, double noise, Random *random) {
    for (int round = 0; round < FIT_ROUNDS; round++) {
        learn_scales(curves, random);
        regress(curves, attempts, noise);
    }
}

void curves_init(Curves *curves) {
    curves->factor = xcalloc((size_t)feature_count(curves) * (size_t)feature_count(curves), sizeof(double));
    for (int constant = 0; constant < curves->constants; constant++)
        curves->scales[constant] = FIRST_SCALE;
    regress(curves, &(Attempts){0}, 1);
}

void curves_free(Curves *curves) {
    free(curves->factor);
}
