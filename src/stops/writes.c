#include "stops/writes.h"

#include "timeline/effect.h"

void writes_begin(Writes *writes, int ghosts) {
    if (writes->first)
        return;
    *writes = (Writes){xcalloc((size_t)ghosts, sizeof *writes->first), ghosts, ORIGIN};
    for (int ghost = 0; ghost < ghosts; ghost++)
        for (int address = 0; address < 256; address++)
            writes->first[ghost][address] = END_OF_TIME;
}

static bool was_set_by_user(const Timeline *timeline, int ghost, int cell, Moment now) {
    for (size_t i = 0; i < timeline->changes.count && !is_before(now, timeline->changes.items[i].moment); i++)
        if (timeline->changes.items[i].kind == CHANGE_CELL && timeline->changes.items[i].ghost == ghost &&
            timeline->changes.items[i].cell == cell)
            return true;
    return false;
}

int writes_note(Writes *writes, const Timeline *timeline, const Game *game) {
    const Moment now = moment_of(game);
    const Effect effect = effect_of(game, now.ghost);
    Moment *const first = writes->first[now.ghost];
    int unwritten = NO_CELL;
    FOR_EACH(cell, &effect.reads)
        if (cell >= CELL_MEMORY && !is_before(first[cell - CELL_MEMORY], now) &&
            !set_has(&game_program(game, now.ghost)->table_cells, cell) &&
            !was_set_by_user(timeline, now.ghost, cell, now))
            unwritten = cell;
    FOR_EACH(cell, &effect.writes)
        if (cell >= CELL_MEMORY && is_before(now, first[cell - CELL_MEMORY]))
            first[cell - CELL_MEMORY] = now;
    return unwritten;
}

void writes_forget_after(Writes *writes, Moment moment) {
    if (is_before(moment, writes->known_until))
        writes->known_until = moment;
    for (int ghost = 0; ghost < writes->ghosts; ghost++)
        for (int address = 0; address < 256; address++)
            if (!is_before(writes->first[ghost][address], moment))
                writes->first[ghost][address] = END_OF_TIME;
}
