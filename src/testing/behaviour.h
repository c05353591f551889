/* Judges how a ghost behaves, from a tally of its real choices. A patrol or a random walker is not wrong, so
 * only a ghost whose choices depend on where he is can have a fault here. */
#pragma once

#include "testing/tally.h"

typedef struct {
    CheckId check;
    int pc; /* most to blame */
    const Example *example;
    char *message;
} BehaviourFault;

typedef LIST(BehaviourFault) BehaviourFaults;

extern const char *const bearing_names[BEARINGS];

bool heeds_him(const Tally *tally);
/* It heeds him, and mostly goes towards him. */
bool is_chaser(const Tally *tally);
/* The instruction that decided most of its real choices. */
int commonest_request(const Tally *tally);
/* The caller frees the items and their messages. */
BehaviourFaults find_faults(const Tally *tally, const Program *program);
