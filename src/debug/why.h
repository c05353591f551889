/* Why a ghost moved as it did: the request that stood, and the decisions that led to it. */
#pragma once

#include "debug/session.h"

typedef enum { REQUEST_NONE, REQUEST_BY_USER, REQUEST_BY_STEP } RequestKind;

typedef struct {
    RequestKind kind;
    int step; /* the run's last that made a request, or -1 */
} Request;

/* A branch, a computed jump, a request, or a whole call. */
typedef struct {
    int step;
    bool returned; /* for a call: whether it did, and the step in it that stored last in memory, or -1 */
    int result_step;
} Decision;

/* The caller frees the decisions. The run lasts until the session is asked for another. */
typedef struct {
    const Recording *run;
    Request request;
    LIST(Decision) decisions; /* in order, leaving out those inside calls that had returned */
} Why;

Request request_of(const Recording *run);
/* Of the selected ghost's latest finished run. */
bool session_why(Session *session, Why *why, Text *error);
