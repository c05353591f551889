/* Calls the cells and the values of a run what their author would. */
#pragma once

#include "timeline/recording.h"

/* A cell by its name at that address. A register has one if the instruction there, or else only one
 * definition in sight, gives it one. */
void format_cell_at(Text *out, const Program *program, int pc, int cell);
/* `7`, `2 down`, `0 wall` or `231 (-25)`. */
void format_tagged(Text *out, int value, ValueTag tag);
/* Just the word or the sign, where room is short: `7`, `down`, `wall` or `-25`. */
void format_tagged_briefly(Text *out, int value, ValueTag tag);
/* What a step's second operand is: its name, or for a register with none, what was last put in it, as in `%x`
 * or `a * weight`. It adds nothing for a plain number. */
void format_addend(Text *out, const Recording *run, int step);
/* What a branch found to be true, such as `cost 127 > best_cost 68` or `square 5,3 is 0 wall`. `first` is the
 * operand, 1 or 2, that is said first. */
void format_comparison(Text *out, const Recording *run, int step, int first, bool with_names);
/* The net effect of the steps from `first` up to `end`, such as `b = 2, cost = 70`: their request, and the
 * cells that they leave for the rest of the run, or change in a variable. */
void format_net_effect(Text *out, const Recording *run, int first, int end);
