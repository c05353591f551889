/* Allocation that cannot fail: out of memory, the program says so and exits with status 2.
 * The caller frees every result with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A growing array. All zeros is empty; free(list.items) releases it. */
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define PUSH(list, ...)                                                                             \
    do {                                                                                            \
        (list).items =                                                                              \
            xgrow((list).items, (list).count, &(list).capacity, sizeof(__typeof__(*(list).items))); \
        (list).items[(list).count] = (__VA_ARGS__);                                                 \
        (list).count++;                                                                             \
    } while (0)

/* Just past the last item. Adding even 0 to an empty list's null pointer is undefined. */
#define LIST_END(list) ((list).count ? (list).items + (list).count : (list).items)

#define REMOVE(list, index) \
    list_remove((list).items, &(list).count, (index), sizeof(__typeof__(*(list).items)))

/* Returns the allocation, or exits if it is null. */
__attribute__((returns_nonnull)) void *checked(void *allocation);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
/* Makes room for one more item after `count`. */
__attribute__((returns_nonnull)) void *xgrow(void *items, size_t count, size_t *capacity, size_t size);
__attribute__((returns_nonnull)) char *xstrdup(const char *text);
/* Like xstrdup(), but returns null for null. */
char *copy_text(const char *text);
__attribute__((returns_nonnull)) char *xstrndup(const char *text, size_t length);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *xformat(const char *format, ...);
void list_remove(void *items, size_t *count, size_t index, size_t size);
