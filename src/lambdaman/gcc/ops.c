/* The interpreter of Lambda-Man's machine, which is threaded by tail calls.
 *
 * What each kind of Op does is written once, as an inline function such as do_CONS(). Macros fuse these into
 * handlers. A handler is an expression and its use: two operands, an operation, and a store, branch, return
 * or call. Any part may be missing, or may be an idiom (see ops.h), so a handler runs up to seven
 * instructions. For example, `LD 0 0; LDC 1; CEQ; TSEL` is run_LD_LOCAL_LDC_CEQ_TSEL_0(). The values between
 * the parts are held in registers, and reach the data stack only if they are left over at the end.
 *
 * A handler ends by calling the next one. Compilers make that call a jump. Where one does not, the length of
 * a slice (see machine.c) bounds the depth of the stack.
 *
 * If any part fails, the handler drops its copy of the state and starts again in gcc_run_slowly(), one
 * instruction at a time, so faults and counts stay exact.
 *
 * Instructions are paid for at jumps, not one by one. A block runs from an Op to the next jump, branch, call
 * or return. Entering one takes its block_steps from `credit`, and the slice ends once that is negative. */
#include "lambdaman/gcc/ops.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect((condition), 0)

_Thread_local Machine *gcc_running;
_Thread_local const Op *gcc_first_op;

/* A handler's copy of the machine's state. `data`, `control` and `heap` point to the first free word. */
typedef struct {
    const Op *op;
    Value *data;
    Value env;
    Value *control;
    intptr_t credit;
    Value *heap;
    /* The values that this handler has pushed and not yet stored on the data stack. Their count is known at
     * compile time, so they stay in registers. */
    int held;
    Value top, second, third;
    bool is_truth, truth; /* the top is the result of a test, which a branch can take directly */
    int stacked;          /* as in its Fusion */
} GccThread;

INLINE Value peek(const GccThread *thread, int depth) {
    if (depth >= thread->held)
        return thread->data[thread->held - depth - 1];
    return depth ? thread->second : thread->top;
}

/* Whether the stack is too shallow to have a value at that depth. */
INLINE bool is_missing(const GccThread *thread, int depth) {
    return depth >= thread->held && RARELY(peek(thread, depth) == TAG_NOTHING);
}

INLINE Value pop(GccThread *thread) {
    const Value value = peek(thread, 0);
    thread->data -= !thread->held;
    thread->held -= !!thread->held;
    thread->top = thread->second;
    thread->second = thread->third;
    return value;
}

/* Ends an instruction by pushing its result. Unless it `completes`, returns the fault, and the value is
 * junk. */
INLINE GccStatus push_result(GccThread *thread, bool completes, GccStatus fault, Value value) {
    thread->third = thread->second;
    thread->second = thread->top;
    thread->top = value;
    thread->held++;
    thread->is_truth = false;
    thread->op++;
    return RARELY(!completes) ? fault : GCC_GOING;
}

/* Stores the held values at `place`. No handler ends with more than two. */
INLINE void spill(GccThread *thread, Value *place) {
    if (thread->held > 1)
        place[0] = thread->second;
    if (thread->held > 0)
        place[thread->held - 1] = thread->top;
}

INLINE void flush(GccThread *thread) {
    spill(thread, thread->data);
    thread->data += thread->held;
    thread->held = 0;
}

INLINE GccStatus jump(GccThread *thread, const Op *target) {
    thread->op = target;
    thread->credit -= target->block_steps;
    return RARELY(thread->credit < 0) ? GCC_PAUSED : GCC_GOING;
}

INLINE bool lacks_room(const GccThread *thread, size_t words) {
    gcc_running->wanted = words + GCC_SLICE_WORDS;
    return RARELY((size_t)(gcc_running->heap.limit - thread->heap) < words + GCC_SLICE_WORDS);
}

INLINE Value *parent_of(const Value *frame) {
    return to_words(frame[FRAME_PARENT], TAG_FRAME);
}

INLINE Value *local_frame(const GccThread *thread) {
    return to_words(thread->env, TAG_FRAME);
}

INLINE Value *outer_frame(const GccThread *thread, bool is_far) {
    Value *frame = parent_of(local_frame(thread));
    uint32_t depth = thread->op->a - 1;
    if (RARELY(depth != 0))
        do
            frame = parent_of(frame);
        while (--depth && !(is_far && frame == parent_of(frame)));
    return frame;
}

