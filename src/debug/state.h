/* Private to the debugger's interface: what a Session holds. */
#pragma once

#include <time.h>

#include "analysis/profile.h"
#include "debug/aim.h"
#include "debug/displays.h"
#include "debug/frames.h"
#include "debug/marks.h"
#include "debug/pins.h"
#include "debug/session.h"
#include "debug/skips.h"
#include "stops/detector.h"
#include "timeline/replay.h"

/* The bad runs that have been reported; see bad_runs.h. */
typedef struct {
    Set ends;   /* their last addresses */
    Set places; /* the same for a fault; for a spent budget, the head of the loop */
} ReportedRuns;

/* Enough to see that a file is as it was without reading it. */
typedef struct {
    struct timespec changed;
    int64_t size;
} FileStamp;

typedef struct {
    FileStamp stamp;
    bool differs;      /* from what was loaded */
    Versions versions; /* of the loaded text and what it then holds; empty if that cannot be read */
} FileNotes;

typedef struct {
    Flow *flow;               /* null until it is needed */
    ReportedRuns reported[2]; /* of faults, and of the budget */
    FileNotes *files;         /* for each file; null until they are looked at */
} ProgramNotes;

/* All that holds for one match only, and so begins afresh with a reload. */
typedef struct {
    Match *match;
    Timeline *timeline;
    Detector *detector;
    Detector *auditor; /* null until it is needed; see audit.h */
    Moment audited;    /* how far that has checked */
    Cursor present;
    Cursor scratch;        /* for questions about other moments */
    Cursor profile_cursor; /* how far the profiles have counted */
    Profile *profiles;
    ProgramNotes *notes;
    Recording recording; /* the latest that was asked for */
    Ghost *previous;     /* each ghost as it was before the latest motion or change */
    bool unannounced;    /* the present was not reached by playing, so its dprintfs are yet to print */
    bool reported_player;
    bool shows_collision; /* the present's poses are swapped; see collisions.h */
} LoadedGame;

/* What the latest Arrival points to. */
typedef struct {
    Hits hits;
    LIST(Stop *) retired; /* temporary stops that have fired */
    int entered_uses;     /* how many nested uses of macros the place of the hit is inside */
    bool may_go_far;      /* the motion could go any distance, as `continue` can */
    bool at_choice;       /* the user came for the run that begins here */
    bool has_jumped;
} ArrivalState;

struct Session {
    LoadedGame loaded;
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
    Aim aim;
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
void carry_names_over(const Program *old, Program *edited, const Versions *versions);
/* Call it after the programs or their names have changed. It gives notice of each stop that becomes lost or,
 * if `always`, of every lost stop. */
void session_rebind_stops(Session *session, bool always);
/* Saves the ghosts as `previous`, to show which cells change from here on. */
void session_save_previous(Session *session);
/* Call it when the timeline drops its future after that moment. */
void session_forget_after(Session *session, Moment moment);
void session_notify(const Session *session, Notice notice);
/* For an expression in the selected frame. */
ExprContext session_context(const Session *session, Occasion occasion);
/* The text with qualified spellings; see asm/scope.h. A saved session's text has them already. The caller
 * frees the result. */
static inline char *session_qualify(const Session *session, const char *text, ExprContext context) {
    return session->is_reopening ? xstrdup(text) : expr_qualify(text, context);
}
/* Selects the innermost frame. Whatever moves or selects a ghost must call it. */
void session_reset_frame(Session *session);
/* Replaces the timeline's changes, with a notice of how many are dropped. The present must then seek. */
void session_replace_changes(Session *session, const Changes *changes);
