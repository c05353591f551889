/* A Scene caches what the panes show beyond the game's own state, so that it is computed once for each motion
 * and not for each redraw. scene_free() releases it. */
#pragma once

#include "analysis/profile.h"
#include "console/why_rows.h"
#include "debug/frames.h"
#include "debug/whatif.h"

enum { TRAIL_LENGTH = 8 };

typedef struct {
    Revision revision;
    const Game *game;
    const Program *program;
    int ghost, program_index;
    bool running, has_run;
    Recording run;                     /* the selected ghost's current or latest run */
    int steps_done;                    /* how many of its steps have been executed */
    int latest_step[MAX_INSTRUCTIONS]; /* the last executed step at each address, or -1 */
    bool older[BUDGET]; /* for each step, whether it is of an older pass; see timeline/passes.h */
    int came_from;      /* the address that has just jumped to the present one, or NO_ADDRESS */
    int last_move;      /* at the start of a run, the direction of the move before; or STAY */
    Backtrace backtrace;
    Span shown;                      /* the line that the ghost is shown at */
    bool probed[MAX_SIDE][MAX_SIDE]; /* the squares whose contents the run has asked for */
    Pose trail[TRAIL_LENGTH];        /* where the ghost has been, newest first */
    int trail_length;
    Diagnostics findings;
    const Profile *profile; /* null unless the heat gutter is on */
    WhyRows why;            /* of the run that is going, or else the last; none if it is not wanted */
    Revision why_revision;
    int why_ghost, why_run;
    Whatif whatif;
    uint64_t whatif_revision; /* the Revision.views that `whatif` was computed for, or 0 if it is off */
} Scene;

/* An animation stops only at the starts of runs, so it shows the probes of the run before. */
void scene_update(Scene *scene, Session *session, bool animating, bool heat);
void scene_update_whatif(Scene *scene, Session *session, bool wanted);
void scene_update_why(Scene *scene, Session *session, bool wanted);
void scene_free(Scene *scene);
/* The first warning on a line, or null. */
const Diagnostic *scene_warning(const Scene *scene, FileLine line);
