/* `scene`, a request of our own: all that a client needs to draw the maze and the rows of `why`. See
 * ghostdbg-formats(5). */
#pragma once

#include "dap/adapter.h"

RequestHandler answer_scene;
