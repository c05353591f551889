/* Why a ghost moves as it does, and why not otherwise. A branch is flipped by making it go the other way and
 * playing the rest of its run; it decides if that changes the move. */
#pragma once

#include "debug/scores.h"
#include "debug/session.h"

enum { NO_DECISION = -1, SAME_MOVE = -1, MAX_RESULTS = 3 };

typedef enum {
    MOVE_USUAL, /* the next, unless the ghost has just moved and its new run has done nothing */
    MOVE_NEXT,
    MOVE_LAST
} WhichMove;

typedef enum { REQUEST_NONE, REQUEST_BY_USER, REQUEST_BY_STEP } RequestKind;

typedef struct {
    RequestKind kind;
    int step; /* the run's last that made a request, or NO_STEP */
} Request;

typedef enum {
    DECISION_BRANCH,
    DECISION_REQUEST,
    DECISION_CALL,
    DECISION_JUMP,         /* a computed one */
    DECISION_STRAY_RETURN, /* one that ends no call */
} DecisionKind;

typedef struct {
    int cell;
    uint8_t value;
} CallResult;

typedef struct {
    DecisionKind kind;
    int step;

    /* A branch: */
    int otherwise;    /* the move if it is flipped, or SAME_MOVE */
    bool counts_loop; /* it tests a counter, so nothing in the game could have flipped it */
    /* A request: */
    int winner; /* the step of the branch that picked its value, or NO_STEP */
    /* A call: */
    bool returned;
    bool ignored; /* the run reads nothing that it stored; its one result is then its last store */
    int result_count;
    CallResult results[MAX_RESULTS];
} Decision;

typedef LIST(Decision) Decisions;

/* The caller frees the decisions. The run lasts until the session is asked for another. */
typedef struct {
    const Recording *run;
    bool is_next;
    Request request;
    int first_step;      /* the user changed the game here, so no earlier branch is flipped */
    Decisions decisions; /* all, in order */
    Scores scores;
} Why;

/* Two branches that lead to a move only if both are flipped. The second need not be in the real run. */
typedef struct {
    bool found;
    int first;
    Step second;
} DoubleFlip;

Request request_of(const Recording *run);
/* These are of the selected ghost. */
bool session_why(Session *session, WhichMove which, Why *why, Text *error);
/* The branch that ruled a direction out, or null: of those that lead there if they are flipped, the latest in
 * the outermost call. A test of a loop's counter is the last resort. */
const Decision *ruling_branch(const Why *why, int direction);
/* Finds a double flip that leads in that direction. It tries at most so many first branches, from the latest
 * back. */
DoubleFlip session_double_flip(Session *session, const Why *why, int direction, int most);
