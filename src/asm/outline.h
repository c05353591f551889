/* The statements of some files, reduced to what is needed to know them again after an edit. The files need
 * not assemble. */
#pragma once

#include "base/source.h"

typedef enum {
    BY_TEXT,          /* without labels, comments or spaces */
    BY_TEXT_AND_PLACE /* with its file, the latest proc or macro, and the latest label in that */
} Likeness;

enum { NO_PARTNER = -1, MOST_WORDS = 5 };

typedef struct {
    int file, line;
    bool is_edge;               /* no statement, but the start or the end of its file */
    uint64_t hashes[2];         /* by Likeness */
    uint32_t words[MOST_WORDS]; /* the hashes of the first few */
    int word_count;
    int partner; /* its index in the other version, or NO_PARTNER */
} OutlineItem;

typedef LIST(OutlineItem) Outline;

/* Adds the file's statements, between two edges. Versions of one file must have the same `identity`. */
void outline_add(Outline *outline, const Source *source, int file, int identity);
