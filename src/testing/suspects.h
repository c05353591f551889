/* Guesses the instruction that a fault of behaviour comes from, by the paths that runs take. */
#pragma once

#include "testing/behaviour.h"

/* The instruction that decided most of the program's choices. */
int commonest_request(const Tally *tally);
/* Where the faulty runs most often part from their twins under the fault's contrast. It is -1 unless a third
 * of them agree. */
int commonest_turning_point(Laboratory *lab, const BehaviourFault *fault, const SampleList *faulty);
/* The instruction that best tells the faulty runs from the sound ones among `others`, or else the commonest
 * request. */
int most_suspect(Laboratory *lab, const BehaviourFault *fault, const SampleList *faulty,
                 const SampleList *others);
