/* The values of Lambda-Man's machine, and the heap that owns them. Integers are unboxed. The collector copies
 * between two spaces, which as a rule are small enough to stay in cache. Every word on the heap is itself a
 * tagged value, so pairs need no header and the collector scans word by word.
 *
 * All zeros is an empty Heap; heap_free() releases it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

/* An integer is in the upper half. Anything else is an address plus a tag. */
typedef uint64_t Value;

/* The order matters: these are a word's low three bits, and is_pointer_tag() tests a range of them. */
typedef enum {
    TAG_INTEGER,
    TAG_PAIR,
    TAG_CLOSURE,
    TAG_FRAME,
    TAG_MOVED,   /* the first word of something that the collector has copied */
    TAG_HEADER,  /* the first word of a frame: its room for slots, and in the upper half how many it has */
    TAG_DUMMY,   /* the same for a dummy frame, whose size is in its first slot */
    TAG_NOTHING, /* no value; as a frame's first word, it points to the frame that has replaced this one */
} Tag;

enum { FRAME_HEADER, FRAME_PARENT, FRAME_SLOTS, CLOSURE_ADDRESS = 0, CLOSURE_FRAME = 1 };

typedef struct {
    Value *next, *limit;     /* the free words */
    Value *start, *spare;    /* the space in use, and the other */
    size_t size, spare_size; /* in words */
} Heap;

typedef struct {
    Value *start, *end;
} Roots;

static inline Tag tag_of(Value value) {
    return (Tag)(value & 7);
}

static inline bool is_pointer_tag(Tag tag) {
    return tag >= TAG_PAIR && tag <= TAG_FRAME;
}

static inline Value from_integer(int64_t integer) {
    return (Value)integer << 32;
}

static inline int32_t to_integer(Value value) {
    return (int32_t)(value >> 32);
}

static inline Value from_words(const Value *words, Tag tag) {
    return (Value)(uintptr_t)words + tag;
}

static inline Value *to_words(Value value, Tag tag) {
    return (Value *)(uintptr_t)(value - tag); // NOLINT(performance-no-int-to-ptr)
}

static inline Value frame_header(Tag tag, uint32_t room, uint32_t slots) {
    return (Value)slots << 32 | (Value)room << 3 | tag;
}

static inline uint32_t frame_room(Value header) {
    return (uint32_t)header >> 3;
}

static inline bool heap_has_room(const Heap *heap, size_t words) {
    return (size_t)(heap->limit - heap->next) >= words;
}

/* The caller has made sure of the room. */
static inline Value *heap_take(Heap *heap, size_t words) {
    Value *const taken = heap->next;
    heap->next += words;
    return taken;
}

static inline Value heap_pair(Heap *heap, Tag tag, Value first, Value second) {
    Value *const pair = heap_take(heap, 2);
    pair[0] = first;
    pair[1] = second;
    return from_words(pair, tag);
}

/* Keeps what the roots reach, and leaves room for `words` more. The heap grows little past `max_words`.
 * Fails if the system has no memory for it. */
bool heap_collect(Heap *heap, const Roots *roots, size_t root_count, size_t words, size_t max_words);
void heap_free(Heap *heap);

/* Adds a value as DBUG prints it, or only about `most` bytes of it. Returns whether that is all. */
bool format_value(Text *out, Value value, size_t most);
