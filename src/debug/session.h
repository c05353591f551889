/* One game being debugged. A Session is opaque, and this folder's headers are its whole interface: all
 * behaviour lives behind them, every answer is data, and nothing is printed. So a front end needs no console.
 * A function that can fail says why in `error`, and changes nothing.
 *
 * A Session owns all that it points to, and its match unless that is borrowed; session_free() releases it. A
 * pointer to its match, a program or its game lasts until a game is opened or reloaded. One to a recording
 * lasts until another is asked for, and one to a stop, display or mark until that list is changed. */
#pragma once

#include "asm/scope.h"
#include "debug/notice.h"
#include "match/match.h"
#include "timeline/progress.h"

enum { MEGABYTE = 1000 * 1000 };

typedef struct Session Session;

typedef enum { OWNS_MATCH, BORROWS_MATCH } Ownership;

/* Whose INT 8 and DBUG lines go to the listener. */
typedef enum { TRACE_ALL, TRACE_SELECTED, TRACE_NONE, TRACING_COUNT } Tracing;

/* Counts by which a front end can tell what is stale. */
typedef struct {
    uint64_t games;   /* opened, each with stops of its own */
    uint64_t loads;   /* those, reloads, and files renamed */
    uint64_t motions; /* those, and every motion */
    uint64_t views;   /* those, and every change and selection */
    uint64_t changes; /* to the game, by the user */
} Revision;

/* The maze must have a ghost. The session begins at the origin, before any tick. */
Session *session_new(Match *match, Ownership ownership, size_t history_cap);
void session_free(Session *session);
void session_listen(Session *session, Listener listener, ProgressHooks progress_hooks);
/* Keeps what Lambda-Man's program prints and spends. It must come before the first motion. */
void session_log_player(Session *session);
Tracing session_tracing(const Session *session);
void session_set_tracing(Session *session, Tracing tracing);

const Match *session_match(const Session *session);
const Game *session_game(const Session *session);
Revision session_revision(const Session *session);

Moment session_now(const Session *session);
/* Before the first instruction of ghost 0's first run. */
Moment session_start(const Session *session);
/* The latest moment that the user has seen. */
Moment session_furthest(const Session *session);

int session_selected(const Session *session);

/* The selected ghost's. */
const Program *session_program(const Session *session);
Scope session_scope(const Session *session); /* that of its selected frame */
const Cpu *session_cpu(const Session *session);
bool session_is_running(const Session *session);
/* The first index of a ghost's program in the setup. */
int session_program_index(const Session *session, int ghost);
/* Lambda-Man's player, or null. It holds his failures, and why the game ended if that was OUTCOME_ABORTED. */
const Player *session_player(const Session *session);
