/* Each instruction's meaning, written once. A handler inlines up to three of them, and ends by calling the
 * next handler. An instruction that cannot complete changes nothing, so the driver can retry it.
 * Instructions are paid for a block at a time, from `credit`. */
#include "lambdaman/gcc/ops.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect((condition), 0)

typedef struct {
    const Op *op;
    Value *data;
    Value env;
    Value *control;
    intptr_t credit;
    Machine *machine;
} Thread;

/* Replaces `pops` values with one. */
INLINE GccStatus yield(Thread *thread, int pops, Value value) {
    thread->data += 1 - pops;
    thread->data[-1] = value;
    thread->op++;
    return GCC_GOING;
}

INLINE GccStatus jump(Thread *thread, const Op *target) {
    thread->op = target;
    thread->credit -= target->reach;
    return RARELY(thread->credit < 0) ? GCC_PAUSED : GCC_JUMPED;
}

INLINE bool lacks_room(const Thread *thread, size_t words) {
    if (!RARELY(!heap_has_room(&thread->machine->heap, words)))
        return false;
    thread->machine->wanted = words;
    return true;
}

INLINE Value *parent_of(const Value *frame) {
    return to_words(frame[FRAME_PARENT], TAG_FRAME);
}

INLINE Value *frame_at(const Thread *thread, uint32_t depth) {
    Value *frame = to_words(thread->env, TAG_FRAME);
    for (; depth && frame != parent_of(frame); depth--)
        frame = parent_of(frame);
    return frame;
}

INLINE GccStatus check_slot(const Value *frame, uint32_t slot) {
    if (!RARELY(slot >= (uint32_t)to_integer(frame[FRAME_HEADER])))
        return GCC_GOING;
    return tag_of(frame[FRAME_HEADER]) == TAG_DUMMY ? GCC_ILLEGAL_FRAME : GCC_ILLEGAL_FRAME_ENTRY;
}

INLINE GccStatus load(Thread *thread, const Value *frame) {
    const GccStatus status = check_slot(frame, thread->op->b);
    return status == GCC_GOING ? yield(thread, 0, frame[FRAME_SLOTS + (size_t)thread->op->b]) : status;
}

INLINE GccStatus store(Thread *thread) {
    Value *const frame = frame_at(thread, thread->op->a);
    const uint32_t slot = thread->op->b;
    const GccStatus status = thread->data[-1] == TAG_NOTHING ? GCC_DATA_STACK_EMPTY : check_slot(frame, slot);
    if (status != GCC_GOING)
        return status;
    if ((uintptr_t)frame < (uintptr_t)thread->machine->young) {
        Value *const entry = thread->machine->undo.top;
        entry[0] = from_words(frame, TAG_FRAME);
        entry[1] = from_integer(slot);
        entry[2] = frame[FRAME_SLOTS + slot];
        thread->machine->undo.top += 3;
    }
    frame[FRAME_SLOTS + slot] = *--thread->data;
    thread->op++;
    return GCC_GOING;
}

INLINE bool has_integers(const Thread *thread) {
    return !RARELY(tag_of(thread->data[-2] | thread->data[-1]) != TAG_INTEGER);
}

INLINE GccStatus divide(Thread *thread) {
    const int64_t x = to_integer(thread->data[-2]);
    const int64_t y = to_integer(thread->data[-1]);
    if (!has_integers(thread))
        return GCC_TAG_MISMATCH;
    return y ? yield(thread, 2, from_integer(x / y - (x % y != 0 && (x < 0) != (y < 0)))) : GCC_DIV_BY_ZERO;
}

INLINE bool has_tag(Value value, Tag tag) {
    return !RARELY(tag_of(value - tag) != 0);
}

INLINE GccStatus take_half(Thread *thread, int half) {
    const Value pair = thread->data[-1];
    return has_tag(pair, TAG_PAIR) ? yield(thread, 1, to_words(pair, TAG_PAIR)[half]) : GCC_TAG_MISMATCH;
}

