/* Says where a motion ended, and why. */
#pragma once

#include "console/console.h"
#include "debug/motion.h"

/* Words an arrival, and queues the commands that came with it. Returns false if the motion failed. */
bool console_arrive(Console *console, Arrival arrival);
/* Says where the selected ghost stands, and shows the displays. */
void report_position(Console *console);
/* The parts of that: where it stands, and a line of its source. */
void report_moment(Console *console);
void echo_source(Console *console, Span span);
/* Returns whether it gave the position too. */
bool format_hit(Text *out, Session *session, const Hit *hit, bool backward);
