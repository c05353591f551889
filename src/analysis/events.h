/* The events that can happen in a game. `catch` stops at any of them, and `test` reports those that are
 * checks.
 *
 * To add one, give it an id here, a row in events.c, and an entry in man/ghostdbg-commands.7; a check needs
 * one in man/ghostdbg-test.1 too. The catchpoint, its help and completion, the editors' filter and the check
 * all come from that row. */
#pragma once

#include "game/game.h"

typedef enum {
    EVENT_BUDGET,
    EVENT_FAULT,
    EVENT_OVERRULED,
    EVENT_END,
    EVENT_CHOICE,
    EVENT_WRAP,
    EVENT_UNINIT,
    EVENT_INT,
    EVENT_ASSERT,
    EVENT_WRONG_KIND,
    EVENT_BAD_DIRECTION,
    EVENT_MIXED_AXES,
    EVENT_WRAPPED_COMPARE,
    EVENT_CIRCLING,
    EVENT_DEATH,
    EVENT_EATEN,
    EVENT_FRIGHT,
    EVENT_COUNT
} EventId;

/* When a catchpoint stops for it. */
typedef enum {
    BEFORE_INSTRUCTION,
    AFTER_INSTRUCTION, /* it is tested before the instruction all the same, while the operands are intact */
    AT_RUN_END,        /* a check blames the last instruction that was executed */
    AT_TICK_END,       /* only of a tick that has set some flag in the status's `happened` */
} EventTime;

/* The details of one event, or of a misused value; see shadow.h. */
typedef struct {
    int check;        /* its EventId or CheckId; or NO_CHECK */
    int pc;           /* the instruction to blame */
    int used_at;      /* the instruction that shows it, which may be a later one */
    Meaning kinds[2]; /* what the values stand for: given and wanted, or the two sides of a comparison */
    int value;        /* whatever number its message needs */
} Occurrence;

enum { NO_CHECK = -1 };

/* What `happens` looks at. */
typedef struct {
    const Game *game;
    int ghost;
    const Cpu *cpu;         /* that ghost's */
    const Program *program; /* likewise */
    const Code *code;       /* the program, decoded with no traps or printing, to make trial runs with */
    Occurrence misuse;      /* what shadow_step() says of the instruction, if the event follows kinds */
    int unwritten_cell;     /* that the instruction reads, or NO_CELL; only `catch uninit` works it out */
} EventContext;

/* When `test` reports an event. */
typedef enum {
    REPORT_NEVER,
    REPORT_ALWAYS,      /* with a warning at each line where it happened */
    REPORT_IF_USUAL,    /* the same, but only if it happened in most executions of the instruction */
    REPORT_BY_OWN_RULE, /* see testing/observation.c and testing/verdict.c */
} Reporting;

typedef struct {
    const char *name, *help;
    EventTime time;
    /* Whether it can happen at that instruction, which then gets a trap: the interpreter returns just before
     * it. Only events at instructions have this. */
    bool (*can_happen_at)(const Instruction *instruction, int pc);
    /* Whether it happens now; null means always. The occurrence has been filled in for the present
     * instruction, and this may add to it. */
    bool (*happens)(const EventContext *context, Occurrence *occurrence);
    /* Says what is wrong, with no capital or full stop. It may be null unless `test` reports the event. */
    void (*describe)(Text *out, const Program *program, Occurrence occurrence);
    Reporting reporting;
    bool
        follows_kinds; /* it needs `misuse`, so what each value stands for must be followed through the run */
    bool is_static_too; /* `check` can find it without playing */
} Event;

extern const Event events[EVENT_COUNT];

/* With no misuse and no unwritten cell. */
EventContext event_context(const Game *game, int ghost, const Code *code);
/* Calls the event's `happens`. */
bool event_happens(EventId event, const EventContext *context, Occurrence *occurrence);
