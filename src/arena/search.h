/* Searches each of a tournament's games for the first moment of some kind: a stop, or a difference between
 * two entrants. The answer does not depend on the number of threads. A Search borrows all that it is given;
 * search_free() releases its findings. */
#pragma once

#include "arena/player_failure.h"
#include "arena/pool.h"
#include "arena/tournament.h"
#include "stops/stop.h"
#include "timeline/moment.h"

typedef enum {
    SEARCH_UNPLAYED,
    SEARCH_SKIPPED, /* the maze has no ghost that is searched for */
    SEARCH_NOTHING,
    SEARCH_CUT, /* nothing, but the game was ended early because its maze is large */
    SEARCH_HIT,
} SearchOutcome;

/* What came of one game. */
typedef struct {
    SearchOutcome kind;
    uint64_t identity;
    int width, height, ghosts;
    Moment moments[2]; /* for each entrant; the end of a tick if it is Lambda-Man who differs */
    Direction moves[2];
    PlayerFailure *player_failure;
} SearchResult;

typedef struct {
    const Tournament *tournament;
    const StopSpecs *stops; /* null to compare the first two entrants */
    SearchResult *findings; /* for each game */
} Search;

/* The caller runs the jobs. A Lambda-Man who passes a limit interrupts them. */
Jobs search_init(Search *search, const Tournament *tournament, const StopSpecs *stops);
void search_free(Search *search);
/* For a job: these note what a game is, and what came of it. */
SearchResult *search_begin_game(const Search *search, const Match *match, size_t game);
void search_end_game(const Search *search, SearchResult *finding, const Game *game, bool hit);
/* The game with the earliest hit, or SIZE_MAX. */
size_t search_earliest(const Search *search);
/* Whether a maze with so many ghosts has one that the stop is for. */
bool stop_suits(const StopSpec *stop, int ghosts);
