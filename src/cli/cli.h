/* The subcommands, which each return an exit status, and the way that they print. */
#pragma once

#include <stdio.h>

#include "cli/options.h"
#include "console/console.h"

int debug_main(const Options *options);
int play_main(const Options *options);
int asm_main(const Options *options);
int lift_main(const Options *options);
int check_main(const Options *options);
int test_main(const Options *options);
int arena_main(const Options *options);
int tune_main(const Options *options);
int hunt_main(const Options *options);
int diff_main(const Options *options);
int maze_main(const Options *options);
int dap_main(const Options *options);

/* Opens the game that the options name. Returns null after reporting the errors. */
Console *open_console(const Options *options, FrontEnd front, Diagnostics *diagnostics);
/* Opens the one ghost that the options name. Returns null after printing the errors. */
Program *open_only_ghost(const Options *options);

/* Prints the text with its control characters made visible, and frees it. */
void emit(FILE *stream, Text *text);
/* Prints the diagnostics on standard error, and frees them. */
void emit_diagnostics(Diagnostics *diagnostics);
/* Prints a message on standard error, and returns EXIT_BAD_INPUT. */
__attribute__((format(printf, 1, 2))) int refuse(const char *format, ...);
/* The same for an error that is then freed. */
int refuse_with(Text *error);