INLINE bool has_slot(const Value *frame, uint32_t slot) {
    return !RARELY(slot >= (uint32_t)to_integer(frame[FRAME_HEADER]));
}

INLINE GccStatus slot_fault(const Value *frame) {
    return tag_of(frame[FRAME_HEADER]) == TAG_DUMMY ? GCC_ILLEGAL_FRAME : GCC_ILLEGAL_FRAME_ENTRY;
}

INLINE GccStatus load(GccThread *thread, const Value *frame) {
    const size_t slot = thread->op->b;
    const bool exists = has_slot(frame, thread->op->b);
    return push_result(thread, exists, slot_fault(frame), exists ? frame[FRAME_SLOTS + slot] : 0);
}

/* ST. It cannot be dropped once done, so it comes last in a handler, as jumps and calls do. A store to a
 * frame from before this run is logged for machine_undo(). */
INLINE GccStatus store(GccThread *thread, Value *frame) {
    const size_t slot = thread->op++->b;
    const bool missing = is_missing(thread, 0);
    const Value value = pop(thread);
    if (missing || !has_slot(frame, (uint32_t)slot))
        return missing ? GCC_DATA_STACK_EMPTY : slot_fault(frame);
    if (RARELY((uintptr_t)frame < (uintptr_t)gcc_running->young)) {
        Value *const entry = gcc_running->undo.top;
        gcc_running->undo.top += 3;
        entry[0] = from_words(frame, TAG_FRAME);
        entry[1] = from_integer((int64_t)slot);
        entry[2] = frame[FRAME_SLOTS + slot];
    }
    frame[FRAME_SLOTS + slot] = value;
    return GCC_GOING;
}

INLINE bool has_tag(Value value, Tag tag) {
    return !RARELY(tag_of(value - tag) != 0);
}

INLINE int64_t floor_quotient(int64_t x, int64_t y) {
    if (RARELY((x | y) < 0))
        return x / y - (x % y != 0 && (x < 0) != (y < 0));
    return (uint32_t)x / (uint32_t)y;
}

INLINE GccStatus divide(GccThread *thread) {
    const bool are_integers = has_tag(peek(thread, 0) | peek(thread, 1), TAG_INTEGER);
    const int64_t y = to_integer(pop(thread));
    const int64_t x = to_integer(pop(thread));
    return push_result(thread, are_integers && y, are_integers ? GCC_DIV_BY_ZERO : GCC_TAG_MISMATCH,
                       y ? from_integer(floor_quotient(x, y)) : 0);
}

INLINE GccStatus take_half(GccThread *thread) {
    const Value pair = pop(thread);
    const bool is_pair = has_tag(pair, TAG_PAIR);
    return push_result(thread, is_pair, GCC_TAG_MISMATCH,
                       is_pair ? to_words(pair, TAG_PAIR)[thread->op->a] : 0);
}

INLINE Value make_pair(GccThread *thread, Tag tag, Value first, Value second) {
    thread->heap[0] = first;
    thread->heap[1] = second;
    thread->heap += 2;
    return from_words(thread->heap - 2, tag);
}

INLINE GccStatus construct(GccThread *thread) {
    const bool missing = is_missing(thread, 1);
    const Value second = pop(thread);
    const Value first = pop(thread);
    return push_result(thread, !missing, GCC_DATA_STACK_EMPTY, make_pair(thread, TAG_PAIR, first, second));
}

INLINE GccStatus push_truth(GccThread *thread, bool completes, GccStatus fault, bool truth) {
    const GccStatus status = push_result(thread, completes, fault, from_integer(truth));
    thread->is_truth = true;
    thread->truth = truth;
    return status;
}

INLINE GccStatus test_atom(GccThread *thread) {
    const bool missing = is_missing(thread, 0);
    const Value value = pop(thread);
    return push_truth(thread, !missing, GCC_DATA_STACK_EMPTY, tag_of(value) == TAG_INTEGER);
}

INLINE void push_control(GccThread *thread, Value frame) {
    thread->control[0] = frame;
    thread->control[1] = (Value)(uintptr_t)(thread->op + 1);
    thread->control += 2;
}

INLINE GccStatus pop_control(GccThread *thread) {
    thread->control -= 2;
    return jump(thread, (const Op *)(const void *)to_words(thread->control[1], 0));
}

