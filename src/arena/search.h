/* Searches each of a tournament's games for the first moment of some kind: a stop, or a difference between
 * two entrants. The answer does not depend on the number of threads. A Search borrows all that it is given;
 * search_free() releases its findings. */
#pragma once

#include "arena/pool.h"
#include "arena/tournament.h"
#include "arena/trouble.h"
#include "stops/stop.h"
#include "timeline/moment.h"

typedef enum {
    FINDING_UNPLAYED,
    FINDING_SKIPPED, /* the maze has no ghost that is searched for */
    FINDING_NOTHING,
    FINDING_CUT, /* nothing, but the game was ended early because its maze is large */
    FINDING_HIT,
} FindingKind;

/* What came of one game. */
typedef struct {
    FindingKind kind;
    uint64_t identity;
    int width, height, ghosts;
    Moment moments[2]; /* for each entrant; the end of a tick if it is Lambda-Man who differs */
    Direction moves[2];
    Trouble *trouble;
} Finding;

typedef struct {
    const Tournament *tournament;
    const StopSpecs *stops; /* null to compare the first two entrants */
    Finding *findings;      /* for each game */
} Search;

/* The caller runs the jobs. A Lambda-Man who passes a limit interrupts them. */
Jobs search_init(Search *search, const Tournament *tournament, const StopSpecs *stops);
void search_free(Search *search);
/* For a job: these note what a game is, and what came of it. */
Finding *search_begin_game(const Search *search, const Match *match, size_t game);
void search_end_game(const Search *search, Finding *finding, const Game *game, bool hit);
/* The game with the earliest hit, or SIZE_MAX. */
size_t search_earliest(const Search *search);
/* Whether a maze with so many ghosts has one that the stop is for. */
bool stop_suits(const StopSpec *stop, int ghosts);
