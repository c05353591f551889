/* Words a Why as a heading, a row for each direction, and a few notes. The command `why`, the screen's pane
 * and editors all show these rows. */
#pragma once

#include "debug/why.h"

enum { MAX_WHY_ROWS = 8, WHY_WIDTH = 80, NO_DIRECTION = -1 };

typedef struct {
    Text text;     /* at most WHY_WIDTH columns, unless a file has a very long name */
    int direction; /* that the row is about, or NO_DIRECTION */
    bool has_moment;
    Moment moment; /* just before the instruction whose line it names */
} WhyRow;

typedef struct {
    int count;
    int move;
    WhyRow rows[MAX_WHY_ROWS];
} WhyRows;

/* The caller calls why_rows_free(). */
WhyRows why_rows(Session *session, const Why *why);
/* For a pane: the rows of the selected ghost's run that is going, or else of its last. There are none if the
 * game ends first. */
WhyRows why_rows_for_pane(Session *session);
void why_rows_free(WhyRows *rows);

/* What a row is about, which a pane shows by its style. */
typedef enum { ROW_HEADING, ROW_MOVE, ROW_LOST_WAY, ROW_PLAIN_WAY, ROW_NOTE } WhyRowKind;

WhyRowKind why_row_kind(const WhyRows *rows, int index);
/* Such as `Ghost 0, tick 5590, at 9,11 facing right: went up.` */
void format_why_heading(Text *out, const Why *why);
/* Returns false, adding nothing, if every branch of the run could be flipped. */
bool format_untried_branches(Text *out, const Why *why);
