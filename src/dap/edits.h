/* Takes saves and drafts, and tells the client where its breakpoints and its arrow now are. */
#pragma once

#include "dap/adapter.h"

void take_saves(Adapter *adapter);

RequestHandler answer_draft;
