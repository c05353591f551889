/* The names of the checks, and the one way to report one in a ghost. */
#pragma once

#include "analysis/events.h"
#include "asm/program.h"

/* A check is an EventId whose row makes it one, or one of these, at which no catchpoint can stop. */
typedef int CheckId;

enum {
    CHECK_SKIPPED_CALL = EVENT_COUNT,
    CHECK_UNUSED_RESULT,
    CHECK_DEAD_STORE,
    CHECK_NEVER_WRITTEN,
    CHECK_SHARED_CELL,
    CHECK_MISUSED_TABLE,
    CHECK_UNREACHABLE,
    CHECK_PAST_END,
    CHECK_SELF_JUMP,
    CHECK_ZERO_DIVISOR,
    CHECK_NEVER_TRUE,
    CHECK_ENDLESS_LOOP,
    CHECK_HIDDEN_NAME,
    CHECK_CONDITIONAL_SET,
    CHECK_SPLIT_OPERAND,
    CHECK_NUMBERING,
    CHECK_UNUSED_LABEL,
    CHECK_UNUSED_NAME,
    CHECK_OBSERVED_JUMP,
    CHECK_UNRESOLVED_JUMP,
    CHECK_MAZE_FORMAT,
    CHECK_MAZE_BORDER,
    CHECK_MAZE_OPEN_AREA,
    CHECK_MAZE_UNREACHABLE,
    CHECK_MAZE_MISSING,
    /* The order matters: from here on, only games can find them. */
    CHECK_POINTER_CLASH,
    CHECK_ONE_SIDED,
    CHECK_IGNORES_FRIGHT,
    CHECK_FLEES_WHEN_INVISIBLE,
    CHECK_FAR_AWAY,
    CHECK_HIGH_INDEX,
    CHECK_HOME_FOR_POSITION,
    CHECK_ABSOLUTE_POSITION,
    CHECK_WALLS_IN_FRIGHT,
    CHECK_ASKS_FOR_REVERSE,
    CHECK_FAILED_SCRIPT,
    CHECK_COUNT,
    FIRST_GAME_CHECK = CHECK_POINTER_CLASH
};

const char *check_name(CheckId check);
/* Whether `check` can find it without playing. */
bool is_static_check(CheckId check);

/* The findings in one program, which are the diagnostics from `first` on. */
typedef struct {
    const Program *program;
    Diagnostics *diagnostics;
    size_t first;
} Findings;

/* Returns the index of the new diagnostic, or SIZE_MAX if a comment silences it, or another use of the same
 * line has already been reported. */
__attribute__((format(printf, 5, 0))) size_t findings_add(Findings findings, Severity severity, CheckId check,
                                                          Span span, const char *format, va_list arguments);
/* Whether the line has the comment `; nocheck NAME` for that check. */
bool line_silences(const char *line, CheckId check);
/* The same, of the span's line or any that has led to it. */
bool is_silenced(const Program *program, CheckId check, Span span);
/* Takes out the notes that are usually harmless, and returns how many there were. */
size_t fold_notes(Diagnostics *diagnostics);
