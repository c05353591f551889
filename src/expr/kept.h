/* The values that the user keeps: the history that `print` makes, and convenience variables. All zeros is
 * empty; kept_free() releases it. */
#pragma once

#include "base/text.h"

enum { MAX_KEPT_VALUES = 1000, NOT_KEPT = -1 };

typedef struct {
    int64_t number; /* an array's first cell */
    int length;     /* 0 for a number */
    uint8_t *cells;
} PrintedValue;

typedef struct {
    char *name;
    bool is_set; /* a stop may name a variable before it is set */
    int64_t value;
} ConvenienceVariable;

typedef struct {
    LIST(PrintedValue) printed;
    LIST(ConvenienceVariable) named; /* never removed, since expressions hold their indexes */
    int last_stop;                   /* $bpnum */
} KeptValues;

/* These return an index in `named`, or NOT_KEPT. kept_declare() adds a new variable if there is room. */
int kept_find(const KeptValues *kept, const char *name);
int kept_declare(KeptValues *kept, const char *name);
void kept_free(KeptValues *kept);
