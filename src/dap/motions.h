/* The requests that move time, and telling the client where it has stopped. Each request leaves an pending,
 * which is run once it has been answered. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_continue, answer_reverse_continue, answer_next, answer_step_in, answer_step_out,
    answer_step_back, answer_pause, answer_exception_info;

/* If a message interrupts it, the pending is still wanted afterwards. */
void run_pending_motion(Adapter *adapter);
/* The console's hook, for a motion from any cause; `context` is the Adapter. */
void queue_arrival(void *context, const Arrival *arrival);
/* Gives the next `stopped` event its reason. */
void queue_stopped_event(Adapter *adapter, const char *reason);
/* Sends that event, if one is due. */
void send_stopped_event(Adapter *adapter);
void send_end_events(Adapter *adapter);
