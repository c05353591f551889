/* Takes edits to the ghosts into a session, which must own its match, and finds what they did to the game.
 * Stops follow their labels and lines. */
#pragma once

#include "debug/arrival.h"
#include "debug/session.h"

#define CHANGED_MOVE_MARK "changed-move"

typedef enum {
    EDIT_SAME_CODE,
    EDIT_SAME_MOVES,
    EDIT_CHANGED_MOVE, /* a ghost's gets CHANGED_MOVE_MARK */
    EDIT_NOT_COMPARED, /* the user interrupted it */
} EditKind;

/* The old programs' game and the new ones', both without the user's changes. */
typedef struct {
    EditKind kind;
    int tick;  /* of the first move that differs, or else the last that was compared */
    int ghost; /* whose move that is; NO_GHOST is Lambda-Man, who can read the ghosts' code */
    int old_move, new_move;
    int wanted_tick;    /* that a save was to return to */
    bool has_lost_line; /* the run there no longer comes to the line */
} EditEffect;

/* Assembles the ghosts again, and plays afresh to the same tick. Changes are dropped. Marks become ticks,
 * unless the game is the same. */
bool session_reload(Session *session, Arrival *arrival, EditEffect *effect, Diagnostics *diagnostics);

typedef enum { SAVE_TAKEN, SAVE_HAS_ERRORS, SAVE_WOULD_DROP_CHANGES } SaveResult;

/* The same for a save, where the user has asked for nothing, and so must lose nothing. If the instructions
 * are the same, all stays as it was. Otherwise it returns to the same pass of the same line, if the run has
 * that; see aim.h. */
SaveResult session_take_save(Session *session, EditEffect *effect, Diagnostics *diagnostics);
/* Whether the game or a checkpoint has changes. */
bool session_holds_changes(const Session *session);
