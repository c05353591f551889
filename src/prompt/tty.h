/* Sees that the shell gets its terminal back as it was, whatever signal ends the program.
 * A front end holds the terminal while it has changed its modes. There is one, so the state is this module's.
 * All but tty_open() are safe in a signal handler. */
#pragma once

#include <stdbool.h>

/* Notes the terminal's usual modes, and catches the fatal signals. */
void tty_open(void);
/* `farewell` undoes what the holder asks of the terminal, and must last until the release. Until then Ctrl-Z
 * goes to `on_suspend`, unless it was ignored, and resizes are deferred. */
void tty_hold(const char *reset_sequence, void (*on_suspend)(int signal_number));
void tty_release(void);
/* If the terminal is held, writes the farewell and sets the usual modes. It leaves SIGTTOU deferred. */
void tty_restore(void);
/* Writes to the terminal at once, even if standard output goes elsewhere. */
void tty_write(const char *bytes);
/* A deferred signal comes only within wait_for_input(), so it cannot be slept through. */
void tty_block_signal(int signal_number, bool deferred);