INLINE GccStatus select_branch(GccThread *thread, bool joins) {
    const Value test = pop(thread);
    const Op *const op = thread->op;
    if (!has_tag(test, TAG_INTEGER))
        return GCC_TAG_MISMATCH;
    if (joins)
        push_control(thread, CONTROL_JOIN);
    /* A real branch lets the processor run ahead; a conditional move would wait for the test. */
    if (__builtin_expect_with_probability(thread->is_truth ? !thread->truth : !test, true, 0.99))
        return jump(thread, op_away(op, op->b));
    return jump(thread, op_away(op, op->a));
}

INLINE GccStatus return_from_call(GccThread *thread) {
    const Value frame = thread->control[-2];
    if (!has_tag(frame, TAG_FRAME))
        return frame == CONTROL_STOP ? GCC_FINISHED : GCC_RTN_MISMATCH;
    thread->env = frame;
    return pop_control(thread);
}

typedef struct {
    bool is_valid;
    uint32_t offset; /* of its first Op */
    Value frame;
} Closure;

/* Returns `offset`, but as a rule without waiting for the loads that produce it. A call remembers its first
 * callee and returns that, behind a branch which the processor predicts. The empty asm keeps the compiler
 * from seeing that the two are equal there, and using `offset` after all. */
INLINE uint32_t predict_callee(const Op *op, uint32_t offset) {
    _Atomic uint32_t *const memory = (_Atomic uint32_t *)(void *)to_words((Value)(uintptr_t)&op->callee, 0);
    const uint32_t guess = atomic_load_explicit(memory, memory_order_relaxed);
    uint32_t hidden = guess;
    __asm__("" : "+r"(hidden));
    if (!RARELY(hidden != offset))
        return guess;
    if (!guess)
        atomic_store_explicit(memory, offset, memory_order_relaxed);
    return offset;
}

INLINE Closure pop_closure(GccThread *thread) {
    const Value value = pop(thread);
    if (!has_tag(value, TAG_CLOSURE))
        return (Closure){0};
    const Value *const words = to_words(value, TAG_CLOSURE);
    return (Closure){true, predict_callee(thread->op, (uint32_t)words[CLOSURE_ADDRESS]),
                     words[CLOSURE_FRAME]};
}

/* The closure of an LDF that is called at once, and so need not be put on the heap. */
INLINE Closure load_closure(GccThread *thread) {
    return (Closure){true, thread->op++->b, thread->env};
}

INLINE GccStatus load_function(GccThread *thread) {
    const Op *const op = thread->op;
    return push_result(thread, true, GCC_GOING,
                       make_pair(thread, TAG_CLOSURE, from_integer(op->a) | op->b, thread->env));
}

/* How many of a call's arguments are on the data stack, and not held in registers. */
INLINE size_t stacked_arguments(const GccThread *thread) {
    return thread->stacked == ANY_COUNT ? (size_t)thread->op->a - (size_t)thread->held
                                        : (size_t)thread->stacked;
}

INLINE uint32_t argument_count(const GccThread *thread) {
    return (uint32_t)stacked_arguments(thread) + (uint32_t)thread->held;
}

INLINE bool lacks_arguments(const GccThread *thread) {
    const size_t stacked = stacked_arguments(thread);
    if (thread->stacked != ANY_COUNT)
        return stacked && is_missing(thread, thread->held + thread->stacked - 1);
    return RARELY((size_t)(thread->data - gcc_running->data.start) < GCC_STACK_FLOOR + stacked);
}

/* Moves the arguments into the frame, and enters the closure. */
INLINE GccStatus enter(GccThread *thread, Value *frame, uint32_t room, Closure closure) {
    const size_t stacked = stacked_arguments(thread);
    frame[FRAME_HEADER] = frame_header(TAG_HEADER, room, argument_count(thread));
    spill(thread, frame + FRAME_SLOTS + stacked);
    thread->held = 0;
    thread->data -= stacked;
#pragma GCC unroll 3
    for (size_t i = 0; i < stacked; i++)
        frame[FRAME_SLOTS + i] = thread->data[i];
    thread->env = from_words(frame, TAG_FRAME);
    return jump(thread, op_away(gcc_first_op, closure.offset));
}

