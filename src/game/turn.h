/* The rule that turns a ghost's request into its move. */
#pragma once

#include "ghost/view.h"

typedef enum {
    RULE_GRANTED,     /* the request is legal */
    RULE_DEAD_END,    /* the only way is back */
    RULE_KEEP_GOING,  /* the request is illegal, and the current direction is legal */
    RULE_FIRST_LEGAL, /* neither is legal: the first of up, right, down, left that is */
    RULE_WALLED_IN,
} Rule;

typedef struct {
    uint8_t direction, rule;
} Turn;

/* `exits` has a bit for each open direction. */
static inline bool has_choice(unsigned exits, int direction) {
    return __builtin_popcount(exits & ~(1U << reverse(direction))) > 1;
}

Turn turn_for(unsigned exits, int direction, int request);
