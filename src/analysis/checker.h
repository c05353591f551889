/* Private to the checks on ghosts: their shared state, and how they report. */
#pragma once

#include "analysis/check.h"

typedef struct {
    const Flow *flow;
    const Program *program;
    Diagnostics *diagnostics;
    Set written;   /* every cell that some instruction may write */
    Set explained; /* instructions whose oddity another warning has accounted for */
    Text phrases[4];
    size_t next_phrase;
} Checker;

__attribute__((format(printf, 4, 5))) void warn(Checker *checker, CheckId check, Place place,
                                                const char *format, ...);
Place operand_place(const Checker *checker, int address, int operand);

/* Parts of a message. Each lasts until four more have been made. */
Text *phrase(Checker *checker);
const char *cell_phrase(Checker *checker, int cell);
const char *address_phrase(Checker *checker, int address);

/* Stores that tidy code makes on purpose: a first value, the last step of a pointer, a return address. */
bool is_tidiness(const Checker *checker, int pc, int cell, bool ever_read);

void check_calls(Checker *checker);
void check_data(Checker *checker);
void check_control(Checker *checker);
void check_interrupts(Checker *checker);