INLINE GccStatus call(GccThread *thread, Closure closure, bool returns) {
    const uint32_t count = argument_count(thread);
    Value *const frame = thread->heap;
    if (!closure.is_valid || lacks_arguments(thread))
        return GCC_TAG_MISMATCH;
    if (thread->stacked == ANY_COUNT && lacks_room(thread, FRAME_SLOTS + (size_t)count))
        return GCC_NEEDS_ROOM;
    frame[FRAME_PARENT] = closure.frame;
    thread->heap += FRAME_SLOTS + (size_t)count;
    if (returns)
        push_control(thread, thread->env);
    return enter(thread, frame, count, closure);
}

/* DUM. The slots hold the frame's size until RAP fills them. */
INLINE GccStatus make_dummy(GccThread *thread) {
    const uint32_t size = thread->op->a;
    const uint32_t room = size == 0 || size > GCC_WIDEST_DUMMY ? 1 : size;
    Value *const frame = thread->heap;
    if (room > GCC_NARROW_CALL && lacks_room(thread, FRAME_SLOTS + (size_t)room))
        return GCC_NEEDS_ROOM;
    frame[FRAME_HEADER] = frame_header(TAG_DUMMY, room, 0);
    frame[FRAME_PARENT] = thread->env;
    for (uint32_t i = 0; i < room; i++)
        frame[FRAME_SLOTS + i] = from_integer(size);
    thread->heap += FRAME_SLOTS + (size_t)room;
    thread->env = from_words(frame, TAG_FRAME);
    thread->op++;
    return GCC_GOING;
}

/* RAP and TRAP. */
INLINE GccStatus call_recursive(GccThread *thread, Closure closure, bool returns) {
    Value *const frame = local_frame(thread);
    if (!closure.is_valid || lacks_arguments(thread))
        return GCC_TAG_MISMATCH;
    if (tag_of(frame[FRAME_HEADER]) != TAG_DUMMY || frame == parent_of(frame))
        return GCC_FRAME_MISMATCH;
    if (frame[FRAME_SLOTS] != from_integer(thread->op->a))
        return GCC_FRAME_SIZE_MISMATCH;
    if (closure.frame != thread->env)
        return GCC_FRAME_MISMATCH;
    if (frame_room(frame[FRAME_HEADER]) < thread->op->a)
        return GCC_FILLS_DUMMY;
    if (returns)
        push_control(thread, frame[FRAME_PARENT]);
    return enter(thread, frame, frame_room(frame[FRAME_HEADER]), closure);
}

INLINE GccStatus do_nothing(GccThread *thread) {
    thread->op++;
    return GCC_GOING;
}

// clang-format off
#define DEFINE_PART(part, body) INLINE GccStatus do_##part(GccThread *thread) { (void)thread; return body; }
#define BOTH(first, second) (RARELY(do_##first(thread) != GCC_GOING) ? GCC_TAG_MISMATCH : do_##second(thread))
#define ON_INTEGERS(part, end, result) \
    INLINE GccStatus do_##part(GccThread *thread) { \
        const Value y = pop(thread); \
        const Value x = pop(thread); \
        return end(thread, has_tag(x | y, TAG_INTEGER), GCC_TAG_MISMATCH, (result)); \
    }

