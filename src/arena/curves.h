/* A model of what each of a ghost's constants does to its cost, which is a logarithm of the points that it
 * concedes. A constant has some values in order, and a choice is an index among them. curves_free() releases
 * a model. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"
#include "base/random.h"

enum { MAX_TUNED = 64, WAVES = 8, MAX_FEATURES = MAX_TUNED * WAVES };

/* A choice for each constant. */
typedef struct {
    int choices[MAX_TUNED];
} Setting;

typedef struct {
    Setting setting;
    size_t batch; /* the attempts of a batch played the same games, and come together */
    double cost;  /* the mean over those games */
    int copies;   /* of its setting in the batch, itself included; they share their luck */
    bool was_played;
} Attempt;

typedef LIST(Attempt) Attempts;

typedef struct {
    int constants;
    int sizes[MAX_TUNED];         /* how many values each has */
    double scales[MAX_TUNED];     /* how large its effect is likely to be */
    double heights[MAX_FEATURES]; /* of each constant's waves: the best estimate */
    double *factor;               /* the Cholesky factor of the estimate's precision */
} Curves;

/* Call it with `constants` and `sizes` filled in. */
void curves_init(Curves *curves);
void curves_free(Curves *curves);
/* `noise` is the variance of a cost that is due to luck in the games. */
void curves_fit(Curves *curves, const Attempts *attempts, double noise, Random *random);

/* The estimated effect of one choice, against an arbitrary zero. */
double cost_of_choice(const Curves *curves, int constant, int choice);
double cost_of_setting(const Curves *curves, const Setting *setting);
/* The standard error of the difference between two choices' effects. */
double error_between(const Curves *curves, int constant, int choice, int other);
Setting best_setting(const Curves *curves);
/* A setting, drawn by its chance of being the best. */
Setting draw_setting(const Curves *curves, Random *random);
