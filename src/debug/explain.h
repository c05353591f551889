/* Puts into words what an instruction did, how a run ended, and why a ghost moved as it did. */
#pragma once

#include "debug/session.h"

/* Such as `0 -> 1`, `2 = 0? not taken` or `square 5,1: pill`. */
void explain_step(Text *out, const Flow *flow, const Step *step);
/* Such as `divided by zero at a.g:7`. */
void explain_end(Text *out, const Recording *recording);
/* Such as `asked for left on line 182; that is a U-turn; kept going right`, and then the rule. */
void explain_turn(Text *out, const Recording *recording);
/* The `why` of the selected ghost's latest finished run. */
bool explain_move(Text *out, Session *session, Text *error);
/* The subroutine that a step is in. */
void format_frame(Text *out, const Recording *recording, int frame);
/* A step as a row: its moment, its line, its text and what it did. */
void format_step_row(Text *out, const Flow *flow, const Step *step, Moment moment);