INLINE GccStatus make_pair(Thread *thread, Tag tag, int pops, Value first, Value second) {
    if (RARELY(first == TAG_NOTHING))
        return GCC_DATA_STACK_EMPTY;
    return lacks_room(thread, 2) ? GCC_NEEDS_ROOM
                                 : yield(thread, pops, heap_pair(&thread->machine->heap, tag, first, second));
}

INLINE GccStatus test_atom(Thread *thread) {
    const Value value = thread->data[-1];
    return RARELY(value == TAG_NOTHING) ? GCC_DATA_STACK_EMPTY
                                        : yield(thread, 1, from_integer(tag_of(value) == TAG_INTEGER));
}

INLINE void push_control(Thread *thread, Value frame) {
    thread->control[0] = frame;
    thread->control[1] = (Value)(uintptr_t)(thread->op + 1);
    thread->control += 2;
}

INLINE GccStatus pop_control(Thread *thread) {
    thread->control -= 2;
    return jump(thread, (const Op *)(const void *)to_words(thread->control[1], 0));
}

INLINE const Op *op_away(const Op *op, uint32_t distance) {
    return (const Op *)(const void *)((const char *)op + (int32_t)distance);
}

INLINE GccStatus select_branch(Thread *thread, bool joins) {
    const Value test = thread->data[-1];
    const Op *const op = thread->op;
    if (!has_tag(test, TAG_INTEGER))
        return GCC_TAG_MISMATCH;
    thread->data--;
    if (joins)
        push_control(thread, CONTROL_JOIN);
    if (test)
        return jump(thread, op_away(op, op->a));
    return jump(thread, op_away(op, op->b));
}

INLINE GccStatus return_from_call(Thread *thread) {
    const Value frame = thread->control[-2];
    if (!has_tag(frame, TAG_FRAME))
        return frame == CONTROL_STOP ? GCC_FINISHED : GCC_RTN_MISMATCH;
    thread->env = frame;
    return pop_control(thread);
}

INLINE bool can_call(const Thread *thread) {
    const size_t words = (size_t)(thread->data - thread->machine->data.start);
    return has_tag(thread->data[-1], TAG_CLOSURE) &&
           !RARELY(words <= GCC_STACK_FLOOR + (size_t)thread->op->a);
}

/* Moves the arguments into the frame, and enters the closure. */
INLINE GccStatus enter(Thread *thread, Value *frame, uint32_t room, const Value *closure) {
    const uint32_t count = thread->op->a;
    const Op *const target = gcc_op_at(thread->machine->code, closure[CLOSURE_ADDRESS]);
    frame[FRAME_HEADER] = frame_header(TAG_HEADER, room, count);
    thread->data -= (size_t)count + 1;
    for (size_t i = 0; i < count; i++)
        frame[FRAME_SLOTS + i] = thread->data[i];
    thread->env = from_words(frame, TAG_FRAME);
    return jump(thread, target);
}

INLINE GccStatus call(Thread *thread, bool returns) {
    const uint32_t count = thread->op->a;
    if (!can_call(thread))
        return GCC_TAG_MISMATCH;
    if (lacks_room(thread, FRAME_SLOTS + (size_t)count))
        return GCC_NEEDS_ROOM;
    const Value *const closure = to_words(thread->data[-1], TAG_CLOSURE);
    Value *const frame = heap_take(&thread->machine->heap, FRAME_SLOTS + (size_t)count);
    frame[FRAME_PARENT] = closure[CLOSURE_FRAME];
    if (returns)
        push_control(thread, thread->env);
    return enter(thread, frame, count, closure);
}

