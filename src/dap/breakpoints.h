/* The requests that set breakpoints. Each replaces all those of its kind, or of its file. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_set_breakpoints, answer_set_function_breakpoints, answer_set_instruction_breakpoints,
    answer_set_data_breakpoints, answer_set_exception_breakpoints;

/* Sets them again if the programs have been loaded since, and tells the client of any that has changed or
 * gone. */
void sync_breakpoints(Adapter *adapter);
/* For a game that has none of their stops. */
void forget_stops(Adapter *adapter);
void breakpoint_free(ClientBreakpoint *breakpoint);
