/* The requests for a ghost's memory and a program's instructions. frames.h explains their addresses. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_read_memory, answer_write_memory, answer_disassemble;
/* Makes the client read its views of memory again. `changed_ghost` is one whose cell the user has set, or
 * NO_GHOST. */
void send_memory_events(Adapter *adapter, int changed_ghost);
