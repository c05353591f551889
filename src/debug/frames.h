/* The calls and the uses of macros that have led a ghost to where it stands. The caller frees a Backtrace's
 * frames. */
#pragma once

#include "asm/source_map.h"
#include "debug/session.h"

typedef struct {
    int entry;   /* the address that was called, or OUTERMOST */
    int site;    /* the use, if this is a macro's frame; or NO_SITE */
    int address; /* of its next instruction or, if it has called another frame, of that call */
    Span span;   /* the same in the source */
} Frame;

typedef struct {
    LIST(Frame) frames; /* innermost first; none if the ghost has not run yet */
    bool ended;         /* the run is over, and these are the frames of its last instruction */
} Backtrace;

/* Where a ghost stands before its first run. */
static inline Frame entry_frame(const Program *program) {
    return (Frame){.entry = OUTERMOST,
                   .site = NO_SITE,
                   .span = program_span_at_level(program, 0, program_entry_level(program, 0))};
}

Backtrace session_backtrace(Session *session, int ghost);
/* Selects the ghost, which must exist, and its innermost frame. Time does not move. */
void session_select(Session *session, int ghost);
/* The selected frame is the innermost one again after a motion. Expressions, listings and `finish` go by it.
 */
int session_frame_level(const Session *session);
/* Of the selected ghost. Between its runs, the frames are those of its last instruction. */
bool session_select_frame(Session *session, int level, Text *error);
/* Where the selected frame, which must be an outer one, goes on once the frame inside it has ended. */
int session_resume_address(Session *session);
/* Where the selected frame would return to. */
bool session_return_address(Session *session, int *address, Text *error);
/* The macro's name, or the subroutine's label or address. */
void format_frame(Text *out, const Program *program, Frame frame);
/* The level at which the ghost's next instruction is shown; see timeline/lines.h. */
int session_macro_level(Session *session, int ghost);
/* The line at that level. */
Span session_shown_span(Session *session, int ghost);
/* What names mean on a line of the selected ghost's program. In a macro, that depends on the use: it is the
 * one that the ghost is in, from the selected frame outwards, or else the first. */
Scope session_scope_on_line(Session *session, FileLine line);
