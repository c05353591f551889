/* Puts the debugger's answers into the phrases that the prompt and the screen share. */
#pragma once

#include <ctype.h>

#include "debug/pins.h"

typedef enum { TENSE_PAST, TENSE_FUTURE } Tense;

extern const char *const tracing_names[TRACING_COUNT];

/* Such as `0 -> 1`, `2 = 0? not taken` or `square 5,1: pill`. */
void explain_step(Text *out, const Program *program, const Step *step);
/* Such as `divided by zero at a.g:7`. */
void explain_end(Text *out, const Recording *recording);

/* These add a line each. The first is such as `asked for left on line 182; that is a U-turn; kept going
 * right`. */
void explain_turn(Text *out, const Recording *recording, Tense tense);
void explain_rule(Text *out, const Recording *recording);
/* `label at file:line` */
void format_place(Text *out, const Program *program, int address, Span span);
void format_value_as(Text *out, int64_t value, char format);
/* `{0, 1, 255}` */
void format_cells(Text *out, const uint8_t *cells, int count, char format);
void format_shown(Text *out, const ShownValue *value, char format);
/* `97 <lwalling1>`; format_code() adds the instruction too. */
void format_code(Text *out, const Program *program, int64_t address);
void format_code_address(Text *out, const Program *program, int address);
/* ` (the sides are 3 and 7)`, if the assertion is a comparison. */
void format_sides(Text *out, Assertion assertion);
/* `Breakpoint`, `Read watchpoint` */
const char *stop_title(const Stop *stop);
/* `Breakpoint 1`, `Catchpoint 2 (int 3)` */
void format_title(Text *out, const Stop *stop);
/* The two sides of `1: /x %name = 0x3`. */
void format_display_name(Text *out, const Display *display);
void format_display_value(Text *out, const Display *display, DisplayValue value);
/* `5,3`, or why it has no square. */
void format_pin_place(Text *out, const Session *session, const Pin *pin);
/* A sentence on this tick's collision, in which that ghost took part. */
void format_collision(Text *out, const Game *game, int ghost);

/* What stands for a pin on the maze. */
static inline char pin_letter(const Pin *pin) {
    return (char)toupper((unsigned char)*pin->name);
}
