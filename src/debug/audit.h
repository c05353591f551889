/* A motion may pass a failing assert without a stop: a jump fires none, and a step only the selected ghost's.
 * A test script must answer for those too, so this plays the same stretch again with only the asserts on. */
#pragma once

#include "debug/session.h"
#include "stops/hit.h"

/* Looks at all the game up to the present that it has not looked at before. If an assert failed there, it
 * goes to that moment and returns true. While the user has a `catch failed-assert`, the asserts are the
 * user's to deal with. */
bool session_find_failed_assert(Session *session, Hit *hit);
