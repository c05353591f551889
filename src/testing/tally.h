/* The counts that `test` gathers about one program over many games. Tallies add up to the same in any order.
 * All zeros is an empty tally, and tally_free() releases one.
 *
 * Here and in the rest of this folder, "he" is Lambda-Man. A real choice is a move where one legal direction
 * leads towards him and another does not. Only real choices say anything about a ghost's behaviour. */
#pragma once

#include "analysis/loops.h"
#include "analysis/shadow.h"
#include "timeline/moment.h"

enum { BEARINGS = 8, DEAREST_KEPT = 8 };
enum { NEAR = 8, MIDDLING = 32, FAR = 128 }; /* bounds on the distance to him, along the longer axis */
enum { FIRST_GHOSTS = 4 }; /* the ghosts of a usual maze; a program may go wrong only at higher indexes */

/* A moment in one of the games, to show the user where something happened. */
typedef struct {
    int ghosts, area; /* of the game's maze; 0 ghosts means that there is no example */
    Moment moment;
    size_t game;
    Occurrence occurrence;
    Loop loop; /* of a run that spent its budget */
} Example;

typedef struct {
    uint64_t times, games;
    Example smallest;
} OccurrenceCount;

/* How often one check fired at one instruction. */
typedef struct {
    CheckId check;
    int pc;
    bool has_asked; /* the run made a request before it faulted or spent its budget */
    OccurrenceCount seen;
} Symptom;

typedef struct {
    uint64_t towards, away;
} ChoiceCounts;

/* The groups in which real choices are counted. A choice may be in several. All but the first three groups
 * are of ghosts with standard vitality. */
typedef enum {
    GROUP_FRIGHT,
    GROUP_FRIGHT_NEAR,
    GROUP_INVISIBLE,
    GROUP_STANDARD, /* all but those of GROUP_FAR and GROUP_OUTER */
    GROUP_FIRST,    /* the standard group split by index, in games with more than FIRST_GHOSTS */
    GROUP_LATER,
    GROUP_NEAR, /* the standard group split by distance */
    GROUP_MIDDLING,
    GROUP_DISTANT,
    GROUP_FAR,
    GROUP_OUTER,   /* he is nearer than FAR, but he or the ghost is beyond coordinate 127 */
    GROUP_BEARING, /* the standard group split by his bearing, clockwise from north */
    GROUP_COUNT = GROUP_BEARING + BEARINGS
} ChoiceGroup;

/* A feature of a run is that it executed an instruction, or that a branch jumped, or that it did not. */
typedef enum { FEATURE_RAN, FEATURE_JUMPED, FEATURE_FELL, FEATURE_KINDS } RunFeature;

typedef struct {
    ChoiceCounts moves;
    /* The requests along the axis on which he is further off, where the one towards him was legal. */
    ChoiceCounts on_axis;
    /* The first index of both is whether the move went towards him. */
    uint32_t features[2][FEATURE_KINDS][MAX_INSTRUCTIONS];
    Example examples[2];
} Choices;

typedef struct {
    uint64_t runs;
    uint64_t lengths[BUDGET + 1];  /* the runs, by their steps */
    Example dearest[DEAREST_KEPT]; /* the ends of the longest runs, each of another game; the longest first */
    uint64_t still_games;          /* those in which he stood still, so that circling was looked for */
    /* Some runs are repeated with one thing altered. These count the repeats whose request was different. */
    uint64_t changed_by_fright;       /* of GROUP_FRIGHT_NEAR, repeated with standard vitality */
    uint64_t changed_by_invisibility; /* of GROUP_INVISIBLE, likewise */
    uint64_t changed_by_position;     /* of GROUP_STANDARD, repeated with him on the ghost's other side */
    uint64_t executions[MAX_INSTRUCTIONS];
    uint64_t requests[MAX_INSTRUCTIONS]; /* by address: the real choices that it requested */
    LIST(Symptom) symptoms;              /* in the order of their addresses */
    OccurrenceCount jumps[MAX_INSTRUCTIONS];
    Choices groups[GROUP_COUNT];
} Tally;

/* The count of that symptom, which is added if it is new. The pointer is valid until another is added. */
OccurrenceCount *tally_symptom(Tally *tally, CheckId check, int pc, bool has_asked);
void tally_free(Tally *tally);
void tally_add(Tally *total, const Tally *part);
/* The smaller example is easier to debug: it has fewer ghosts, or else a smaller maze, or else comes
 * earlier. */
bool is_smaller(const Example *other, const Example *kept);
void keep_smaller(Example *kept, const Example *other);
/* Keeps the end of the longer run or, of two as long, the smaller example. Returns whether that is `other`.
 */
bool keep_dearer(Example *kept, const Example *other);
void add_occurrences(OccurrenceCount *total, const OccurrenceCount *part);
void add_counts(ChoiceCounts *total, ChoiceCounts part);

static inline uint64_t choice_total(ChoiceCounts counts) {
    return counts.towards + counts.away;
}

static inline double share_towards(ChoiceCounts counts) {
    return choice_total(counts) ? (double)counts.towards / (double)choice_total(counts) : 0;
}
