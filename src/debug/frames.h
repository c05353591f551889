/* The calls that have led a ghost to where it stands. The caller frees a Backtrace's frames. */
#pragma once

#include "debug/session.h"

typedef struct {
    int entry;   /* the address that was called, or OUTERMOST */
    int address; /* where it stands in this frame: in all but the innermost, at a call */
} Frame;

typedef struct {
    LIST(Frame) frames; /* innermost first; none if the ghost has not run yet */
    bool ended;         /* the run is over, and these are the frames of its last instruction */
} Backtrace;

Backtrace session_backtrace(Session *session, int ghost);
/* The subroutine's label or address. */
void format_frame(Text *out, const Program *program, Frame frame);