INLINE GccStatus make_dummy(Thread *thread) {
    const uint32_t size = thread->op->a;
    const uint32_t room = size == 0 || size > GCC_WIDEST_DUMMY ? 1 : size;
    if (lacks_room(thread, FRAME_SLOTS + (size_t)room))
        return GCC_NEEDS_ROOM;
    Value *const frame = heap_take(&thread->machine->heap, FRAME_SLOTS + (size_t)room);
    frame[FRAME_HEADER] = frame_header(TAG_DUMMY, room, 0);
    frame[FRAME_PARENT] = thread->env;
    for (uint32_t i = 0; i < room; i++)
        frame[FRAME_SLOTS + i] = from_integer(size);
    thread->env = from_words(frame, TAG_FRAME);
    thread->op++;
    return GCC_GOING;
}

INLINE GccStatus call_recursive(Thread *thread, bool returns) {
    Value *const frame = to_words(thread->env, TAG_FRAME);
    if (!can_call(thread))
        return GCC_TAG_MISMATCH;
    const Value *const closure = to_words(thread->data[-1], TAG_CLOSURE);
    if (tag_of(frame[FRAME_HEADER]) != TAG_DUMMY || thread->env == thread->machine->kept[KEPT_NO_FRAME])
        return GCC_FRAME_MISMATCH;
    if (frame[FRAME_SLOTS] != from_integer(thread->op->a))
        return GCC_FRAME_SIZE_MISMATCH;
    if (closure[CLOSURE_FRAME] != thread->env)
        return GCC_FRAME_MISMATCH;
    if (frame_room(frame[FRAME_HEADER]) < thread->op->a)
        return GCC_FILLS_DUMMY;
    if (returns)
        push_control(thread, frame[FRAME_PARENT]);
    return enter(thread, frame, frame_room(frame[FRAME_HEADER]), closure);
}

INLINE GccStatus do_nothing(Thread *thread) {
    thread->op++;
    return GCC_GOING;
}

// clang-format off
#define EACH_MEANING(X) \
    X(NONE, GCC_GOING) \
    X(LDC, yield(thread, 0, from_integer(thread->op->a))) \
    X(LD0, load(thread, to_words(thread->env, TAG_FRAME))) \
    X(LD1, load(thread, parent_of(to_words(thread->env, TAG_FRAME)))) \
    X(LD, load(thread, frame_at(thread, thread->op->a))) \
    X(ST, store(thread)) \
    X(ADD, INTEGERS(X_VALUE + Y_VALUE)) \
    X(SUB, INTEGERS(X_VALUE - Y_VALUE)) \
    X(MUL, INTEGERS((X_VALUE >> 32) * Y_VALUE)) \
    X(DIV, divide(thread)) \
    X(CEQ, INTEGERS(from_integer(X_VALUE == Y_VALUE))) \
    X(CGT, INTEGERS(from_integer((int64_t)X_VALUE > (int64_t)Y_VALUE))) \
    X(CGTE, INTEGERS(from_integer((int64_t)X_VALUE >= (int64_t)Y_VALUE))) \
    X(ATOM, test_atom(thread)) \
    X(CONS, make_pair(thread, TAG_PAIR, 2, X_VALUE, Y_VALUE)) \
    X(CAR, take_half(thread, 0)) \
    X(CDR, take_half(thread, 1)) \
    X(LDF, make_pair(thread, TAG_CLOSURE, 0, from_integer(thread->op->a), thread->env)) \
    X(SEL, select_branch(thread, true)) \
    X(TSEL, select_branch(thread, false)) \
    X(JOIN, RARELY(thread->control[-2] != CONTROL_JOIN) ? GCC_RTN_MISMATCH : pop_control(thread)) \
    X(AP, call(thread, true)) \
    X(TAP, call(thread, false)) \
    X(RTN, return_from_call(thread)) \
    X(DUM, make_dummy(thread)) \
    X(RAP, call_recursive(thread, true)) \
    X(TRAP, call_recursive(thread, false)) \
    X(STOP, GCC_FINISHED) \
    X(DBUG, Y_VALUE == TAG_NOTHING ? GCC_DATA_STACK_EMPTY : GCC_PRINTS) \
    X(BRK, do_nothing(thread)) \
    X(ILLEGAL, GCC_ILLEGAL_ADDR)

