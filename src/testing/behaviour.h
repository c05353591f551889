/* Finds faults in how a ghost behaves, from the tally of its real choices. */
#pragma once

#include "testing/tally.h"

typedef struct {
    CheckId check;
    int pc; /* the instruction that is most likely the cause */
    const Example *example;
    char *message;
} BehaviourFault;

typedef LIST(BehaviourFault) BehaviourFaults;

/* Whether the ghost's choices depend on where Lambda-Man is. */
bool reacts_to_him(const Tally *tally);
/* Whether it reacts to him, and mostly goes towards him. */
bool is_chaser(const Tally *tally);
/* The instruction that decided most of its real choices. */
int commonest_request(const Tally *tally);
/* The caller frees the items and their messages. */
BehaviourFaults find_faults(const Tally *tally, const Program *program);
