/* An adapter's life: it is given messages one at a time, and between them does what they have left to do. */
#pragma once

#include "dap/adapter.h"

Adapter *adapter_new(Host host);
void adapter_free(Adapter *adapter);
/* A string is a complaint about what could not be read. */
void adapter_receive(Adapter *adapter, json_t *message);
/* Plays on, if the adapter has an pending, until that is done or a message interrupts it. */
void adapter_work(Adapter *adapter);
