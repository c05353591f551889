/* Runs a .gcc program as a player: its main once, then its step function for each move. */
#include "lambdaman/gcc/player.h"

#include <inttypes.h>
#include <string.h>

#include "lambdaman/gcc/world.h"

enum { MAX_PRINTED = 16 << 20 };

typedef struct {
    Player player;
    const GccCode *code;
    Machine machine;
    EncodedMap map;
    Text line;
    Text log;              /* the DBUG lines of this run */
    int64_t dropped_lines; /* those that did not fit */
} GccPlayer;

typedef struct {
    const char *name;
    int first, second; /* its arguments, among the kept values */
    int64_t budget;
    Tag result; /* of the second half of the pair that it must return */
} EntryPoint;

static const EntryPoint main_function = {.name = "initialisation",
                                         .first = KEPT_WORLD,
                                         .second = KEPT_PROGRAMS,
                                         .budget = GCC_MAIN_BUDGET,
                                         .result = TAG_CLOSURE};
static const EntryPoint step_function = {.name = "step",
                                         .first = KEPT_STATE,
                                         .second = KEPT_WORLD,
                                         .budget = GCC_STEP_BUDGET,
                                         .result = TAG_INTEGER};

static void print_value(void *context, Value value) {
    GccPlayer *const self = context;
    text_clear(&self->line);
    text_add(&self->line, "trace lambdaman: ");
    if (!format_value(&self->line, value, MAX_PRINTED))
        text_add(&self->line, " ... (cut at 16 MiB)");
    self->player.listen(self->player.context, text_string(&self->line));
}

static void log_value(void *context, Value value) {
    GccPlayer *const self = context;
    if (self->log.length >= MAX_DBUG_BYTES) {
        self->dropped_lines++;
        return;
    }
    text_printf(&self->log, "%d trace lambdaman: ", self->player.latest.tick);
    text_add(&self->log, format_value(&self->log, value, MAX_DBUG_BYTES) ? "\n" : " ...\n");
}

static void finish_log(GccPlayer *self) {
    PlayerRun *const run = &self->player.latest;
    if (self->dropped_lines)
        text_printf(&self->log, "... and %" PRId64 " more; 'ghostdbg play --trace' shows them all.\n",
                    self->dropped_lines);
    run->instructions = (int)self->machine.spent;
    run->lines = self->log.length ? xstrdup(self->log.bytes) : NULL;
    text_clear(&self->log);
    self->dropped_lines = 0;
}

static void begin_log(Player *player, const Game *game) {
    free(player->latest.lines);
    player->latest = (PlayerRun){.tick = game->status.tick};
}

static bool is_good_result(const EntryPoint *function, Value result) {
    if (tag_of(result) != TAG_PAIR)
        return false;
    const Value second = to_words(result, TAG_PAIR)[1];
    return tag_of(second) == function->result &&
           (function->result != TAG_INTEGER || second <= from_integer(LEFT));
}

static void report_failure(GccPlayer *self, const EntryPoint *function, GccStatus status) {
    const bool faulted = status != GCC_FINISHED;
    self->player.latest.failure = faulted ? gcc_fault_name(status) : "wrong result type";
    text_clear(&self->line);
    text_printf(&self->line, "lambdaman program (%s function) ", function->name);
    if (faulted)
        text_printf(&self->line, "faulted %s", gcc_fault_name(status));
    else
        text_add(&self->line, "returned wrong result type");
    self->player.failed_to_start |= function == &main_function;
    if (self->player.failures++ == 0) {
        text_set(&self->player.failure, "%s", text_string(&self->line));
        self->player.failure_tick = self->player.latest.tick;
    }
    if (self->player.listen)
        self->player.listen(self->player.context, text_string(&self->line));
}

static void report_memory(GccPlayer *self) {
    text_set(&self->player.error,
             "Lambda-Man's program needs more memory than it can have: the limit is %d million "
             "cells of live data, or what the system allows",
             GCC_MAX_MILLION_CELLS);
}

/* Calls main or step, and returns the second half of its result, or TAG_NOTHING. A failure must be reported
 * before the run's DBUG lines, which may be too many to hold. So a run that prints is made twice, the first
 * time silently. */
