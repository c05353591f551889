/* The requests for a ghost's memory and a program's instructions. frames.h explains their addresses. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_read_memory, answer_write_memory, answer_disassemble;
