/* The scores that a ghost gave its directions in one run, found with no help from its source. All is plain
 * data, except where it says otherwise. */
#pragma once

#include "game/game.h"
#include "timeline/recording.h"

typedef struct {
    bool exists;
    uint8_t value;
    ValueId id;
    ValueTag tag;
    int step, side; /* the branch at which it lost, and which operand of that it was */
} Score;

/* If the run has no scores, none exists. Otherwise at least two do, and the best is for the request. */
typedef struct {
    bool greatest_wins;
    Score of[DIRECTION_COUNT];
} Scores;

/* The game stands at a step of the run, and is not changed. Only what the run does from there on counts. */
Scores find_scores(const Recording *run, const Game *game, const Code *code);

/* One line of the sum that made a value. */
typedef struct {
    int step;   /* the latest that it stands for */
    int times;  /* how many steps of that instruction it stands for */
    bool adds;  /* or else it is the first term, or some other operation on the sum so far */
    int amount; /* all that it added, with its sign; or the first term's value; or the other operand */
} ScoreTerm;

typedef LIST(ScoreTerm) ScoreTerms;

typedef enum { ONLY_SUMS, ALL_ARITHMETIC } TermScope;

/* The terms of what that step wrote, back to the first instruction outside the scope, which began it. If an
 * earlier run began it, the first term has NO_STEP. Terms that change nothing are left out. The caller frees
 * the items. */
ScoreTerms terms_of(const Recording *run, int step, TermScope scope);
