/* What watching games has shown of one program. Tallies add up the same in any order. All zeros is empty, and
 * tally_free() releases one.
 *
 * A real choice is a move where one legal way leads towards Lambda-Man, and another away. */
#pragma once

#include "analysis/loops.h"
#include "analysis/shadow.h"
#include "timeline/moment.h"

enum { BEARINGS = 8, NEAR = 8, MIDDLING = 32, FAR = 128, FIRST_GHOSTS = 4 };

/* A moment of one of a tournament's games. */
typedef struct {
    int ghosts, area; /* of its maze; no ghosts means that there is none */
    Moment moment;
    size_t game;
    Occurrence occurrence;
    Loop loop; /* of a run that spent its budget */
} Example;

typedef struct {
    uint64_t times, games;
    Example smallest;
} Sightings;

/* One check's sightings at one instruction. */
typedef struct {
    CheckId check;
    int pc;
    bool has_asked; /* a run that broke off had made a request first, so it did no harm yet */
    Sightings sightings;
} Symptom;

typedef struct {
    uint64_t towards, away;
} ChoiceCounts;

/* The sets of choices that are told apart. Each but the first three is of standard ghosts only. */
typedef enum {
    GROUP_FRIGHT,
    GROUP_FRIGHT_NEAR,
    GROUP_INVISIBLE,
    GROUP_STANDARD, /* but for the far and the outer ones */
    GROUP_FIRST,    /* the same, by index, in games that have both */
    GROUP_LATER,
    GROUP_NEAR, /* the order of these three matters: it is that of their distances */
    GROUP_MIDDLING,
    GROUP_DISTANT,
    GROUP_FAR,
    GROUP_OUTER,   /* nearer than that, but one of the two is beyond coordinate 127 */
    GROUP_BEARING, /* the standard group again, by his bearing, clockwise from north */
    GROUP_COUNT = GROUP_BEARING + BEARINGS
} ChoiceGroup;

/* A feature of a run is that it executed an instruction, or that a branch jumped, or that it did not. */
typedef enum { FEATURE_RAN, FEATURE_JUMPED, FEATURE_FELL, FEATURE_KINDS } RunFeature;

typedef struct {
    ChoiceCounts share;
    ChoiceCounts
        along; /* of the requests along the axis on which he is further off, where one towards him was legal
                */
    uint32_t features[2][FEATURE_KINDS][MAX_INSTRUCTIONS]; /* by whether it went towards him */
    Example examples[2];
} Choices;

typedef struct {
    uint64_t runs;
    uint64_t still_games; /* in which it could have been seen circling */
    /* Of the choices in fright near him, and of those while invisible: how many a standard ghost would have
     * made otherwise. */
    uint64_t frightened, hiding;
    uint64_t executions[MAX_INSTRUCTIONS];
    uint64_t requests[MAX_INSTRUCTIONS]; /* that stood, in real choices */
    uint64_t tried, swayed; /* choices that were made again with him elsewhere, and that then changed */
    LIST(Symptom) symptoms; /* in the order of their addresses */
    Sightings jumps[MAX_INSTRUCTIONS];
    Choices groups[GROUP_COUNT];
} Tally;

/* The sightings of that symptom, which is added if it is new. They last until another is. */
Sightings *tally_sightings(Tally *tally, CheckId check, int pc, bool has_asked);
void tally_free(Tally *tally);
void tally_add(Tally *total, const Tally *part);
/* By fewest ghosts, then the smallest maze, then the earliest moment. */
bool is_smaller(const Example *other, const Example *kept);
void keep_smaller(Example *kept, const Example *other);
void sightings_add(Sightings *total, const Sightings *part);

static inline uint64_t share_size(ChoiceCounts share) {
    return share.towards + share.away;
}

static inline double share_of(ChoiceCounts share) {
    return share_size(share) ? (double)share.towards / (double)share_size(share) : 0;
}
