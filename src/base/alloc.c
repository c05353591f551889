#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *checked(void *allocation) {
    if (!allocation) {
        fputs("ghostdbg: out of memory\n", stderr);
        exit(2);
    }
    return allocation;
}

void *xcalloc(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), size));
}

void *xgrow(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = MAX(2 * count, 8);
    return checked(realloc(items, *capacity * size));
}

char *xstrdup(const char *text) {
    return checked(strdup(text));
}

char *xstrndup(const char *text, size_t length) {
    return checked(strndup(text, length));
}

char *xformat(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

void list_remove(void *items, size_t *count, size_t index, size_t size) {
    char *const place = (char *)items + index * size;
    --*count;
    memmove(place, place + size, (*count - index) * size);
}

char *copy_text(const char *text) {
    return text ? xstrdup(text) : NULL;
}
