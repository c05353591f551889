/* The parts of a session's interface that only saving and reopening need. */
#pragma once

#include "debug/session.h"

/* While a saved session opens, names are read as qualified spellings (see asm/scope.h), whatever frame is
 * selected. A stop, a display or a pin is then kept even if it names something that is gone. */
void session_set_reopening(Session *session, bool is_reopening);

/* What depends on how the user came here, and so is not rebuilt by replay. */
typedef struct {
    int next_stop, next_display, next_skip; /* the numbers that new ones will get */
    int entered_uses; /* the uses of macros that the ghost is shown inside, because a stop there has fired */
    bool has_announced; /* the dprintfs of this moment have printed */
    bool is_at_choice;  /* the user came for the run that begins here, so `why` is about it */
} HiddenState;

HiddenState session_hidden_state(const Session *session);
void session_restore_hidden_state(Session *session, HiddenState state);
/* The stop must exist. */
void session_restore_hits(Session *session, int number, int64_t hits);
