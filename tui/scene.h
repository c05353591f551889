/* What the panes show beyond the game's own state, worked out once for each motion. scene_free() releases it.
 */
#pragma once

#include "debug/frames.h"
#include "game/profile.h"

enum { TRAIL_LENGTH = 8 };

typedef struct {
    Revision revision;
    const Game *game;
    const Program *program;
    int ghost, program_index;
    bool running, has_run;
    Recording run;                /* the present or latest one */
    int done;                     /* its steps that are past */
    int latest[MAX_INSTRUCTIONS]; /* the last of those at each address, or -1 */
    Backtrace backtrace;
    Span shown; /* the line that it stands at */
    bool probed[MAX_SIDE][MAX_SIDE];
    Pose trail[TRAIL_LENGTH];
    int trail_length;
    Diagnostics findings;
    const Profile *profile; /* null unless the heat gutter is on */
} Scene;

/* An animation stops only at the starts of runs, so it shows the probes of the run before. */
void scene_update(Scene *scene, Session *session, bool animating, bool heat);
void scene_free(Scene *scene);
/* The first warning on a line, or null. */
const Diagnostic *scene_warning(const Scene *scene, FileLine line);
