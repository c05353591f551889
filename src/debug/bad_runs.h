/* Private to the debugger's interface: a bad run is one that faults or spends its budget. The game goes on
 * without a sign of it, so the user gets a notice, once for each place. */
#pragma once

#include "debug/session.h"

/* Gives notice of the bad runs of the tick that has just ended. */
void report_bad_runs(Session *session);
/* Marks the place where the ghost's latest run ended as reported. Returns whether the run was bad, and the
 * place new. */
bool note_bad_run(Session *session, int ghost);
/* Gives notice, once, that Lambda-Man's program has failed. */
void report_player_failure(Session *session);
