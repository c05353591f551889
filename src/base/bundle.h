/* The files of samples/, compiled in by build-aux/bundle.sh. They are static. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name; /* with its extension; null ends the table */
    const unsigned char *bytes;
    size_t size;
} BundledFile;

extern const BundledFile bundled_files[];
