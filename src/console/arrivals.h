/* Says where a motion ended, and why. */
#pragma once

#include "console/console.h"
#include "debug/motion.h"

/* Prints an arrival, and queues the commands that came with it. Returns false if the motion failed. */
bool console_arrive(Console *console, Arrival arrival);
/* Says where the selected ghost stands, and shows the displays. */
void report_position(Console *console);
/* Two parts of report_position(): where the ghost stands, and a line of its source. */
void report_moment(Console *console);
void echo_source(Console *console, Span span);
/* Says why a stop fired. Returns whether that text includes the ghost's position. */
bool format_hit(Text *out, Session *session, const Hit *hit, bool backward);
