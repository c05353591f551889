/* The prompt for terminals that cannot show the screen, and the output of scripts. */

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <readline/readline.h>

#include "prompt/editor.h"
#include "prompt/input.h"
#include "prompt/tty.h"

static Console *prompted; /* readline's callback takes no context */
static volatile sig_atomic_t suspending, resized;

static void write_plainly(void *context, Tone tone, const char *text) {
    (void)context;
    if (!is_result(tone))
        fflush(stdout);
    fputs(text, is_result(tone) ? stdout : stderr);
    if (ferror(stdout)) /* the output is lost, so stop the command */
        interrupted = 1;
}

static void lend_terminal(void *context, bool lent) {
    (void)context;
    if (lent)
        fflush(stdout);
    else
        interrupted = 0;
}

FrontEnd plain_front_end(void) {
    return (FrontEnd){.write = write_plainly,
                      .lend_terminal = lend_terminal,
                      .progress_hooks = {.interrupted = &interrupted},
                      .has_standard_output = true};
}

static void on_line(char *line) {
    if (line)
        editor_run(prompted, line, NULL);
    else
        fputs("quit\n", stdout);
    prompted->exit.quitting |= !line;
    free(line);
    fflush(stdout);
    if (!editor_is_active(prompted))
        rl_callback_handler_remove();
}

static void on_signal(int signal_number) {
    if (signal_number == SIGTSTP)
        suspending = 1;
    else
        resized = 1;
}

static bool uses_bracketed_paste(void) {
    return strcmp(rl_variable_value("enable-bracketed-paste"), "on") == 0;
}

/* readline switches bracketed paste through standard output. If that is a pipe, it may close before paste is
 * switched off again, so this file then writes the switches to the terminal itself. */
static bool bypasses_readline_for_paste(void) {
    return uses_bracketed_paste() && !isatty(STDOUT_FILENO);
}

/* The terminal is held only while a line is edited, so a resize since the last line went unnoticed. */
static void take_terminal(int eight_bits) {
    tty_block_signal(SIGTSTP, true);
    tty_hold(uses_bracketed_paste() ? PASTE_MARKS_OFF "\r\n" : "\r\n", on_signal);
    if (bypasses_readline_for_paste()) {
        rl_variable_bind("enable-bracketed-paste", "off");
        rl_prep_terminal(eight_bits);
        rl_variable_bind("enable-bracketed-paste", "on");
        tty_write(PASTE_MARKS_ON);
    } else {
        rl_prep_terminal(eight_bits);
    }
    rl_reset_screen_size();
}

static void give_terminal_back(void) {
    if (bypasses_readline_for_paste())
        tty_write(PASTE_MARKS_OFF);
    rl_deprep_terminal();
    tty_release();
    tty_block_signal(SIGTSTP, false);
}

/* readline's own cleanup is not enough, since its output may be stuck in a pipe whose reader is suspended
 * too. */
static void suspend(void) {
    suspending = 0;
    tty_restore();
    give_terminal_back();
    tty_block_signal(SIGTTOU, false);
    raise(SIGTSTP);
    rl_reset_after_signal();
    rl_forced_update_display();
}

/* Handles resizes and Ctrl-Z, which readline does not while its caller waits. Returns false on Ctrl-C. */
static bool await_input(void) {
    while (!interrupted) {
        const bool ready = wait_for_input(-1);
        if (resized) {
            resized = 0;
            rl_resize_terminal();
        }
        if (suspending)
            suspend();
        else if (ready)
            return true;
    }
    return false;
}

static int next_byte(FILE *stream) {
    return await_input() ? rl_getc(stream) : editor_cancelling_byte();
}

/* After a count, as in vi's d2w, readline restores a prompt that it never saved, and 8.3 then crashes.
 * Setting the prompt again prevents that. */
static void redisplay_with_prompt(void) {
    if (rl_display_prompt == rl_prompt)
        rl_set_prompt(console_prompt(prompted));
    rl_redisplay();
}

void plain_prompt(Console *console, Startup *startup, const void *context) {
    prompted = console;
    startup(console, context);
    interrupted = 0;
    if (!editor_is_active(prompted))
        return;
    tty_open();
    struct sigaction curses_on_resize; /* restored below, since ncurses installs its handler only once */
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
              &curses_on_resize);
    rl_prep_term_function = take_terminal;
    rl_deprep_term_function = give_terminal_back;
    rl_getc_function = next_byte;
    editor_open(console, on_line);
    while (editor_is_active(prompted)) {
        /* readline turns some features off under a custom redisplay, so that is used only when needed. */
        rl_redisplay_function = editor_replaces_prompt() ? redisplay_with_prompt : rl_redisplay;
        if (await_input())
            editor_read();
        if (!interrupted)
            continue;
        interrupted = 0;
        console_cancel(console);
        editor_abandon_line();
    }
    editor_close();
    sigaction(SIGWINCH, &curses_on_resize, NULL);
}
