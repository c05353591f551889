/* Private to the stops: when each ghost first wrote each byte of its memory, which is what `catch uninit`
 * needs. It is learnt by watching play, up to `known_until`. All zeros knows nothing; free(first) releases
 * it. */
#pragma once

#include "timeline/timeline.h"

typedef struct {
    Moment (*first)[256]; /* END_OF_TIME for a byte that has not been written */
    int ghosts;
    Moment known_until;
} Writes;

/* Does nothing the second time. */
void writes_begin(Writes *writes, int ghosts);
/* Notes what the running ghost's next instruction writes. Returns a cell that it reads unwritten, or NO_CELL.
 */
int writes_note(Writes *writes, const Timeline *timeline, const Game *game);
void writes_forget_after(Writes *writes, Moment moment);
