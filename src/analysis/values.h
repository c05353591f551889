/* What is known of a ghost's cells at one place in its program, and how an instruction changes that.
 * A State holds every value that can really occur, and perhaps more. It is plain data. */
#pragma once

#include "base/set.h"
#include "ghost/isa.h"

typedef struct {
    Set values;
    uint64_t meanings; /* a bit for each Meaning that it may have */
} Fact;

typedef struct {
    Fact cells[CELL_COUNT];
} State;

enum { PLAIN_NUMBER = 1 << MEANS_NOTHING };

/* These return whether anything grew. */
bool fact_join(Fact *fact, const Fact *other);
bool state_join(State *state, const State *other);

Fact state_read(const State *state, Operand operand, int pc);
/* The cells that an operand may stand for. */
Set state_cells(const State *state, Operand operand);
/* Applies an instruction's writes. With `widen`, a sum may be anything, so that counting loops settle. */
void state_execute(State *state, const Instruction *instruction, int pc, bool widen);
/* Narrows the state to what holds if a branch goes one way. Returns false if it cannot. */
bool state_assume(State *state, const Instruction *branch, int pc, bool taken);
/* Whether an interrupt is sure to write its results. */
bool state_answers(const State *state, int interrupt);
