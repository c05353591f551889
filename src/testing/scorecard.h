/* Formats a tally: how a ghost chose, and which of its lines never ran. */
#pragma once

#include "testing/behaviour.h"

void format_scorecard(Text *out, const Tally *tally, Temper temper, const Program *program);
