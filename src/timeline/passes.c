#include "timeline/passes.h"

#include <string.h>

/* Coming to an address again in the same frame closes a loop, and in another frame it repeats a call. */
void find_older_passes(const Recording *run, int done, bool older[BUDGET]) {
    int latest[MAX_INSTRUCTIONS];
    memset(latest, -1, sizeof latest);
    memset(older, 0, BUDGET * sizeof *older);
    for (int step = 0; step <= done && step < run->count; step++) {
        const int before = latest[run->steps[step].pc];
        latest[run->steps[step].pc] = step;
        if (before < 0 || older[before])
            continue;
        const int call = run->steps[before].frame;
        const bool has_returned = call != OUTERMOST && !recording_is_in_call(run, step, call);
        const int end = has_returned ? recording_find(run, call, run->steps[call].depth, false) : step;
        for (int old = has_returned ? call + 1 : before; old < end; old++)
            older[old] = true;
    }
}
