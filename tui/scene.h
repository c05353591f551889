/* What the panes show beyond the game's own state, worked out once for each motion. scene_free() releases it.
 */
#pragma once

#include "debug/frames.h"
#include "debug/whatif.h"
#include "game/profile.h"

enum { TRAIL_LENGTH = 8 };

typedef struct {
    Revision revision;
    const Game *game;
    const Program *program;
    int ghost, program_index;
    bool running, has_run;
    Recording run;                     /* the present or latest one */
    int steps_done;                    /* its steps that are past */
    int latest_step[MAX_INSTRUCTIONS]; /* the last of those at each address, or -1 */
    bool older[BUDGET];                /* the steps of older passes */
    int came_from; /* the address that has just jumped to the present one, or NO_ADDRESS */
    int last_move; /* at the start of a run, the direction of the move before; or STAY */
    Backtrace backtrace;
    Span shown; /* the line that it stands at */
    bool probed[MAX_SIDE][MAX_SIDE];
    Pose trail[TRAIL_LENGTH];
    int trail_length;
    Diagnostics findings;
    const Profile *profile; /* null unless the heat gutter is on */
    Whatif whatif;
    uint64_t whatif_revision; /* the revision that it is for, or 0 if it is off */
} Scene;

/* An animation stops only at the starts of runs, so it shows the probes of the run before. */
void scene_update(Scene *scene, Session *session, bool animating, bool heat);
void scene_update_whatif(Scene *scene, Session *session, bool wanted);
void scene_free(Scene *scene);
/* The first warning on a line, or null. */
const Diagnostic *scene_warning(const Scene *scene, FileLine line);