static Value call(GccPlayer *self, const EntryPoint *function) {
    Machine *const machine = &self->machine;
    Value result = 0;
    machine->print = self->player.keeps_dbug_lines ? log_value : NULL;
    GccStatus status = machine_run(machine, function->first, function->second, function->budget, &result);
    finish_log(self);
    const bool good = is_good_result(function, result);
    if (status == GCC_INTERRUPTED)
        return TAG_NOTHING;
    if (!good && status != GCC_OUT_OF_MEMORY)
        report_failure(self, function, status);
    if (machine->printed && self->player.listen && status != GCC_OUT_OF_MEMORY) {
        machine_undo(machine);
        machine->print = print_value;
        status = machine_run(machine, function->first, function->second, function->budget, &result);
    }
    if (status == GCC_OUT_OF_MEMORY)
        report_memory(self);
    if (!good || status != GCC_FINISHED) {
        machine_undo(machine);
        return TAG_NOTHING;
    }
    machine->kept[KEPT_STATE] = to_words(result, TAG_PAIR)[0];
    return to_words(result, TAG_PAIR)[1];
}

static void start(Player *player, const Game *game) {
    GccPlayer *const self = (GccPlayer *)player;
    Machine *const machine = &self->machine;
    begin_log(player, game);
    machine_free(machine);
    machine_init(machine, self->code);
    machine->context = self;
    self->map.encoded = false;
    text_clear(&player->error);
    if (!encode_world(machine, &self->map, game) || !encode_programs(machine, game) ||
        !machine_reserve(machine, 2)) {
        report_memory(self);
        return;
    }
    machine->kept[KEPT_STEP] = heap_pair(&machine->heap, TAG_CLOSURE, 0, machine->kept[KEPT_NO_FRAME]);
    machine->interrupted = player->interrupted; /* a step is too short to need it */
    const Value step = call(self, &main_function);
    machine->interrupted = NULL;
    if (step == TAG_NOTHING) /* every step then fails with IllegalAddr */
        to_words(machine->kept[KEPT_STEP], TAG_CLOSURE)[CLOSURE_ADDRESS] = gcc_entry(self->code, -1);
    else
        machine->kept[KEPT_STEP] = step;
    machine->kept[KEPT_PROGRAMS] = 0;
    machine->undoable = true;
}

static Direction move(Player *player, const Game *game) {
    GccPlayer *const self = (GccPlayer *)player;
    begin_log(player, game);
    if (!player->error.length && !encode_world(&self->machine, &self->map, game))
        report_memory(self);
    const Value direction = player->error.length ? TAG_NOTHING : call(self, &step_function);
    return direction == TAG_NOTHING ? game->view.lambdaman.direction : (Direction)to_integer(direction);
}

typedef struct {
    EncodedMap map;
    Value kept[KEPT_COUNT];
    const Value *origin;
    size_t count;
    Value words[];
} SavedMachine;

static void *save(Player *player, size_t *bytes) {
    GccPlayer *const self = (GccPlayer *)player;
    const Machine *const machine = &self->machine;
    const size_t count = player->error.length ? SIZE_MAX : machine_compact(&self->machine);
    if (count > *bytes / sizeof(Value))
        return NULL;
    *bytes = sizeof(SavedMachine) + count * sizeof(Value);
    SavedMachine *const saved = xcalloc(1, *bytes);
    *saved = (SavedMachine){.map = self->map, .origin = machine->heap.start, .count = count};
    memcpy(saved->kept, machine->kept, sizeof saved->kept);
    memcpy(saved->words, machine->heap.start, count * sizeof(Value));
    return saved;
}

static void restore(Player *player, const void *copy) {
    GccPlayer *const self = (GccPlayer *)player;
    const SavedMachine *const saved = copy;
    text_clear(&player->error);
    self->map = saved->map;
    self->machine.undoable = true;
    if (!machine_restore(&self->machine, saved->words, saved->count, saved->origin, saved->kept))
        report_memory(self);
}

static void release(Player *player) {
    GccPlayer *const self = (GccPlayer *)player;
    machine_free(&self->machine);
    text_free(&self->line);
    text_free(&self->log);
}

Player *gcc_player_new(const GccCode *code) {
    GccPlayer *const self = xcalloc(1, sizeof *self);
    self->player = (Player){.start = start,
                            .move = move,
                            .release = release,
                            .save = save,
                            .restore = restore,
                            .has_program = true};
    self->code = code;
    return &self->player;
}
