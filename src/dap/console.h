/* Expressions from hovers and watches, and commands from the debug console. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_evaluate, answer_completions;

/* Through which the console's output and arrivals reach the client. */
FrontEnd adapter_front_end(Adapter *adapter);
/* RunScope a command as if it had been typed. It fails with the command's error. */
bool run_command(Adapter *adapter, const char *line);
