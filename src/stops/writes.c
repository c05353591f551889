#include "stops/writes.h"

#include <string.h>

#include "stops/guard.h"
#include "timeline/effect.h"

void writes_begin(Writes *writes, int ghosts) {
    if (writes->items)
        return;
    *writes = (Writes){xcalloc((size_t)ghosts, sizeof *writes->items), ghosts, ORIGIN};
    for (int ghost = 0; ghost < ghosts; ghost++)
        for (int address = 0; address < 256; address++)
            writes->items[ghost].first[address] = END_OF_TIME;
}

void writes_forget_codes(Writes *writes) {
    for (GhostWrites *own = writes->items; own && own < writes->items + writes->ghosts; own++) {
        for (size_t i = 0; i < COUNT(own->codes); i++) {
            for (int cell = 0; own->codes[i].trapped && cell < REGISTER_COUNT; cell++)
                guard_free(own->codes[i].trapped->guards[cell]);
            free(own->codes[i].trapped);
        }
        memset(own->codes, 0, sizeof own->codes);
    }
}

void writes_free(Writes *writes) {
    writes_forget_codes(writes);
    free(writes->items);
}

static bool was_set_by_user(const Timeline *timeline, int ghost, int cell, Moment now) {
    for (size_t i = 0; i < timeline->changes.count && !is_before(now, timeline->changes.items[i].moment); i++)
        if (timeline->changes.items[i].kind == CHANGE_CELL && timeline->changes.items[i].ghost == ghost &&
            timeline->changes.items[i].cell == cell)
            return true;
    return false;
}

static bool is_zero_of_table(const Program *program, int cell) {
    const Set zeros = program_zero_cells(program);
    return set_has(&zeros, cell);
}

int writes_note(Writes *writes, const Timeline *timeline, const Game *game) {
    const Moment now = moment_of(game);
    const Effect effect = effect_of(game, now.ghost);
    GhostWrites *const own = &writes->items[now.ghost];
    Moment *const first = own->first;
    int unwritten = NO_CELL;
    FOR_EACH(cell, &effect.reads)
        if (cell >= CELL_MEMORY && !is_before(first[cell - CELL_MEMORY], now) &&
            !is_zero_of_table(game_program(game, now.ghost), cell) &&
            !was_set_by_user(timeline, now.ghost, cell, now))
            unwritten = cell;
    FOR_EACH(cell, &effect.writes)
        if (cell >= CELL_MEMORY && is_before(now, first[cell - CELL_MEMORY])) {
            first[cell - CELL_MEMORY] = now;
            for (size_t i = 0; i < COUNT(own->codes) && own->codes[i].trapped; i++)
                own->codes[i].trapped->until = MIN(own->codes[i].trapped->until, now.tick);
        }
    return unwritten;
}

void writes_forget_after(Writes *writes, Moment moment) {
    if (is_before(moment, writes->known_until))
        writes->known_until = moment;
    for (int ghost = 0; ghost < writes->ghosts; ghost++)
        for (int address = 0; address < 256; address++)
            if (!is_before(writes->items[ghost].first[address], moment))
                writes->items[ghost].first[address] = END_OF_TIME;
    writes_forget_codes(writes);
}

static const Guard *guard_pointer(TrappedCode *trapped, int cell, const bool *unwritten) {
    const Set cells = set_of(cell);
    if (!trapped->guards[cell])
        trapped->guards[cell] = guard_over(&cells);
    memcpy(trapped->guards[cell]->table[0], unwritten, sizeof trapped->guards[cell]->table[0]);
    return trapped->guards[cell];
}

/* A pointer's trap is guarded by whether it points at an unwritten byte. A trap that has a second reason gets
 * no guard. */
static void decode_with_traps(TrappedCode *trapped, const Program *program, const bool *unwritten,
                              Traps traps, Printer printer) {
    for (int pc = 0; pc < program->length; pc++)
        for (int i = 0; i < opcodes[program->code[pc].opcode].operand_count; i++) {
            const Operand operand = program->code[pc].operands[i];
            const int cell = operand_cell(operand, NULL);
            if (operand.kind != OPERAND_INDIRECT && (cell < CELL_MEMORY || !unwritten[cell - CELL_MEMORY]))
                continue;
            traps.guards[pc] = operand.kind == OPERAND_INDIRECT && !traps.at[pc]
                                   ? guard_pointer(trapped, operand.value, unwritten)
                                   : NULL;
            traps.at[pc] = true;
        }
    code_decode(&trapped->code, program->code, program->length, &traps, printer);
}

const Code *writes_choose(Writes *writes, const Game *game, const Code *code, const Traps *others) {
    const int tick = game->status.tick;
    GhostWrites *const own = &writes->items[game->status.running];
    const int index = own->codes[0].others && own->codes[0].others != others;
    TrappedCode *const trapped =
        own->codes[index].trapped ? own->codes[index].trapped : xcalloc(1, sizeof *trapped);
    if (own->codes[index].trapped && tick >= trapped->from && tick <= trapped->until)
        return &trapped->code;
    const Program *const program = game_program(game, game->status.running);
    const Set zeros = program_zero_cells(program);
    bool unwritten[256];
    own->codes[index].others = others;
    own->codes[index].trapped = trapped;
    trapped->from = 0;
    trapped->until = NEVER;
    for (int address = 0; address < 256; address++) {
        const int written = own->first[address].tick;
        unwritten[address] = written >= tick && !set_has(&zeros, CELL_MEMORY + address);
        if (written < tick)
            trapped->from = MAX(trapped->from, written + 1);
        else
            trapped->until = MIN(trapped->until, written);
    }
    decode_with_traps(trapped, program, unwritten, *others, code->printer);
    return &trapped->code;
}
