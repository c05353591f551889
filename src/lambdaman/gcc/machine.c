/* Drives a run in slices of about GCC_SLICE instructions. Between slices it does all that is rare, so that
 * the handlers need not: growing the stacks, collecting, printing, and checking the budget. */
#include "lambdaman/gcc/machine.h"

#include <string.h>

#include "lambdaman/gcc/ops.h"
#include "lambdaman/gcc/turnstile.h"

static const size_t max_live_words = (size_t)GCC_MAX_MILLION_CELLS * 1000000 * 2;

const char *gcc_fault_name(GccStatus status) {
    static const char *const names[] = {
        "CycleLimit",   "IllegalAddr",       "DataStackEmpty", "TagMismatch",       "DivByZero",
        "IllegalFrame", "IllegalFrameEntry", "FrameMismatch",  "FrameSizeMismatch", "RtnMismatch",
    };
    return names[status - GCC_CYCLE_LIMIT];
}

static size_t stack_words(const Stack *stack) {
    return (size_t)(stack->top - stack->start);
}

/* Records the machine's size, and waits at the turnstile if need be. Returns whether it is within the
 * limit. */
static bool may_grow(Machine *machine) {
    const size_t words = machine->live + stack_words(&machine->data) + stack_words(&machine->control) +
                         stack_words(&machine->undo);
    machine->peak = MAX(machine->peak, words);
    if (!machine->holds_turnstile)
        machine->holds_turnstile = turnstile_enter(words);
    return words <= max_live_words;
}

/* Leaves room for a whole slice, so that handlers need not check. */
static bool reserve_stack(Machine *machine, Stack *stack) {
    const size_t slack = 3 * (size_t)(GCC_SLICE + GCC_LONGEST_BLOCK);
    if ((size_t)(stack->end - stack->top) >= slack)
        return true;
    const size_t used = stack_words(stack);
    const size_t size = used + MIN(used / 2, max_live_words / 16) + 2 * slack;
    Value *const grown = may_grow(machine) ? realloc(stack->start, size * sizeof(Value)) : NULL;
    if (grown)
        *stack = (Stack){grown, grown + used, grown + size};
    return grown;
}

static bool reserve_stacks(Machine *machine) {
    return reserve_stack(machine, &machine->data) && reserve_stack(machine, &machine->control) &&
           reserve_stack(machine, &machine->undo);
}

static bool collect(Machine *machine, size_t words) {
    const Roots roots[] = {
        {machine->kept, machine->kept + KEPT_COUNT},
        {machine->data.start, machine->data.top},
        {machine->control.start, machine->control.top},
        {machine->undo.start, machine->undo.top},
    };
    const bool collected = heap_collect(&machine->heap, roots, COUNT(roots), words, max_live_words);
    machine->young = machine->undoable ? machine->heap.next : NULL;
    machine->live = (size_t)(machine->heap.next - machine->heap.start) + words;
    return collected && may_grow(machine);
}

bool machine_reserve(Machine *machine, size_t words) {
    return heap_has_room(&machine->heap, words) || collect(machine, words);
}

void machine_init(Machine *machine, const GccCode *code) {
    *machine = (Machine){.code = code};
    if (!reserve_stacks(machine) || !collect(machine, FRAME_SLOTS))
        checked(NULL); /* exits, out of memory */
    /* The outermost parent is a dummy that is its own parent, so that LD need not look for the end. */
    Value *const frame = heap_take(&machine->heap, FRAME_SLOTS);
    frame[FRAME_HEADER] = frame_header(TAG_DUMMY, 0, 0);
    frame[FRAME_PARENT] = machine->kept[KEPT_NO_FRAME] = from_words(frame, TAG_FRAME);
}

void machine_free(Machine *machine) {
    heap_free(&machine->heap);
    free(machine->data.start);
    free(machine->control.start);
    free(machine->undo.start);
    if (machine->holds_turnstile)
        turnstile_leave(machine->peak <= max_live_words ? machine->peak : 0);
    *machine = (Machine){0};
}

size_t machine_compact(Machine *machine) {
    machine->undo.top = machine->undo.start;
    return collect(machine, 0) ? (size_t)(machine->heap.next - machine->heap.start) : SIZE_MAX;
}

static Value relocated(Value value, Value distance) {
    return is_pointer_tag(tag_of(value)) ? value + distance : value;
}

bool machine_restore(Machine *machine, const Value *words, size_t count, const Value *origin,
                     const Value *kept) {
    memset(machine->kept, 0, sizeof machine->kept);
    machine->undo.top = machine->undo.start;
    if (!collect(machine, count))
        return false;
    Value *const place = heap_take(&machine->heap, count);
    const Value distance = from_words(place, 0) - from_words(origin, 0);
    for (size_t i = 0; i < count; i++)
        place[i] = relocated(words[i], distance);
    for (size_t i = 0; i < KEPT_COUNT; i++)
        machine->kept[i] = relocated(kept[i], distance);
    return true;
}

void machine_undo(Machine *machine) {
    for (; machine->undo.top > machine->undo.start; machine->undo.top -= 3) {
        const Value *const entry = machine->undo.top - 3;
        to_words(entry[0], TAG_FRAME)[FRAME_SLOTS + to_integer(entry[1])] = entry[2];
    }
}

