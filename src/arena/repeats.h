/* Tells which games of a tournament only repeat an earlier one. The caller frees its slots. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *slots; /* a hash table, in which 0 is empty */
    size_t size;
} Repeats;

/* An empty set, with room for that many games. */
Repeats repeats_new(size_t games);
/* Notes a match's identity, and returns whether it had been seen before. */
bool is_repeat(Repeats *repeats, uint64_t identity);
