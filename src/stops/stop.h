/* Breakpoints, watches, catchpoints and dprintfs. A Stop keeps what the user asked for, so that it can be
 * bound again to a reloaded program and written to a saved session. A list of Stops owns them; see
 * stops_free(). */
#pragma once

#include "analysis/events.h"
#include "expr/format.h"
#include "stops/location.h"

#define SILENT "silent" /* as the first of a stop's commands, it hides the report */

enum { ANY_GHOST = -1, ANY_INTERRUPT = -1 };

typedef enum { STOP_BREAK, STOP_DPRINTF, STOP_WATCH, STOP_RWATCH, STOP_AWATCH, STOP_CATCH } StopKind;

typedef struct {
    const char *command, *type, *title;
} StopKindInfo;

extern const StopKindInfo stop_kinds[];

/* What the user asks for. It owns its strings; see stop_spec_free(). */
typedef struct {
    StopKind kind;
    bool temporary;
    int ghost;
    Location location; /* its program is also the one whose names the expressions use */
    EventId event;
    int interrupt;
    char *subject;   /* what is watched, or printed; may be null */
    char *condition; /* may be null */
} StopSpec;

typedef LIST(StopSpec) StopSpecs;

/* Which hits of a game stop it. For example, only the fifth: ignore 4, and then stop once. All zeros is every
 * hit. */
typedef struct {
    int64_t ignored; /* hits before the first stop */
    int64_t limit;   /* how many times it stops, or 0 for no limit */
    int period;      /* it stops at every Nth hit, or 0 */
} HitCondition;

typedef struct {
    int number;
    StopSpec spec;
    bool enabled;
    bool lost;         /* it names something that its program no longer has */
    bool was_accepted; /* it comes from a saved session; see ExprContext */
    int64_t hits, ignore;
    int64_t hits_left;          /* before it is switched off, or 0 */
    HitCondition hit_condition; /* sets `ignore` and `hits_left` whenever the game begins */
    Lines commands;
    /* What binding makes of the spec: */
    Set addresses;
    Set if_taken; /* those of the addresses at which it stops only if the branch is taken */
    Expr *watched, *condition;
    Format *format;
    const SourceAssert *assert; /* that it stands for; such a stop is not the user's, and has no number */
} Stop;

typedef struct {
    LIST(Stop *) list;
    int last_number;
    KeptValues *kept;     /* for their expressions; may be null */
    bool ignores_asserts; /* unless one of these catches them */
    uint64_t version;     /* counts the changes, so that traps are set again */
} Stops;

/* For any ghost of that program, with no condition. */
StopSpec stop_spec(StopKind kind, int program);
void stop_spec_free(StopSpec *spec);

/* These increment the version. stops_add() copies the spec, and leaves the stop unbound. */
Stop *stops_add(Stops *stops, const StopSpec *spec, int number);
/* Works out the addresses and compiles the expressions. On failure the stop is `lost`. */
bool stops_bind(Stops *stops, Stop *stop, const Setup *setup, Text *error);
void stops_enable(Stops *stops, Stop *stop, bool enabled);
/* Begins to count for its hit condition afresh. */
void stops_restart_count(Stops *stops, Stop *stop);
/* Takes the stop out of the list. The caller then calls stop_free(). */
void stops_remove(Stops *stops, const Stop *stop);

/* For the owner of the stops. Front ends have session_find_stop(). */
Stop *stops_find(const Stops *stops, int number);
void stop_free(Stop *stop);
void stops_free(Stops *stops);

bool stop_assigns(const Stop *stop);
/* Whether it is a catchpoint whose event can happen at this instruction. */
bool stop_catches_instruction(const Stop *stop, const Instruction *instruction, int pc);
/* Whether a stop is one that acts just before this instruction. */
bool stops_before(const Stop *stop, const Instruction *instruction, int pc);

/* Whether its trap there is needed only if its condition holds before the instruction. That is not so for a
 * stop that follows kinds, which needs every trap to keep the shadow memory up to date. */
bool stop_is_tested_before(const Stop *stop, const Instruction *instruction, int pc);

static inline bool has_location(const StopSpec *spec) {
    return spec->kind == STOP_BREAK || spec->kind == STOP_DPRINTF;
}

static inline bool is_watch(const StopSpec *spec) {
    return spec->kind == STOP_WATCH || spec->kind == STOP_RWATCH || spec->kind == STOP_AWATCH;
}

static inline bool stop_catches(const Stop *stop, EventId event) {
    return stop->spec.kind == STOP_CATCH && stop->spec.event == event;
}

static inline bool stop_catches_at(const Stop *stop, EventTime time) {
    return stop->spec.kind == STOP_CATCH && events[stop->spec.event].time == time;
}

static inline bool stop_catches_collision(const Stop *stop) {
    return stop_catches(stop, EVENT_DEATH) || stop_catches(stop, EVENT_EATEN);
}

static inline bool stop_follows_kinds(const Stop *stop) {
    return stop->spec.kind == STOP_CATCH && events[stop->spec.event].follows_kinds;
}

static inline bool stop_is_live(const Stop *stop) {
    return stop->enabled && !stop->lost;
}

static inline bool stop_is_for(const Stop *stop, int ghost) {
    return stop->spec.ghost == ANY_GHOST || stop->spec.ghost == ghost;
}

/* Whether it is a breakpoint or a dprintf on one of those instructions. */
static inline bool stop_is_among(const Stop *stop, int program, const Set *addresses) {
    return !stop->lost && stop->spec.location.program == program && set_meets(&stop->addresses, addresses);
}

/* A catchpoint is for every program, unless its condition uses the names of one. */
static inline bool stop_covers(const Stop *stop, const Setup *setup, const Program *program) {
    return setup->programs[stop->spec.location.program] == program ||
           (stop->spec.kind == STOP_CATCH && !(stop->condition && stop->condition->uses.names));
}
