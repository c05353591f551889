/* Private to the stops: when each ghost first wrote each byte of its memory, which is what `catch uninit`
 * needs. It is learnt by observing play, up to `known_until`. Only unwritten bytes need traps, so each ghost
 * has its own decoding of the program, which gets faster as it writes them. All zeros is an empty record;
 * writes_free() releases it. */
#pragma once

#include "timeline/timeline.h"

/* A program with traps on the memory that one ghost has not written. */
typedef struct {
    Code code;
    Guard *guards[REGISTER_COUNT]; /* for memory through each register; null until one is needed */
    int from, until;               /* the ticks that it is for */
} TrappedCode;

typedef struct {
    Moment first[256]; /* END_OF_TIME for a byte that has not been written */
    struct {
        const Traps *others; /* the other stops' traps, which it has too */
        TrappedCode *trapped;
    } codes[2];
} GhostWrites;

typedef struct {
    GhostWrites *items;
    int ghosts;
    Moment known_until;
} Writes;

/* Does nothing the second time. */
void writes_begin(Writes *writes, int ghosts);
void writes_free(Writes *writes);
/* Notes what the running ghost's next instruction writes. Returns a cell that it reads unwritten, or NO_CELL.
 */
int writes_note(Writes *writes, const Timeline *timeline, const Game *game);
void writes_forget_after(Writes *writes, Moment moment);
/* For when the other stops' traps have changed. */
void writes_forget_codes(Writes *writes);
/* The code for the present run: `code`, whose traps are `others`, with traps added for unwritten memory. Two
 * results are cached, one for each decoding of arming.h. */
const Code *writes_choose(Writes *writes, const Game *game, const Code *code, const Traps *others);
