/* What the fuzzer drives. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t size);
} FuzzTarget;

/* A null name ends it. */
extern const FuzzTarget fuzz_targets[];