/* A huge dummy gets its slots only when it is filled. A collection then points everything at the new one. */
static bool widen_dummy(Machine *machine, uint32_t room) {
    if (!machine_reserve(machine, FRAME_SLOTS + (size_t)room))
        return false;
    Value *const narrow = to_words(machine->kept[KEPT_ENV], TAG_FRAME);
    Value *const wide = heap_take(&machine->heap, FRAME_SLOTS + (size_t)room);
    memset(wide, 0, (FRAME_SLOTS + (size_t)room) * sizeof(Value));
    memcpy(wide, narrow, (FRAME_SLOTS + 1) * sizeof(Value));
    wide[FRAME_HEADER] = frame_header(TAG_DUMMY, room, 0);
    narrow[FRAME_HEADER] = from_words(wide, TAG_NOTHING);
    return collect(machine, 0);
}

static size_t depth(const Machine *machine) {
    return stack_words(&machine->data) - GCC_STACK_FLOOR;
}

/* To a handler an empty stack looks like a wrong tag, because TAG_NOTHING lies under it. This tells the two
 * faults apart. */
static GccStatus refine_fault(const Machine *machine, GccStatus fault) {
    const Op *const op = machine->op;
    const bool call = gcc_calls(op->opcode);
    const uint32_t pops = (uint32_t)gcc_opcodes[op->opcode].pops + (call ? op->a : 0);
    if (fault == GCC_ILLEGAL_ADDR)
        return fault;
    if (call && pops == 0)
        return GCC_TAG_MISMATCH;
    return depth(machine) < pops ? GCC_DATA_STACK_EMPTY : fault;
}

static void print_top(Machine *machine) {
    machine->printed = true;
    machine->data.top--;
    machine->op++;
    if (machine->print)
        machine->print(machine->context, *machine->data.top);
}

static bool begin_run(Machine *machine, int first, int second) {
    machine->undo.top = machine->undo.start;
    machine->printed = false;
    if (!machine_reserve(machine, FRAME_SLOTS + 2))
        return false;
    machine->young = machine->undoable ? machine->heap.next : NULL;
    const Value *const closure = to_words(machine->kept[KEPT_STEP], TAG_CLOSURE);
    const Value frame[] = {frame_header(TAG_HEADER, 2, 2), closure[CLOSURE_FRAME], machine->kept[first],
                           machine->kept[second]};
    machine->kept[KEPT_ENV] =
        from_words(memcpy(heap_take(&machine->heap, COUNT(frame)), frame, sizeof frame), TAG_FRAME);
    machine->op = op_away(machine->code->ops, (uint32_t)closure[CLOSURE_ADDRESS]);
    for (int i = 0; i < GCC_STACK_FLOOR; i++)
        *machine->data.top++ = TAG_NOTHING;
    *machine->control.top++ = CONTROL_STOP;
    *machine->control.top++ = 0;
    return true;
}

static bool ends_run(GccStatus status) {
    return status >= GCC_FINISHED;
}

/* A slice may run past the budget. Only its STs could show that, and they are undone when the run fails. */
static GccStatus run_slices(Machine *machine, int64_t budget) {
    for (bool has_memory = true;
         has_memory && reserve_stacks(machine) && machine_reserve(machine, GCC_SLICE_WORDS);) {
        const Op *const op = machine->op;
        const GccStatus status =
            op->handler(op, machine->data.top, machine->kept[KEPT_ENV], machine->control.top,
                        GCC_SLICE - op->block_steps, machine->heap.next);
        machine->spent += GCC_SLICE - machine->credit - machine->op->block_steps;
        if (ends_run(status))
            machine->spent += machine->op->folded_jumps;
        if (machine->spent >= budget)
            return GCC_CYCLE_LIMIT;
        if (machine->interrupted && *machine->interrupted)
            return GCC_INTERRUPTED;
        if (status == GCC_NEEDS_ROOM) {
            has_memory = collect(machine, machine->wanted);
        } else if (status == GCC_FILLS_DUMMY) {
            has_memory = widen_dummy(machine, machine->op->a);
        } else if (status == GCC_PRINTS) {
            print_top(machine);
            machine->spent++;
        } else if (status != GCC_PAUSED) {
            return status == GCC_FINISHED ? status : refine_fault(machine, status);
        }
    }
    return GCC_OUT_OF_MEMORY;
}

GccStatus machine_run(Machine *machine, int first, int second, int64_t budget, Value *result) {
    machine->spent = 0;
    gcc_running = machine;
    gcc_first_op = machine->code->ops;
    const GccStatus status =
        begin_run(machine, first, second) ? run_slices(machine, budget) : GCC_OUT_OF_MEMORY;
    machine->spent = MIN(machine->spent + 1, budget); /* with the instruction that ended it */
    *result = status == GCC_FINISHED ? machine->data.top[-1] : TAG_NOTHING;
    machine->data.top = machine->data.start;
    machine->control.top = machine->control.start;
    machine->kept[KEPT_ENV] = 0;
    return status;
}
