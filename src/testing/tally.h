/* The counts that `test` gathers about one program over many games. Tallies add up to the same in any order.
 * All zeros is an empty tally, and tally_free() releases one.
 *
 * Here and in the rest of this folder, "he" is Lambda-Man. A real choice is a move where one legal direction
 * leads towards him and another does not. Only real choices say anything about a ghost's behaviour. */
#pragma once

#include "analysis/shadow.h"
#include "testing/example.h"

enum { BEARINGS = 8, DEAREST_KEPT = 8 };
enum { NEAR = 8, MIDDLING = 32, FAR = 128 }; /* bounds on the distance to him, along the longer axis */
enum { FIRST_GHOSTS = 4 }; /* the ghosts of a usual maze; a program may go wrong only at higher indexes */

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

/* The groups in which real choices are counted. A choice may be in several. All but the first two groups
 * are of ghosts with standard vitality. */
typedef enum {
    GROUP_FRIGHT,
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

typedef struct {
    uint64_t runs;
    uint64_t lengths[BUDGET + 1];  /* the runs, by their steps */
    Example dearest[DEAREST_KEPT]; /* the ends of the longest runs, each of another game; the longest first */
    uint64_t still_games;          /* those in which he stood still, so that circling was looked for */
    uint64_t times_eaten;
    double points[POINT_SOURCES]; /* that he scored in the program's games */
    uint64_t executions[MAX_INSTRUCTIONS];
    uint64_t
        followed[MAX_INSTRUCTIONS]; /* those of the executions in which the kinds of values were followed */
    uint64_t requests[MAX_INSTRUCTIONS]; /* by address: the real choices that it requested */
    Set computed_bad_requests; /* the requests that were given no direction, and not as a constant */
    LIST(Symptom) symptoms;    /* in the order of their addresses */
    OccurrenceCount jumps[MAX_INSTRUCTIONS];
    ChoiceCounts groups[GROUP_COUNT];
} Tally;

/* The count of that symptom, which is added if it is new. The pointer is valid until another is added. */
OccurrenceCount *tally_symptom(Tally *tally, CheckId check, int pc, bool has_asked);
void tally_free(Tally *tally);
void tally_add(Tally *total, const Tally *part);
void add_occurrences(OccurrenceCount *total, const OccurrenceCount *part);
void add_counts(ChoiceCounts *total, ChoiceCounts part);

static inline uint64_t choice_total(ChoiceCounts counts) {
    return counts.towards + counts.away;
}

static inline double share_towards(ChoiceCounts counts) {
    return choice_total(counts) ? (double)counts.towards / (double)choice_total(counts) : 0;
}
