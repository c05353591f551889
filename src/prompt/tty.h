/* Restores the terminal for the shell, whatever signal ends or suspends the program.
 *
 * A front end "holds" the terminal only while it has changed the terminal's modes. In that time, such a
 * signal first puts the modes back. There is one terminal, so the state is static. All functions but
 * tty_open() are safe in a signal handler. */
#pragma once

#include <stdbool.h>

/* Saves the terminal's modes, and catches the fatal signals. */
void tty_open(void);
/* `reset_sequence` is the bytes that undo the holder's escape sequences, and must stay valid until
 * tty_release(). Until then, SIGTSTP goes to `on_suspend` unless it was ignored, and SIGWINCH is blocked. */
void tty_hold(const char *reset_sequence, void (*on_suspend)(int signal_number));
void tty_release(void);
/* If the terminal is held, writes the reset sequence and restores the modes. It leaves SIGTTOU blocked. */
void tty_restore(void);
/* Writes to the terminal at once, even if standard output goes elsewhere. */
void tty_write(const char *bytes);
/* A blocked signal is delivered only inside wait_for_input(), so it always ends that wait. */
void tty_block_signal(int signal_number, bool blocked);
