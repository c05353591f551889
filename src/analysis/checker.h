/* Private to the checks on ghosts: their shared state, and how they report. */
#pragma once

#include "analysis/check.h"

typedef struct {
    const Flow *flow;
    const Program *program;
    Findings findings;
    Set written;   /* every cell that some instruction may write */
    Set explained; /* instructions that another warning has already accounted for */
    Text phrases[4];
    size_t next_phrase;
} Checker;

__attribute__((format(printf, 5, 6))) void warn_or_note(Checker *checker, Severity severity, CheckId check,
                                                        Span span, const char *format, ...);
#define WARN(checker, ...) warn_or_note((checker), SEVERITY_WARNING, __VA_ARGS__)
/* For what is usually harmless. */
#define NOTE(checker, ...) warn_or_note((checker), SEVERITY_NOTE, __VA_ARGS__)

Span operand_span(const Checker *checker, int address, int operand);

/* Whether something holds of each copy that macros and repts have made of an instruction's line. A line that
 * is useless in only some copies is still needed. */
bool holds_in_every_use(const Checker *checker, int pc, bool (*holds)(const Checker *, int pc));

/* Parts of a message. Each lasts until four more have been made. */
Text *phrase(Checker *checker);
const char *cell_phrase(Checker *checker, int cell);
const char *address_phrase(Checker *checker, int address);

/* Whether memory is ever reached through that register. */
bool is_pointer(const Program *program, int cell);

void check_calls(Checker *checker);
void check_data(Checker *checker);
void check_control(Checker *checker);
void check_interrupts(Checker *checker);
void check_tables(Checker *checker);
void check_names(Checker *checker);

/* The numbered targets from `from` on are each wrong by `-change`. A change of 0 means that none was found.
 */
typedef struct {
    int from, change;
    int pc;          /* the first jump that it changes */
    size_t warnings; /* that are left */
} Renumbering;

typedef size_t CountWarnings(const Flow *original, const Program *renumbered);

Renumbering find_renumbering(const Flow *flow, size_t warnings, CountWarnings *count);
