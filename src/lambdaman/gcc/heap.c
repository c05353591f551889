#include "lambdaman/gcc/heap.h"

#include <sys/mman.h>

#include "base/alloc.h"

enum {
    MIN_FREE_WORDS = 1 << 15, /* both spaces of a small heap then stay in the processor's cache */
    SMALL_WORDS = 1 << 18,
    KEPT_SPARE_WORDS = 1 << 23, /* a larger spare space is freed between collections */
};

static Value copy(Value value, Value **next) {
    const Tag tag = tag_of(value);
    if (!is_pointer_tag(tag))
        return value;
    Value *old = to_words(value, tag);
    if (tag_of(*old) == TAG_NOTHING) /* a frame that another has replaced */
        old = to_words(*old, TAG_NOTHING);
    if (tag_of(*old) != TAG_MOVED) {
        const size_t words = tag == TAG_FRAME ? FRAME_SLOTS + frame_room(*old) : 2;
        Value *const fresh = *next;
        for (size_t i = 0; i < words; i++)
            fresh[i] = old[i];
        *next += words;
        *old = from_words(fresh, TAG_MOVED);
    }
    return *old - TAG_MOVED + tag;
}

/* Free room grows with the work of a collection, so collecting costs a constant for each allocation. */
static size_t free_words_after(size_t live, size_t root_words) {
    const size_t work = live + root_words;
    return MAX(MIN_FREE_WORDS, MAX(MIN(24 * work, 2 * (size_t)SMALL_WORDS), work));
}

/* A large space asks for huge pages, because faulting it in page by page would cost more than filling it. */
static Value *allocate_space(size_t words) {
    const size_t huge_page = 2 << 20;
    const size_t size = words * sizeof(Value);
    void *space = NULL;
    if (size < 16 * huge_page)
        return malloc(size);
    if (posix_memalign(&space, huge_page, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(space, size, MADV_HUGEPAGE);
#endif
    return space;
}

bool heap_collect(Heap *heap, const Roots *roots, size_t root_count, size_t words, size_t max_words) {
    size_t root_words = 0;
    for (size_t i = 0; i < root_count; i++)
        root_words += (size_t)(roots[i].end - roots[i].start);
    /* Everything may survive. Pages that are never touched cost nothing. A little room past the limit keeps
     * a heap that is near it from being collected over and over. */
    const size_t used = (size_t)(heap->next - heap->start);
    const size_t most = max_words + max_words / 16 - MIN(root_words, max_words);
    const size_t size =
        MIN(used + free_words_after(used, root_words), MAX(used + MIN_FREE_WORDS, most)) + words;
    if (heap->spare_size < size) {
        const size_t roomy = size + MIN(size, SMALL_WORDS); /* so that it need not be replaced each time */
        free(heap->spare);
        heap->spare = allocate_space(roomy);
        heap->spare_size = heap->spare ? roomy : 0;
    }
    if (!heap->spare)
        return false;
    Value *next = heap->spare;
    for (size_t i = 0; i < root_count; i++)
        for (Value *root = roots[i].start; root < roots[i].end; root++)
            *root = copy(*root, &next);
    for (Value *word = heap->spare; word < next; word++)
        *word = copy(*word, &next);
    const size_t live = (size_t)(next - heap->spare);
    const size_t end = MIN(live + free_words_after(live, root_words) + words, size);
    if (heap->size > KEPT_SPARE_WORDS) {
        free(heap->start);
        heap->start = NULL;
        heap->size = 0;
    }
    *heap = (Heap){.next = next,
                   .limit = heap->spare + end,
                   .start = heap->spare,
                   .spare = heap->start,
                   .size = heap->spare_size,
                   .spare_size = heap->size};
    return true;
}

void heap_free(Heap *heap) {
    free(heap->start);
    free(heap->spare);
    *heap = (Heap){0};
}

/* Data can be millions of pairs deep, so this keeps a stack of its own. */
bool format_value(Text *out, Value value, size_t most) {
    const Value comma = TAG_NOTHING;
    const Value bracket = TAG_NOTHING + 8;
    const size_t limit = out->length + most;
    LIST(Value) pending = {0};
    PUSH(pending, value);
    while (pending.count && out->length < limit) {
        const Value next = pending.items[--pending.count];
        if (tag_of(next) == TAG_NOTHING) {
            text_add(out, next == comma ? ", " : ")");
        } else if (tag_of(next) == TAG_INTEGER) {
            text_printf(out, "%d", to_integer(next));
        } else if (tag_of(next) == TAG_CLOSURE) {
            text_printf(out, "{%u <env>}",
                        (uint32_t)to_integer(to_words(next, TAG_CLOSURE)[CLOSURE_ADDRESS]));
        } else {
            const Value *const pair = to_words(next, TAG_PAIR);
            const Value parts[] = {bracket, pair[1], comma, pair[0]};
            text_add(out, "(");
            for (size_t i = 0; i < COUNT(parts); i++)
                PUSH(pending, parts[i]);
        }
    }
    free(pending.items);
    return pending.count == 0;
}
