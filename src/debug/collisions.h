/* A death or an eating sends someone home within its tick, so no moment has it. At the end of that tick, the
 * session's game can show everyone where they met instead. That lasts until the next motion or change. */
#pragma once

#include "debug/session.h"

bool session_shows_collision(const Session *session);
/* The selected ghost if it took part in this tick's collision, and otherwise the first that did. */
int session_collider(const Session *session);
/* Shows the collision and selects that ghost. Returns false, and does nothing, if the present has none. */
bool session_show_collision(Session *session);
void session_leave_collision(Session *session);
