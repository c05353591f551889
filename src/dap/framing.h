/* The protocol's framing: a header that gives a length, and then so many bytes of JSON. All zeros is a Framer
 * that has read nothing; framer_free() releases it. */
#pragma once

#include "base/json.h"

/* A request that could not be read has only its number and its name, and the reason under this key. */
#define UNREADABLE_KEY "unreadable"

enum { MAX_HEADER_BYTES = 1 << 10, MAX_MESSAGE_BYTES = 1 << 22 };

typedef struct {
    Text held;
    size_t used; /* the bytes of `held` that have been parsed */
} Framer;

typedef enum {
    FRAMING_INCOMPLETE,
    FRAMING_MESSAGE,
    FRAMING_BAD_MESSAGE, /* not JSON, but the next message can still be found */
    FRAMING_BROKEN,      /* a bad header, so no more messages can be found */
} FramingResult;

void framer_feed(Framer *framer, const char *bytes, size_t length);
/* The caller releases a message. After either failure, `error` says why. */
FramingResult framer_next(Framer *framer, json_t **message, Text *error);
void framer_free(Framer *framer);
/* Adds a message with its header. */
void framing_add_message(Text *out, const json_t *message);
