/* A collision is a view, not a moment. A death or an eating sends someone home within its tick, so the state
 * at the end of that tick, as the judges have it, shows nobody where they met. Saved changes apply to that
 * state, so it must stay as it is. To show the collision, the session swaps in the earlier poses, and swaps
 * them back before any motion or change. */
#pragma once

#include "debug/session.h"

bool session_shows_collision(const Session *session);
/* The selected ghost if it took part in this tick's collision, and otherwise the first that did. */
int session_collider(const Session *session);
/* Shows the collision and selects that ghost. Returns false, and does nothing, if the present has none. */
bool session_show_collision(Session *session);
void session_leave_collision(Session *session);
