/* Searches each of a tournament's games for the first moment of some kind: a stop, or a difference between
 * two entrants. The answer does not depend on the number of threads. A Search borrows all that it is given;
 * search_free() releases its results. */
#pragma once

#include "arena/player_failure.h"
#include "arena/pool.h"
#include "arena/tournament.h"
#include "stops/stop.h"
#include "timeline/moment.h"

typedef enum {
    SEARCH_UNPLAYED,
    SEARCH_SKIPPED, /* the maze has none of the ghosts that the search is about */
    SEARCH_NOTHING,
    SEARCH_CUT, /* no hit, but the game was ended early because its maze is large */
    SEARCH_HIT,
} SearchOutcome;

/* What came of one game. */
typedef struct {
    SearchOutcome kind;
    uint64_t identity; /* see match_identity() */
    int width, height, ghosts;
    Moment moments[2];  /* of the hit, for each entrant; a tick's end if Lambda-Man's moves differ */
    Direction moves[2]; /* the two that differ */
    PlayerFailure *player_failure;
} SearchResult;

typedef struct {
    const Tournament *tournament;
    const StopSpecs *stops; /* null to compare the first two entrants */
    SearchResult *results;  /* for each game */
} Search;

/* Returns the jobs for the caller to run. A Lambda-Man program that passes a limit interrupts them all. */
Jobs search_init(Search *search, const Tournament *tournament, const StopSpecs *stops);
void search_free(Search *search);
/* A job calls these before and after it plays a game, to fill in that game's result. */
SearchResult *search_begin_game(const Search *search, const Match *match, size_t game);
void search_end_game(const Search *search, SearchResult *result, const Game *game, bool hit);
/* The game with the earliest stop or the smallest difference, or SIZE_MAX. */
size_t search_example(const Search *search);
/* Whether the stop applies to some ghost in a maze with that many. */
bool stop_has_ghost(const StopSpec *stop, int ghosts);
