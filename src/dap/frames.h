/* Threads and frames, and selecting the one that a request is about. */
#pragma once

#include "dap/adapter.h"

enum { LEVELS_PER_GHOST = 1 << 12 };

RequestHandler answer_threads, answer_stack_trace;

/* These select a ghost and a frame. With no id, the selection stays. */
bool select_thread(Adapter *adapter, const json_t *arguments);
bool select_frame(Adapter *adapter, int id);
int selected_frame(const Adapter *adapter);
/* Tells of the ghosts that have come or gone with a game. */
void send_thread_events(Adapter *adapter);

/* Code and memory have addresses of their own. The byte above each is the program, or the ghost. */
json_t *address_json(int owner, int address);
bool read_address(const char *reference, int owners, int *owner, int *address);
