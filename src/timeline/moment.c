#include "timeline/moment.h"

#include <stdio.h>
#include <string.h>

MomentName moment_name(Moment moment) {
    MomentName name;
    if (moment.ghost == NO_GHOST)
        snprintf(name.text, sizeof name.text, "%d:end", moment.tick);
    else
        snprintf(name.text, sizeof name.text, "%d:%d:%d", moment.tick, (uint8_t)moment.ghost,
                 (uint16_t)moment.step);
    return name;
}

bool moment_parse(const char *text, Moment *moment) {
    char *const copy = xstrdup(text);
    char *rest = copy;
    const char *const first = strsep(&rest, ":");
    const char *const second = strsep(&rest, ":");
    int64_t tick = 0;
    int64_t ghost = NO_GHOST;
    int64_t step = 0;
    const bool valid =
        second && parse_number(first, 0, NEVER, &tick) &&
        ((!rest && strcmp(second, "end") == 0) || (parse_number(second, 0, MAX_GHOSTS - 1, &ghost) &&
                                                   (!rest || parse_number(rest, 0, BUDGET, &step))));
    free(copy);
    *moment = (Moment){(int)tick, (int)ghost, (int)step};
    return valid;
}

bool goal_is_ahead(const Goal *goal, Moment now, const Ghost *ghost) {
    if (goal->kind == GOAL_MOMENT)
        return !is_before(goal->moment, now);
    if (goal->kind == GOAL_INSTRUCTION)
        return instructions_done(ghost) <= goal->count;
    return ghost->runs < goal->count ||
           (ghost->runs == goal->count && now.ghost == goal->ghost && now.step == 0);
}
