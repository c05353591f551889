/* Runs a .gcc program as a player: its main once, then its step function for each move. */
#include "lambdaman/gcc/player.h"

#include "lambdaman/gcc/world.h"

enum { MAIN_BUDGET = 184320000, STEP_BUDGET = 3072000 };

typedef struct {
    Player player;
    const GccCode *code;
    Machine machine;
    EncodedMap map;
    Text line;
} GccPlayer;

typedef struct {
    const char *name;
    int first, second; /* its arguments, among the kept values */
    int64_t budget;
    Tag result; /* of the second half of the pair that it must return */
} Function;

static const Function main_function = {"initialisation", KEPT_WORLD, KEPT_PROGRAMS, MAIN_BUDGET, TAG_CLOSURE};
static const Function step_function = {"step", KEPT_STATE, KEPT_WORLD, STEP_BUDGET, TAG_INTEGER};

static void print_value(void *context, Value value) {
    GccPlayer *const self = context;
    text_clear(&self->line);
    text_add(&self->line, "trace lambdaman: ");
    format_value(&self->line, value);
    self->player.listen(self->player.context, text_string(&self->line));
}

static bool is_good_result(const Function *function, Value result) {
    if (tag_of(result) != TAG_PAIR)
        return false;
    const Value second = to_words(result, TAG_PAIR)[1];
    return tag_of(second) == function->result &&
           (function->result != TAG_INTEGER || second <= from_integer(LEFT));
}

static void report_failure(GccPlayer *self, const Function *function, GccStatus status) {
    const bool faulted = status != GCC_FINISHED;
    text_clear(&self->line);
    text_printf(&self->line, "lambdaman program (%s function) %s%s", function->name,
                faulted ? "faulted " : "returned wrong result type", faulted ? gcc_fault_name(status) : "");
    self->player.failed_to_start |= function == &main_function;
    if (self->player.failures++ == 0)
        text_set(&self->player.failure, "%s", text_string(&self->line));
    if (self->player.listen)
        self->player.listen(self->player.context, text_string(&self->line));
}

static void report_memory(GccPlayer *self) {
    text_set(&self->player.error,
             "Lambda-Man's program needs more memory than it can have: the limit is %d million "
             "cells of live data, or what the system allows",
             GCC_MAX_MILLION_CELLS);
}

/* Returns the second half of the result, or TAG_NOTHING. A failure's line comes before the run's DBUG lines,
 * which may be endless. So a run that prints is done twice, the first time silently. */
static Value call(GccPlayer *self, const Function *function) {
    Machine *const machine = &self->machine;
    Value result = 0;
    GccStatus status = machine_run(machine, function->first, function->second, function->budget, &result);
    const bool good = is_good_result(function, result);
    if (status == GCC_INTERRUPTED)
        return TAG_NOTHING;
    if (!good && status != GCC_OUT_OF_MEMORY)
        report_failure(self, function, status);
    if (machine->printed && self->player.listen && status != GCC_OUT_OF_MEMORY) {
        machine_undo(machine);
        machine->print = print_value;
        status = machine_run(machine, function->first, function->second, function->budget, &result);
        machine->print = NULL;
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
        to_words(machine->kept[KEPT_STEP], TAG_CLOSURE)[CLOSURE_ADDRESS] = from_integer(-1);
    else
        machine->kept[KEPT_STEP] = step;
    machine->kept[KEPT_PROGRAMS] = 0;
    machine->undoable = true;
}

static Direction move(Player *player, const Game *game) {
    GccPlayer *const self = (GccPlayer *)player;
    if (!player->error.length && !encode_world(&self->machine, &self->map, game))
        report_memory(self);
    const Value direction = player->error.length ? TAG_NOTHING : call(self, &step_function);
    return direction == TAG_NOTHING ? game->view.lambdaman.direction : (Direction)to_integer(direction);
}

static void release(Player *player) {
    GccPlayer *const self = (GccPlayer *)player;
    machine_free(&self->machine);
    text_free(&self->line);
}

Player *gcc_player_new(const GccCode *code) {
    GccPlayer *const self = xcalloc(1, sizeof *self);
    self->player = (Player){.start = start, .move = move, .release = release, .remembers = true};
    self->code = code;
    return &self->player;
}
