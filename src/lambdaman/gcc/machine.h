/* Lambda-Man's CPU. Machines on several threads can share a GccCode.
 * A Machine owns its heap and stacks; machine_free() releases them. */
#pragma once

#include <stdatomic.h>

#include "lambdaman/gcc/heap.h"
#include "lambdaman/gcc/program.h"

/* The limit on live data. The contest allowed 10 million cells, of two words each. Collecting takes twice the
 * room of the live data, so a machine at this limit takes some 850 MB. */
enum { GCC_MAX_MILLION_CELLS = 25 };

/* The order matters. After the first two an instruction has completed. The next three ask machine.c for help,
 * and the run then goes on. The rest end it, and the faults are in the order of gcc_fault_name()'s table. */
typedef enum {
    GCC_GOING,
    GCC_PAUSED,
    GCC_NEEDS_ROOM,
    GCC_PRINTS,
    GCC_FILLS_DUMMY, /* a dummy frame needs its slots; see widen_dummy() */
    GCC_FINISHED,
    GCC_OUT_OF_MEMORY,
    GCC_INTERRUPTED,
    GCC_CYCLE_LIMIT,
    GCC_ILLEGAL_ADDR,
    GCC_DATA_STACK_EMPTY,
    GCC_TAG_MISMATCH,
    GCC_DIV_BY_ZERO,
    GCC_ILLEGAL_FRAME,
    GCC_ILLEGAL_FRAME_ENTRY,
    GCC_FRAME_MISMATCH,
    GCC_FRAME_SIZE_MISMATCH,
    GCC_RTN_MISMATCH,
} GccStatus;

typedef struct Machine Machine;
typedef struct Op Op;
typedef GccStatus GccHandler(const Op *op, Value *data, Value env, Value *control, intptr_t credit,
                             Value *heap);

/* A decoded instruction. */
struct Op {
    _Alignas(8) GccHandler *handler; /* aligned, so that an Op's address or offset has TAG_INTEGER */
    uint32_t a;                      /* see decode.c */
    union {
        uint32_t b;
        _Atomic uint32_t callee; /* all that a run changes in the code; see predict_callee() */
    };
    uint16_t block_steps; /* the instructions from here to the end of the block */
    uint8_t folded_jumps; /* how many of those are jumps that were folded into this Op */
    uint8_t kind, opcode;
};

typedef struct {
    uint32_t length;
    Op ops[]; /* an extra one at the end stands for every illegal address */
} GccCode;

typedef struct {
    Value *start, *top, *end; /* top is the first free word */
} Stack;

/* The indexes of a Machine's `kept`, which are roots for the collector. Those from KEPT_STATE on are the
 * player's. */
enum { KEPT_NO_FRAME, KEPT_ENV, KEPT_STATE, KEPT_STEP, KEPT_MAP, KEPT_WORLD, KEPT_PROGRAMS, KEPT_COUNT };

struct Machine {
    Heap heap;
    const GccCode *code;
    const Op *op;
    intptr_t credit;
    int64_t spent; /* instructions, by the latest run */
    Stack data, control;
    Stack undo;         /* frame, slot and old value, for each ST that a failed run must take back */
    const Value *young; /* frames from here on were made in this run, and need no undoing */
    bool undoable;
    size_t wanted; /* words, with GCC_NEEDS_ROOM */
    Value kept[KEPT_COUNT];
    size_t live, peak; /* words: on the heap after the latest collection, and the most ever in all */
    bool holds_turnstile;
    const atomic_int *interrupted; /* ends a run once it is set; may be null */
    bool printed;
    void (*print)(void *context, Value value); /* may be null */
    void *context;
};

/* The caller frees the result. */
GccCode *gcc_decode(const GccProgram *program);

/* A closure's first word: the address as an integer, with the offset of its Op in the lower half. */
static inline Value gcc_entry(const GccCode *code, int32_t address) {
    return from_integer(address) | MIN((uint32_t)address, code->length) * sizeof(Op);
}

void machine_init(Machine *machine, const GccCode *code);
void machine_free(Machine *machine);
/* Between runs, leaves only live words on the heap. Returns how many, or SIZE_MAX. */
size_t machine_compact(Machine *machine);
/* Restores a copy of the words that machine_compact() left at `origin`, and of the kept values. */
bool machine_restore(Machine *machine, const Value *words, size_t count, const Value *origin,
                     const Value *kept);
/* Makes room for `words`. Values that are not in `kept` are lost. */
bool machine_reserve(Machine *machine, size_t words);
/* Runs the closure in kept[KEPT_STEP] on two kept values. On GCC_FINISHED, `result` is the top of the stack
 * or TAG_NOTHING, and is valid until the next machine_reserve(). */
GccStatus machine_run(Machine *machine, int first, int second, int64_t budget, Value *result);
/* Takes back every ST of the latest run, if the machine is `undoable`. */
void machine_undo(Machine *machine);
const char *gcc_fault_name(GccStatus status);