DEFINE_PART(NONE, GCC_GOING)
DEFINE_PART(LDC, push_result(thread, true, GCC_GOING, from_integer(thread->op->a)))
DEFINE_PART(LD_LOCAL, load(thread, local_frame(thread)))
DEFINE_PART(LD_OUTER, load(thread, outer_frame(thread, false)))
DEFINE_PART(LD_FAR, load(thread, outer_frame(thread, true)))
DEFINE_PART(ST_LOCAL, store(thread, local_frame(thread)))
DEFINE_PART(ST_OUTER, store(thread, outer_frame(thread, false)))
DEFINE_PART(ST_FAR, store(thread, outer_frame(thread, true)))
ON_INTEGERS(SUM, push_result, x + y * thread->op->a)
ON_INTEGERS(MUL, push_result, (x >> 32) * y)
ON_INTEGERS(CEQ, push_truth, x == y)
ON_INTEGERS(GREATER, push_truth, (int64_t)(x + thread->op->a) > (int64_t)y)
DEFINE_PART(DIV, divide(thread))
DEFINE_PART(ATOM, test_atom(thread))
DEFINE_PART(CONS, construct(thread))
DEFINE_PART(HALF, take_half(thread))
DEFINE_PART(LDF, load_function(thread))
DEFINE_PART(GOTO, jump(thread, op_away(thread->op, thread->op->a)))
DEFINE_PART(SEL, select_branch(thread, true))
DEFINE_PART(TSEL, select_branch(thread, false))
DEFINE_PART(JOIN, RARELY(thread->control[-2] != CONTROL_JOIN) ? GCC_RTN_MISMATCH : pop_control(thread))
DEFINE_PART(AP, call(thread, pop_closure(thread), true))
DEFINE_PART(TAP, call(thread, pop_closure(thread), false))
DEFINE_PART(RTN, return_from_call(thread))
DEFINE_PART(DUM, make_dummy(thread))
DEFINE_PART(RAP, call_recursive(thread, pop_closure(thread), true))
DEFINE_PART(TRAP, call_recursive(thread, pop_closure(thread), false))
DEFINE_PART(STOP, GCC_FINISHED)
DEFINE_PART(DBUG, is_missing(thread, 0) ? GCC_DATA_STACK_EMPTY : GCC_PRINTS)
DEFINE_PART(BRK, do_nothing(thread))
DEFINE_PART(ILLEGAL, GCC_ILLEGAL_ADDR)
DEFINE_PART(FIELD, BOTH(LD_LOCAL, HALF))
DEFINE_PART(OFFSET, RARELY(do_LD_LOCAL(thread) != GCC_GOING) ? GCC_TAG_MISMATCH : BOTH(LDC, SUM))
DEFINE_PART(OUTER_AP, BOTH(LD_OUTER, AP))
DEFINE_PART(OUTER_TAP, BOTH(LD_OUTER, TAP))
DEFINE_PART(LDF_AP, call(thread, load_closure(thread), true))
DEFINE_PART(LDF_TAP, call(thread, load_closure(thread), false))
DEFINE_PART(LDF_RAP, call_recursive(thread, load_closure(thread), true))

#define PARAMETERS const Op *op, Value *data, Value env, Value *control, intptr_t credit, Value *heap
#define ARGUMENTS op, data, env, control, credit, heap
// clang-format on

/* Writes the state back to the machine, and returns to machine.c. */
static GccStatus leave(const GccThread *thread, GccStatus status) {
    Machine *const machine = gcc_running;
    machine->op = thread->op;
    machine->data.top = thread->data;
    machine->kept[KEPT_ENV] = thread->env;
    machine->control.top = thread->control;
    machine->credit = thread->credit;
    machine->heap.next = thread->heap;
    return status;
}

__attribute__((noinline)) static GccStatus pause_slice(PARAMETERS) {
    return leave(&(GccThread){ARGUMENTS}, GCC_PAUSED);
}

INLINE GccStatus dispatch(GccThread *thread, GccStatus status) {
    flush(thread);
    if (RARELY(status == GCC_PAUSED))
        return pause_slice(thread->op, thread->data, thread->env, thread->control, thread->credit,
                           thread->heap);
    return thread->op->handler(thread->op, thread->data, thread->env, thread->control, thread->credit,
                               thread->heap);
}

// clang-format off
#define CASE_OF_KIND(kind) case DO_##kind: status = do_##kind(&thread); break;

/* The only handler that tells machine.c why an instruction cannot complete. */
__attribute__((noinline)) GccStatus gcc_run_slowly(PARAMETERS) {
    GccThread thread = {ARGUMENTS, .stacked = ANY_COUNT};
    GccStatus status = GCC_ILLEGAL_ADDR;
    switch (op->kind) { EACH_KIND(CASE_OF_KIND) }
    if (status > GCC_PAUSED)
        return leave(&(GccThread){ARGUMENTS}, status);
    return dispatch(&thread, op->kind < DO_GOTO && op->block_steps == 1 ? jump(&thread, op + 1) : status);
}

/* The fusions that have a handler: X(operand, operand, operation, use, arguments taken from the stack). They
 * are chosen from what Lambda-Man compilers emit. */
#define SIZES(X, a, b, c, d) X(a, b, c, d, 0) X(a, b, c, d, 1) X(a, b, c, d, 2) X(a, b, c, d, 3)
#define CALLS(X, Y, a, b, c) Y(X, a, b, c, OUTER_AP) Y(X, a, b, c, OUTER_TAP) Y(X, a, b, c, LDF_AP) Y(X, a, b, c, LDF_TAP)
#define ANY_SIZE(X, a, b, c, d) X(a, b, c, d, ANY_COUNT)
#define TESTS(X, a, b, c) X(a, b, c, NONE, 0) X(a, b, c, TSEL, 0) X(a, b, c, RTN, 0)
#define VALUES(X, a, b, c) \
    X(a, b, c, NONE, 0) X(a, b, c, ST_LOCAL, 0) X(a, b, c, ST_OUTER, 0) X(a, b, c, RTN, 0) CALLS(X, SIZES, a, b, c)
