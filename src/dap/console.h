/* Expressions from hovers and watches, and commands from the debug console. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_evaluate, answer_completions;

/* The hooks through which the console's output and arrivals reach the client. */
FrontEnd adapter_front_end(Adapter *adapter);
/* Runs a command as if it had been typed. On failure, the command's error becomes the adapter's. */
bool run_command(Adapter *adapter, const char *line);
