/* Errors, warnings and notes about users' files, collected for the caller to show.
 * All zeros is an empty list. It copies its strings, and diagnostics_free() releases them. */
#pragma once

#include "base/alloc.h"
#include "base/text.h"

enum { MAX_ERRORS_SHOWN = 50 };

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    const char *file;
    int line, column; /* from 1, in bytes; 0 if there is none */
    const char *text; /* the line to quote, or null */
} Place;

typedef struct {
    Severity severity;
    char *file;
    int line, column;
    char *message;
    char *excerpt;     /* the line with a caret under it, or null */
    const char *check; /* the static name of the check that found it, or null */
    int order;         /* the sort key: by default its line, or that of the error that a note belongs to */
    size_t tag;        /* free for the list's owner to use */
} Diagnostic;

typedef struct {
    LIST(Diagnostic) list;
    size_t errors, warnings; /* errors counts those past MAX_ERRORS_SHOWN too */
} Diagnostics;

__attribute__((format(printf, 5, 0))) void vreport(Diagnostics *diagnostics, Severity severity, Place place,
                                                   const char *check, const char *format, va_list arguments);
__attribute__((format(printf, 5, 6))) void report(Diagnostics *diagnostics, Severity severity, Place place,
                                                  const char *check, const char *format, ...);
#define report_error(diagnostics, ...) report_unchecked((diagnostics), SEVERITY_ERROR, __VA_ARGS__)
#define report_note(diagnostics, ...) report_unchecked((diagnostics), SEVERITY_NOTE, __VA_ARGS__)
/* Like report(), for a diagnostic that comes from no check. */
__attribute__((format(printf, 4, 5))) void report_unchecked(Diagnostics *diagnostics, Severity severity,
                                                            Place place, const char *format, ...);

/* Says why the character at `cursor` does not belong, for an error message. */
void describe_character(Text *text, const char *cursor);

/* Whether a diagnostic from index `first` on is at that place, and has `text` as its message or check. */
bool diagnostics_have(const Diagnostics *diagnostics, size_t first, Place place, const char *text);
const char *severity_name(Severity severity);
/* Sorts the diagnostics from index `first` on by their `order`. */
void diagnostics_sort(Diagnostics *diagnostics, size_t first);
void diagnostic_format(const Diagnostic *item, Text *out);
void diagnostics_format(const Diagnostics *diagnostics, Text *out);
void diagnostics_remove(Diagnostics *diagnostics, size_t index);
/* From index `later` on, removes each error or warning that repeats one from `first` up to `later`, and its
 * notes. */
void diagnostics_drop_repeats(Diagnostics *diagnostics, size_t first, size_t later);
void diagnostics_free(Diagnostics *diagnostics);