#define BINARY(X, a, b) \
    VALUES(X, a, b, SUM) X(a, b, SUM, TSEL, 0) TESTS(X, a, b, CEQ) TESTS(X, a, b, GREATER) X(a, b, MUL, NONE, 0) \
    X(a, b, DIV, NONE, 0) X(a, b, CONS, NONE, 0) X(a, b, CONS, RTN, 0) X(a, b, CONS, ST_LOCAL, 0)
#define UNARY(X, b) VALUES(X, NONE, b, HALF) X(NONE, b, HALF, TSEL, 0) TESTS(X, NONE, b, ATOM)
#define SECOND(X, a, b) VALUES(X, a, b, NONE) BINARY(X, a, b)
#define EACH_SECOND(X, a) SECOND(X, a, LDC) SECOND(X, a, LD_LOCAL) SECOND(X, a, LD_OUTER) SECOND(X, a, FIELD)
#define ALONE(X, b) X(NONE, b, NONE, TSEL, 0) X(NONE, b, NONE, GOTO, 0) X(NONE, b, NONE, LDF_RAP, 0)
#define EACH_FUSION(X) \
    CALLS(X, ANY_SIZE, NONE, NONE, NONE) ANY_SIZE(X, NONE, NONE, NONE, LDF_RAP) \
    CALLS(X, SIZES, NONE, NONE, NONE) SIZES(X, NONE, NONE, NONE, AP) SIZES(X, NONE, NONE, NONE, TAP) \
    SIZES(X, NONE, NONE, NONE, LDF_RAP) CALLS(X, SIZES, NONE, NONE, CONS) X(NONE, NONE, MUL, TSEL, 0) \
    EACH_SECOND(X, NONE) EACH_SECOND(X, LD_LOCAL) EACH_SECOND(X, LD_OUTER) EACH_SECOND(X, FIELD) \
    VALUES(X, FIELD, OFFSET, NONE) VALUES(X, OFFSET, FIELD, NONE) \
    VALUES(X, LD_LOCAL, OFFSET, NONE) VALUES(X, OFFSET, LD_LOCAL, NONE) \
    SECOND(X, LDC, LDC) SECOND(X, LDC, LD_LOCAL) BINARY(X, NONE, NONE) \
    ALONE(X, LDC) ALONE(X, LD_LOCAL) ALONE(X, LD_OUTER) ALONE(X, FIELD) \
    UNARY(X, NONE) UNARY(X, LD_OUTER) UNARY(X, FIELD) TESTS(X, NONE, LD_LOCAL, ATOM)

#define DEFINE_HANDLER(name, a, b, c, d, count) \
    static GccStatus name(PARAMETERS) { \
        GccThread thread = {ARGUMENTS, .stacked = (count)}; \
        GccStatus status = GCC_GOING; \
        if (RARELY(do_##a(&thread) != GCC_GOING) || RARELY(do_##b(&thread) != GCC_GOING) || \
            RARELY(do_##c(&thread) != GCC_GOING) || RARELY((status = do_##d(&thread)) > GCC_PAUSED)) \
            return gcc_run_slowly(ARGUMENTS); \
        return dispatch(&thread, status); \
    }
#define DEFINE_SINGLE(kind) DEFINE_HANDLER(run_##kind, NONE, NONE, NONE, kind, ANY_COUNT)
#define DEFINE_FUSION(a, b, c, d, n) DEFINE_HANDLER(run_##a##_##b##_##c##_##d##_##n, a, b, c, d, n)
#define LIST_SINGLE(kind) [DO_##kind] = run_##kind,
#define LIST_FUSION(a, b, c, d, n) {{DO_##a, DO_##b, DO_##c, DO_##d}, n, run_##a##_##b##_##c##_##d##_##n},

EACH_KIND(DEFINE_SINGLE)
EACH_FUSION(DEFINE_FUSION)

GccHandler *const gcc_handlers[] = {EACH_KIND(LIST_SINGLE)};
const Fusion gcc_fusions[] = {EACH_FUSION(LIST_FUSION) {{0}}};
// clang-format on
