/* Private to the debugger's interface: what a Session holds. */
#pragma once

#include <time.h>

#include "debug/displays.h"
#include "debug/frames.h"
#include "debug/marks.h"
#include "debug/pins.h"
#include "debug/session.h"
#include "debug/skips.h"
#include "game/profile.h"
#include "stops/detector.h"
#include "timeline/replay.h"

/* RunScope that ended badly, and that the user has heard of: by last address, and by fault or loop. */
typedef struct {
    Set ends, places;
} ReportedRuns;

/* Enough to see that a file is as it was without reading it. */
typedef struct {
    struct timespec changed;
    int64_t size;
} FileStamp;

typedef struct {
    Flow *flow;           /* null until it is needed */
    ReportedRuns told[2]; /* of faults, and of the budget */
    FileStamp *stamps;    /* for each file; null until they are looked at */
} ProgramNotes;

/* All that holds for one match only, and so begins afresh with a reload. */
typedef struct {
    Match *match;
    Timeline *timeline;
    Detector *detector;
    Detector *auditor; /* null until it is needed; see audit.h */
    Moment audited;
    Cursor present;
    Cursor scratch;        /* for questions about other moments */
    Cursor profile_cursor; /* how far the profiles have counted */
    Profile *profiles;
    ProgramNotes *notes;
    Recording recording; /* the latest that was asked for */
    Ghost *previous;     /* each before the latest motion */
    bool unannounced;    /* the present was not reached by playing, so its dprintfs are yet to print */
    bool told_of_player;
    bool shows_collision; /* the present's poses are swapped; see collisions.h */
} LoadedGame;

/* What the latest Arrival points to. */
typedef struct {
    Hits hits;
    LIST(Stop *) retired; /* temporary stops that have fired */
    int revealed;   /* how many uses of macros, one inside another, the place that was stopped at is in */
    bool leapt;     /* the motion was one that may go any distance */
    bool at_choice; /* the user came for the run that begins here */
    bool has_jumped;
} ArrivalState;

struct Session {
    LoadedGame play;
    Ownership ownership;
    size_t history_cap;
    Listener listener;
    ProgressHooks progress_hooks;
    Revision revision;
    int selected;
    int frame_level; /* of the selected frame */
    Frame frame;
    bool is_reopening;
    Stops stops;
    ArrivalState arrived;
    KeptValues *kept; /* reading an expression may declare a variable */
    Skips skips;
    Displays displays;
    Marks marks;
    Pins pins;
    Tracing tracing;
    bool logs_player;
};

/* Begins to play a match, at its origin. The old LoadedGame is the caller's to close. */
void loaded_game_open(Session *session, Match *match);
/* Frees all but the match. */
void loaded_game_close(LoadedGame *play);
void arrival_state_clear(ArrivalState *arrived);
/* Frees the displays, pins, marks, skips and stops. */
void session_forget_user_state(Session *session);
/* Gives the edited program the user's names for the old one. */
void carry_names_over(const Program *old, Program *edited);
/* After the programs or their names have changed. It tells of each stop that becomes lost or, if `always`,
 * is. */
void session_rebind_stops(Session *session, bool always);
/* Makes the present what later changes are shown against. */
void session_remember(Session *session);
/* What was learnt of a dropped future no longer holds. */
void session_forget_after(Session *session, Moment moment);
void session_tell(const Session *session, Notice notice);
/* For an expression in the selected frame. */
ExprContext session_context(const Session *session, Occasion occasion);
/* The text with lasting spellings, which that of a saved session has already. The caller frees it. */
static inline char *session_qualify(const Session *session, const char *text, ExprContext context) {
    return session->is_reopening ? xstrdup(text) : expr_qualify(text, context);
}
/* Selects the innermost frame. Whatever moves or selects a ghost must call it. */
void session_reset_frame(Session *session);
/* Makes these the changes, after telling how many of the old ones go. The present must then seek. */
void session_replace_changes(Session *session, const Changes *changes);
