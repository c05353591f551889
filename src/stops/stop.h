/* Breakpoints, watches, catchpoints and dprintfs. A Stop keeps what the user typed, so that it can be bound
 * again to a reloaded program and written to a saved session. It owns its strings; see stop_free(). */
#pragma once

#include "expr/format.h"

enum { ANY_GHOST = -1 };

typedef enum { STOP_BREAK, STOP_DPRINTF, STOP_WATCH, STOP_RWATCH, STOP_AWATCH, STOP_CATCH } StopKind;

typedef enum {
    CATCH_BUDGET,
    CATCH_FAULT,
    CATCH_OVERRULED, /* at the end of a run */
    CATCH_WRAP,
    CATCH_UNINIT,
    CATCH_INT, /* at an instruction */
    CATCH_DEATH,
    CATCH_EATEN,
    CATCH_FRIGHT, /* at the end of a tick */
    CATCH_COUNT
} Catch;

typedef struct {
    const char *name, *help;
} CatchInfo;

extern const CatchInfo catches[CATCH_COUNT];

typedef enum { LOCATION_LABEL, LOCATION_LINE, LOCATION_ADDRESS } LocationKind;

typedef struct {
    LocationKind kind;
    int program; /* its first index in the setup */
    char *label;
    int number; /* the offset from the label, the line, or the address */
} Location;

typedef struct {
    int number; /* 0 for the hidden stop of `until` */
    StopKind kind;
    bool enabled, temporary;
    bool lost; /* a reload took away something that it names */
    int ghost;
    Location location; /* its program is also the one whose names the expressions use */
    int address;
    Catch event;
    int interrupt; /* -1 for any */
    char *subject; /* what is watched, or printed */
    Expr *watched;
    Format *format;
    char *condition_text;
    Expr *condition;
    int64_t hits, ignore;
    LIST(char *) commands;
} Stop;

typedef struct {
    LIST(Stop *) list;
    int last_number;
    uint64_t version; /* whoever alters a stop adds 1, so that traps are set again */
} Stops;

/* Works out the address and compiles the expressions. On failure the stop is `lost`. */
bool stop_bind(Stop *stop, const Setup *setup, Text *error);
/* Whether a stop is one that acts just before this instruction. */
bool stops_before(const Stop *stop, const Instruction *instruction, int pc);
void stop_clear_commands(Stop *stop);
/* What the user typed of a stop, in one that is not yet bound. */
Stop *stop_copy(const Stop *stop);
void stop_free(Stop *stop);
bool location_address(const Location *location, const Program *program, int *address, Text *error);
/* The location as a user would type it. */
void format_location(Text *out, const Location *location);

Stop *stops_find(const Stops *stops, int number);
/* Takes over the stop. */
void stops_add(Stops *stops, Stop *stop);
void stops_delete(Stops *stops, Stop *stop);
void stops_free(Stops *stops);

static inline bool stop_is_live(const Stop *stop) {
    return stop->enabled && !stop->lost;
}

static inline bool stop_is_watch(const Stop *stop) {
    return stop->kind >= STOP_WATCH && stop->kind <= STOP_AWATCH;
}

/* A catchpoint is for every program, unless its condition uses the names of one. */
static inline bool stop_covers(const Stop *stop, const Setup *setup, const Program *program) {
    return setup->programs[stop->location.program] == program ||
           (stop->kind == STOP_CATCH && !(stop->condition && stop->condition->uses.names));
}
