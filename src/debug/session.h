/* One game being debugged: where it stands, its stops, and what is known of its past. It prints nothing
 * itself. A Session borrows its Match and owns the rest; session_free() releases it. */
#pragma once

#include "game/profile.h"
#include "match/match.h"
#include "stops/arming.h"
#include "timeline/recording.h"

enum { MEGABYTE = 1000 * 1000 };

#define UNREADABLE INT64_MIN /* the value of a watch that cannot be worked out */

typedef struct {
    int number; /* of the stop */
    int ghost;
    int pc;       /* of the instruction that did it, or -1 */
    int cell;     /* that `catch uninit` saw read */
    bool changed; /* for a watch: whether it was a change, not a read */
    int64_t old_value, new_value;
    const char *error; /* its condition could not be worked out */
} Hit;

typedef LIST(Hit) Hits;

/* Where a motion's own lines go: INT 8, dprintf, and notices. The function may be null. */
typedef struct {
    void (*hear)(void *context, const char *text, bool is_notice);
    void *context;
} Listener;

/* Runs that ended badly, and that the user has heard of: by last address, and by fault or loop. */
typedef struct {
    Set ends, places;
} Told;

typedef struct {
    Flow *flow;   /* null until it is needed */
    Told told[2]; /* of faults, and of the budget */
} ProgramNotes;

/* What `catch uninit` needs to know. */
typedef struct {
    Moment (*first)[256]; /* write to each ghost's memory */
    Moment known_until;
} Writes;

typedef struct {
    Match *match;
    Timeline *timeline;
    Cursor present, scratch;
    Moment start; /* before the first instruction of ghost 0's first run */
    int selected;
    Stops stops;
    Arming arming;
    Code *loud_codes; /* untrapped, but they print */
    Listener listener;
    bool muted;
    bool unannounced; /* the present was not reached by playing, so its dprintfs are yet to print */
    bool told_of_player;
    Hits hits;                       /* that ended the latest motion */
    uint8_t (*previous)[CELL_COUNT]; /* each ghost's cells before the latest motion */
    ProgramNotes *notes;
    Recording recording;
    Writes writes;
    Cursor census; /* how far the profiles have counted */
    Profile *profiles;
} Session;

/* The maze must have a ghost. The session begins at the origin, before any tick. */
Session *session_new(Match *match, size_t history_cap);
void session_free(Session *session);

static inline Game *session_game(const Session *session) {
    return session->present.game;
}

static inline Moment session_now(const Session *session) {
    return moment_of(session->present.game);
}

static inline const Program *session_program(const Session *session) {
    return game_program(session->present.game, session->selected);
}

/* The first index of a ghost's program in the setup. */
int session_program_index(const Session *session, int ghost);
const Flow *session_flow(Session *session, int program);
/* Any run that has begun, from 1. The result lasts until the next call. */
const Recording *session_recording(Session *session, int ghost, int run);
/* The selected ghost's present or latest run, or null if it has had none. */
const Recording *session_latest_run(Session *session);
/* The profile of all that has been played, or null if counting it was interrupted. */
const Profile *session_profile(Session *session, int program);
/* Where a ghost was at the start of its latest runs, newest first. Returns how many there are. */
int session_trail(Session *session, int ghost, Pose *trail, int most);

void session_change(Session *session, Change change);
void session_steer(Session *session, Steering steering);
/* Drops the changes and the stops' hits, and leaves the session at the origin. */
void session_restart(Session *session);
/* Makes the present what later changes are shown against. */
void session_remember(Session *session);
void session_tell(const Session *session, const Text *text, bool is_notice);
Printer session_printer(Session *session);
