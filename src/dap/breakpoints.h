/* The requests that set breakpoints. Each replaces a whole group: all those of one kind, or of one file. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_set_breakpoints, answer_set_function_breakpoints, answer_set_instruction_breakpoints,
    answer_set_data_breakpoints, answer_set_exception_breakpoints;

/* Sets the breakpoints again if the programs have been loaded since the last call, and tells the client of
 * any that has changed or gone. */
void sync_breakpoints(Adapter *adapter, bool have_lines_moved);
/* Gives a dot to each breakpoint that a command has made since the stop with that number. */
void announce_breakpoints(Adapter *adapter, int last_known);
/* Unlinks the breakpoints from their stops, which a newly opened game does not have. */
void forget_stops(Adapter *adapter);
void breakpoint_free(ClientBreakpoint *breakpoint);
