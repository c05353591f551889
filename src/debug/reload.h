/* Carries a session over to programs that have been edited. */
#pragma once

#include "debug/session.h"

/* A new session on `match`, at its origin, which takes over the old one's stops and typed moves. A stop that
 * no longer makes sense is kept as `lost`, and `notices` says why. The caller then frees the old session. */
Session *session_carry_over(Session *old, Match *match, Text *notices);
