/* The line editor that the screen and the plain prompt share: readline, with history and completion.
 * readline has one global state, so this module does too. */
#pragma once

#include "base/interrupt.h"
#include "console/interpreter.h"

/* `on_line` gets each line, which it must free, or null at the end of input. */
void editor_open(Console *console, void (*on_line)(char *line));
void editor_close(void);
/* Whether the user has neither quit, nor asked for the other front end. */
bool editor_is_active(const Console *console);
/* Whether readline shows a prompt of its own, for a search or a numeric argument. */
bool editor_replaces_prompt(void);
/* Lets readline take a byte from `rl_getc_function`. It may ask for more, to finish a command. */
void editor_read(void);
/* The next byte of a sequence that cancels the command that readline is in the middle of reading. */
int editor_cancelling_byte(void);
/* Runs what the user entered, and adds it to the history. `echo` sees each line first, and may be null. */
void editor_run(Console *console, char *text, void (*echo)(const char *line));
/* Throws away a half-typed line or search, as Ctrl-C should. */
void editor_abandon_line(void);
/* Returns $variable/ghostdbg/name, or else $HOME/folder/ghostdbg/name, as XDG specifies. The caller frees the
 * result, which is null if neither variable is set. */
char *user_file(const char *variable, const char *folder, const char *name);

/* A front end calls this once it is attached, before the first prompt. */
typedef void Startup(Console *console, const void *context);
/* Runs the plain prompt until the user quits or wants the screen. The caller closes the history. */
void plain_prompt(Console *console, Startup *startup, const void *context);
/* Writes results to standard output and the rest to standard error. */
FrontEnd plain_front_end(void);
