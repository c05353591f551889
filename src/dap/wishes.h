/* Turns one of the client's breakpoints into the session's stops. */
#pragma once

#include "dap/adapter.h"

/* It must have no stops. Returns its status, as the protocol's Breakpoint, which the caller releases. */
json_t *wish_grant(Adapter *adapter, Wish *wish);
/* Its status as its stops now stand, or null if none is left. */
json_t *wish_status(const Adapter *adapter, const Wish *wish);
/* Deletes those of its stops that still exist. */
void wish_withdraw(Adapter *adapter, Wish *wish);
/* The wish that a stop is for, or null. */
Wish *wish_of_stop(const Adapter *adapter, int number);
