/* Turns one of the client's breakpoints into the session's stops. */
#pragma once

#include "dap/adapter.h"

/* It must have no stops. Returns its status, as the protocol's Breakpoint, which the caller releases. */
json_t *breakpoint_apply(Adapter *adapter, ClientBreakpoint *breakpoint);
/* Its status as its stops now stand, or null if none is left. */
json_t *breakpoint_status(const Adapter *adapter, const ClientBreakpoint *breakpoint);
/* Deletes those of its stops that still exist. */
void breakpoint_remove_stops(Adapter *adapter, ClientBreakpoint *breakpoint);
/* The breakpoint that a stop is for, or null. */
ClientBreakpoint *breakpoint_of_stop(const Adapter *adapter, int number);
