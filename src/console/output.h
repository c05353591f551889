/* All that a console prints, and how a command fails. */
#pragma once

#include "console/console.h"

__attribute__((format(printf, 3, 4))) void console_print(Console *console, Tone tone, const char *format,
                                                         ...);

#define say(console, ...) console_print((console), TONE_RESULT, __VA_ARGS__)
#define notify(console, ...) console_print((console), TONE_NOTICE, __VA_ARGS__)
/* Sets the console's error and gives false, for `return reject(console, ...)`. */
#define reject(console, ...) fail_with(&(console)->error, __VA_ARGS__)

/* Prints a text as a result, frees it, and returns true. */
bool say_text(Console *console, Text *text);

/* A row that stands for a moment which its text does not give. */
typedef struct {
    size_t offset; /* of the row's start in the text */
    Moment moment;
} RowLink;

typedef struct {
    Text text;
    LIST(RowLink) links; /* in order */
} LinkedText;

/* The row that is added next will lead to that moment. */
void link_next_row(LinkedText *out, Moment moment);
/* Like say_text(). While a linked row is printed, the console's `row_moment` is set. */
bool say_linked(Console *console, LinkedText *text);

/* Shows the diagnostics, and frees them. */
void show_diagnostics(Console *console, Diagnostics *diagnostics);
/* Shows the error of the latest command, if any, and clears it. */
void console_show_error(Console *console);
