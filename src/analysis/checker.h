/* Private to the checks on ghosts: their shared state, and how they report. */
#pragma once

#include "analysis/check.h"

typedef struct {
    const Flow *flow;
    const Program *program;
    Findings findings;
    Set written;   /* every cell that some instruction may write */
    Set explained; /* instructions whose oddity another warning has accounted for */
    Text phrases[4];
    size_t next_phrase;
} Checker;

__attribute__((format(printf, 4, 5))) void warn(Checker *checker, CheckId check, Span span,
                                                const char *format, ...);
/* For what is usually harmless. */
__attribute__((format(printf, 4, 5))) void note(Checker *checker, CheckId check, Span span,
                                                const char *format, ...);
Span operand_span(const Checker *checker, int address, int operand);

/* Whether something holds of each copy that macros and repts have made of an instruction's line. A line that
 * is idle in only some of them is needed all the same. */
bool holds_in_every_use(const Checker *checker, int pc, bool (*holds)(const Checker *, int pc));

/* Parts of a message. Each lasts until four more have been made. */
Text *phrase(Checker *checker);
const char *cell_phrase(Checker *checker, int cell);
const char *address_phrase(Checker *checker, int address);

/* Whether memory is ever reached through that register. */
bool is_pointer(const Program *program, int cell);
/* Stores that tidy code makes on purpose: a first value, the last step of a pointer, a return address. */
bool is_tidiness(const Checker *checker, int pc, int cell, bool ever_read);

void check_calls(Checker *checker);
void check_data(Checker *checker);
void check_control(Checker *checker);
void check_interrupts(Checker *checker);
void check_tables(Checker *checker);
