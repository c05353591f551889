/* Turns one of the client's breakpoints into the session's stops. */
#pragma once

#include "dap/adapter.h"

/* Adds stops for a breakpoint that has none. Returns its status, the protocol's Breakpoint, which the caller
 * releases. */
json_t *breakpoint_apply(Adapter *adapter, ClientBreakpoint *breakpoint);
/* The breakpoint's current status, or null if all its stops have been deleted. */
json_t *breakpoint_status(const Adapter *adapter, const ClientBreakpoint *breakpoint);
/* Remembers the place in its status, so that it is set there in the next game. */
void breakpoint_keep_place(ClientBreakpoint *breakpoint);
/* Deletes those of the breakpoint's stops that still exist. */
void breakpoint_remove_stops(Adapter *adapter, ClientBreakpoint *breakpoint);
/* The breakpoint that a stop is for, or null. */
ClientBreakpoint *breakpoint_of_stop(const Adapter *adapter, int number);
/* The breakpoint that the client would have sent for a stop at a location. The stop must not be lost. */
ClientBreakpoint breakpoint_for_stop(Adapter *adapter, const Stop *stop);
