/* Questions about ghosts' runs, which are answered by replaying them, and about their programs. */
#pragma once

#include "analysis/profile.h"
#include "debug/session.h"

/* Records the whole of any run that has begun, counting from 1. The result lasts until another run is asked
 * for. */
const Recording *session_recording(Session *session, int ghost, int run);
/* The selected ghost's present or latest run, or null if it has had none. */
const Recording *session_latest_run(Session *session);
enum { MOST_STEPS_TRIED = 20 * BUDGET };

/* The steps that a run would take if it had no budget, up to MOST_STEPS_TRIED. */
int session_steps_needed(Session *session, const Recording *run);
/* Where a ghost was at the start of its latest runs, newest first. Returns how many there are. */
int session_trail(Session *session, int ghost, Pose *trail, int most);

/* The profile of all that has been played, or null if counting it was interrupted. */
const Profile *session_profile(Session *session, int program);
/* Whether the counts are at hand, so that bringing them up to date is cheap. */
bool session_has_profile(const Session *session);

const Flow *session_flow(Session *session, int program);
/* What `ghostdbg check` says of one program, or of all. The caller frees the diagnostics. */
Diagnostics session_check(Session *session, int program);
Diagnostics session_warnings(Session *session);
