/* What a session reports while it works, apart from its answers. A Notice is valid only during the call. */
#pragma once

#include "timeline/recording.h"

typedef enum {
    NOTICE_OUTPUT,             /* text: what a dprintf printed */
    NOTICE_TRACE,              /* text: a line of INT 8, or the DBUG lines of one move */
    NOTICE_BAD_RUN,            /* run: it faulted or spent its budget, the first to do so at its place */
    NOTICE_PLAYER_FAILED,      /* text: the first failure of Lambda-Man's program */
    NOTICE_FUTURE_DROPPED,     /* number: the tick that had been reached */
    NOTICE_CHANGES_DROPPED,    /* number: how many */
    NOTICE_CHECKPOINT_EMPTIED, /* number: which has lost its changes */
    NOTICE_STOP_LOST,          /* number: the stop; text: what it lacks */
    NOTICE_STOP_MOVED,         /* number: the stop, whose line was deleted */
    NOTICE_FILE_CHANGED,       /* text: its name */
} NoticeKind;

typedef struct {
    NoticeKind kind;
    const char *text;
    int64_t number;
    const Recording *run;
} Notice;

/* If the function is null, the session skips the work of finding notices. */
typedef struct {
    void (*notify)(void *context, const Notice *notice);
    void *context;
} Listener;
