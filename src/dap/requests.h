/* Creates an adapter and dispatches requests. The caller passes it messages one at a time, and calls
 * adapter_work() between them. */
#pragma once

#include "dap/adapter.h"

Adapter *adapter_new(AdapterHost host);
void adapter_free(Adapter *adapter);
/* A message that is a JSON string is the inbox's error about unreadable input, and is shown to the user. */
void adapter_receive(Adapter *adapter, json_t *message);
/* Runs the pending motion, if there is one, until it ends or a message interrupts it. */
void adapter_work(Adapter *adapter);
/* Call it often while no message comes. */
void adapter_look_for_saves(Adapter *adapter);
