/* A ghost's memory, and a program's instructions, by address; see frames.h. */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_read_memory, answer_write_memory, answer_disassemble;
