/* The requests that begin, restart and end a game. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_initialize, answer_launch, answer_configuration_done, answer_restart, answer_terminate,
    answer_disconnect;

/* Sends `initialized`, once. */
void ask_for_breakpoints(Adapter *adapter);
/* Answers the launch and sets the game going, if it is open and the breakpoints have come. */
void start_if_ready(Adapter *adapter);
