/* Threads and frames, and selecting the one that a request is about. */
#pragma once

#include "dap/adapter.h"

enum { LEVELS_PER_GHOST = 1 << 12 };

RequestHandler answer_threads, answer_stack_trace;

/* These select a ghost and a frame. With no id, the selection does not change. */
bool select_thread(Adapter *adapter, const json_t *arguments);
bool select_frame(Adapter *adapter, int id);
int selected_frame(const Adapter *adapter);
/* Tells the client of the ghosts that a new game has added or removed. */
void send_thread_events(Adapter *adapter);

/* The client sees an address as owner * 256 + address. The owner is the program for code, and the ghost for
 * memory. `owners` is how many there are. */
json_t *address_json(int owner, int address);
bool read_address(const char *reference, int owners, int *owner, int *address);
