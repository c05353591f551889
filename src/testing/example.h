/* A moment in one of `test`'s games, to show the user where something happened. It is plain data. */
#pragma once

#include "analysis/events.h"
#include "analysis/loops.h"
#include "timeline/moment.h"

typedef struct {
    int ghosts, area; /* of the game's maze; 0 ghosts means that there is no example */
    bool is_forced;   /* the ghost had only one legal move, so nothing that its run did could show */
    Moment moment;
    size_t game;
    Occurrence occurrence;
    Loop loop; /* of a run that spent its budget */
} Example;

/* The smaller example is easier to debug: it is at a choice, or else has fewer ghosts, or a smaller maze, or
 * comes earlier. */
bool is_smaller(const Example *other, const Example *kept);
void keep_smaller(Example *kept, const Example *other);
/* Keeps the end of the longer run or, of two as long, the smaller example. Returns whether that is `other`.
 */
bool keep_dearer(Example *kept, const Example *other);