#define X_VALUE (thread->data[-2])
#define Y_VALUE (thread->data[-1])
#define INTEGERS(result) (has_integers(thread) ? yield(thread, 2, (result)) : GCC_TAG_MISMATCH)
#define DEFINE_MEANING(kind, meaning) INLINE GccStatus do_##kind(Thread *thread) { (void)thread; return meaning; }
#define CASE_OF_MEANING(kind, meaning) case DO_##kind: return do_##kind(thread);

EACH_MEANING(DEFINE_MEANING)

INLINE GccStatus perform(Thread *thread) {
    switch (thread->op->kind) {
    EACH_MEANING(CASE_OF_MEANING)
    default: return GCC_ILLEGAL_ADDR;
    }
}
// clang-format on

INLINE GccStatus go_on(const Thread *thread, GccStatus status) {
    Machine *const machine = thread->machine;
    if (!RARELY(status > GCC_JUMPED))
        return thread->op->handler(thread->op, thread->data, thread->env, thread->control, thread->credit,
                                   machine);
    machine->op = thread->op;
    machine->data.top = thread->data;
    machine->kept[KEPT_ENV] = thread->env;
    machine->control.top = thread->control;
    machine->credit = thread->credit;
    return status;
}

GccStatus gcc_run_alone(const Op *op, Value *data, Value env, Value *control, intptr_t credit,
                        Machine *machine) {
    Thread thread = {op, data, env, control, credit, machine};
    const GccStatus status = perform(&thread);
    return go_on(&thread, status == GCC_GOING && op->reach == 1 ? jump(&thread, op + 1) : status);
}

// clang-format off
#define EACH_LAST(X, a, b) \
    X(a, b, LD0) X(a, b, LD1) X(a, b, LDC) X(a, b, CAR) X(a, b, CDR) X(a, b, LD) X(a, b, ADD) X(a, b, SUB) \
    X(a, b, MUL) X(a, b, CEQ) X(a, b, CGT) X(a, b, CGTE) X(a, b, ATOM) X(a, b, CONS) X(a, b, LDF) \
    X(a, b, SEL) X(a, b, TSEL) X(a, b, JOIN) X(a, b, AP) X(a, b, TAP) X(a, b, RTN)
#define EACH_PAIR(X, a) \
    EACH_LAST(X, a, LD0) EACH_LAST(X, a, LD1) EACH_LAST(X, a, LDC) EACH_LAST(X, a, CAR) EACH_LAST(X, a, CDR) \
    EACH_LAST(X, a, LD) EACH_LAST(X, a, ADD) EACH_LAST(X, a, SUB) EACH_LAST(X, a, MUL) EACH_LAST(X, a, CEQ) \
    EACH_LAST(X, a, CGT) EACH_LAST(X, a, CGTE) EACH_LAST(X, a, ATOM) EACH_LAST(X, a, CONS) EACH_LAST(X, a, LDF)
#define EACH_GROUP(X) \
    EACH_LAST(X, NONE, NONE) EACH_PAIR(X, NONE) EACH_PAIR(X, LD0)

#define DEFINE_HANDLER(a, b, c) \
    static GccStatus run_##a##_##b##_##c(const Op *op, Value *data, Value env, Value *control, \
                                         intptr_t credit, Machine *machine) { \
        Thread thread = {op, data, env, control, credit, machine}; \
        GccStatus status = do_##a(&thread); \
        if (status == GCC_GOING) status = do_##b(&thread); \
        if (status == GCC_GOING) status = do_##c(&thread); \
        return go_on(&thread, status); \
    }
#define LIST_HANDLER(a, b, c) [DO_##a][DO_##b][DO_##c] = run_##a##_##b##_##c,

EACH_GROUP(DEFINE_HANDLER)

GccHandler *const gcc_fused_handlers[GCC_PREFIX_KINDS][GCC_LEADING_KINDS][GCC_FUSED_KINDS] = {
    EACH_GROUP(LIST_HANDLER)};
// clang-format on
