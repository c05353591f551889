/* The requests that move through the game, and the events that say where it stopped. A request only sets
 * `adapter->pending`, since the protocol wants the response before the motion's events. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_continue, answer_reverse_continue, answer_next, answer_step_in, answer_step_out,
    answer_step_back, answer_pause, answer_exception_info;

/* If a message interrupts a `continue`, the motion stays pending. */
void run_pending_motion(Adapter *adapter);
/* The console's hook, for a motion from any cause; `context` is the Adapter. */
void queue_arrival(void *context, const Arrival *arrival);
/* Prepares a `stopped` event, in place of any that has not been sent. */
void queue_stopped_event(Adapter *adapter, const char *reason);
void drop_stopped_event(Adapter *adapter);
/* Marks the queued event as one that comes while the user is typing. The extension then moves the arrow. */
void leave_keyboard_alone(Adapter *adapter);
/* Queues such an event, for an arrow whose line has changed. */
void queue_edit_event(Adapter *adapter);
/* Sends the queued event, if there is one. */
void send_stopped_event(Adapter *adapter);
void send_continued_event(Adapter *adapter);
void send_end_events(Adapter *adapter);
