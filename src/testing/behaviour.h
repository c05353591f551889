/* Finds faults in how a ghost behaves, by experiments on its sampled runs. */
#pragma once

#include "testing/samples.h"

typedef struct BehaviourFault BehaviourFault;
typedef LIST(const Sample *) SampleList;
/* Whether something shows in a run of that code, which may have been edited. */
typedef bool Shows(Replayer *replayer, const Code *code, const Sample *sample);

/* behaviour_faults_free() releases the message and the subjects. */
struct BehaviourFault {
    CheckId check;
    Severity severity;
    char *message;
    SampleList subjects; /* the runs in which it could show */
    Shows *shows;
    double usual_rate; /* how often a sound ghost would seem to show it */
    /* What makes a run that shows it go right, so that the two can be compared; or null. */
    Alteration (*contrast)(const Sample *sample);
    bool is_confined; /* to one kind of sample, so a mend must leave the others as they are */
    bool needs_mend; /* it may be meant, so it is a warning only if an edit cures it and makes a better chaser
                      */
    bool lacks_code; /* something was never written, so no line is wrong */
    int pc;          /* the instruction that is surely the cause, or -1 */
};

typedef LIST(BehaviourFault) BehaviourFaults;

/* What the experiments work on. It borrows all but the replayer's scratch. */
typedef struct {
    const Program *program;
    const Code *code;
    const Tally *tally;
    const Samples *samples;
    Replayer replayer;
    int threads; /* as in Jobs */
} Laboratory;

typedef enum { IGNORES_HIM, REACTS_TO_HIM, CHASES_HIM } Temper;

Temper temper_of(const Samples *samples);
/* Whether fright changes any of its requests. */
bool has_fright_mode(Laboratory *lab);
/* The fraction of those runs of the code for which `shows` holds. */
double rate_in(Laboratory *lab, const Code *code, const SampleList *list, Shows *shows);
BehaviourFaults find_faults(Laboratory *lab);
void behaviour_faults_free(BehaviourFaults *faults);
