/* A motion may pass a failing assert without stopping: `goto` fires no stops, and a step only those of the
 * selected ghost. A test script must fail for those too, so this plays the same stretch again with only the
 * asserts on. */
#pragma once

#include "debug/session.h"
#include "stops/hit.h"

/* Checks the part of the game before the present that has not been checked yet. If an assert failed there, it
 * goes to that moment and returns true. It does nothing while the user has a `catch failed-assert`. */
bool session_find_failed_assert(Session *session, Hit *hit);
