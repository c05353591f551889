/* Where a save is to bring the user back to, in terms that outlast an edit. The edited game may lack that
 * place. So an aim stands until the user moves, and undoing the edit leads back to it. */
#pragma once

#include "debug/marks.h"
#include "debug/session.h"
#include "stops/location.h"

typedef struct {
    uint64_t motions; /* it stands while the Revision has this count */
    Destination destination;
    int ghost; /* the one that was running, which need not be the selected one */
    Location line;
    int pass;                  /* how many of the run's steps on that line came before */
    bool is_inside, is_at_end; /* of the ghost's run */
} Aim;

/* Aims at the present, unless an aim stands. It may select another ghost. */
void take_aim(Session *session);
/* If the run has fewer passes of the line, the last will do. If it has none, this goes to its start and
 * returns false. */
bool go_to_aim(Session *session, bool has_same_moves);
