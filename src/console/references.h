/* Finds the moment or the line that a row of the console's output names, so that a front end can lead there.
 * Every command words these alike: `5590:0:12`, `line 199`, `line lib.g:5` or `mine.g:199`. */
#pragma once

#include "game/game.h"
#include "timeline/moment.h"

typedef struct {
    bool is_moment;
    Moment moment;
    int program; /* its first index in the setup */
    FileLine line;
} Reference;

/* A moment comes before a line. `program` is the one that the row is about, unless it names another's file.
 */
bool find_reference(const char *row, const Setup *setup, int program, Reference *reference);
