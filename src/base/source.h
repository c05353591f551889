/* A text file in memory, split into lines. Every reader of users' files starts here, so byte-order marks,
 * line endings and size limits are handled once. The caller owns a Source and calls source_free(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/alloc.h"
#include "base/diagnostics.h"

#define BUNDLED_PREFIX "bundled:"

typedef enum { SOURCE_GHOST, SOURCE_MAZE, SOURCE_LAMBDAMAN, SOURCE_SCRIPT } SourceKind;
typedef enum { FROM_MEMORY, FROM_BUNDLE, FROM_FILE, FROM_PIPE } Provenance;

typedef struct Source {
    char *name; /* the path as it was given, or the bundled file's name */
    Provenance provenance;
    uint64_t hash;                      /* of the lines, so line endings do not matter */
    bool has_bom, has_carriage_returns; /* a byte-order mark; carriage returns */
    char *bytes;
    LIST(char *) lines;
} Source;

/* Opens a file or, if there is none, the bundled ghost or maze of that name. Returns null on errors. */
Source *source_open(const char *name, SourceKind kind, Diagnostics *diagnostics);
Source *source_open_file(const char *name, SourceKind kind, Diagnostics *diagnostics);
Source *source_from_bytes(const char *name, const void *bytes, size_t size, Diagnostics *diagnostics);
/* The next line of a stream, or null at its end and on errors. Old Mac line endings can make it several. */
Source *source_next(FILE *stream, Place place, size_t longest, Diagnostics *diagnostics);
Source *source_copy(const Source *source, Diagnostics *diagnostics);
/* Reads a ghost's file again. A source that came from no file is copied. */
Source *source_reopen(const Source *source, Diagnostics *diagnostics);
void source_free(Source *source);

/* Lines count from 1. A line that does not exist is empty. */
const char *source_line(const Source *source, int line);
int source_line_count(const Source *source);
/* Adds all the source's lines. */
void source_format(Text *out, const Source *source);
/* The name without its folders. */
const char *source_basename(const Source *source);

size_t source_size_limit(SourceKind kind);
/* Whether source_open() would take this name from the bundle. */
bool is_bundled(const char *name, SourceKind kind);
void list_bundled(Text *out, SourceKind kind);
