/* Finds a line of one version of a file in another. Neither needs to assemble. */
#pragma once

#include "base/source.h"

typedef struct {
    int line;
    bool is_gone; /* the other version has no such statement, so this is the next one, or else the last */
    bool is_sure; /* the statements around it agree */
} FollowedLine;

/* A line with no statement stands for the next that has one. A statement that was edited is found in its new
 * form. */
FollowedLine follow_line(const Source *from, const Source *to, int line);
/* The line of another file that has the statement, and some of its neighbours too; or 0. */
int find_moved_line(const Source *from, const Source *other, int line);
