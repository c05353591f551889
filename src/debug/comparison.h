/* Private to the debugger's interface: finds the first move that a reload has changed. */
#pragma once

#include "debug/reload.h"

/* Plays the session's game, which must have no changes, beside the one of the `old` setup, up to a tick. In
 * the old game Lambda-Man makes the `count` moves of `requests`, and then those of the new one. */
EditEffect compare_games(Session *session, const Setup *old, const uint8_t *requests, size_t count, int tick);
