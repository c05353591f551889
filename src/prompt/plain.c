/* The prompt for terminals that cannot show the screen, and the output of scripts. */

#include <stdio.h>
#include <unistd.h>

#include <readline/readline.h>

#include "prompt/editor.h"
#include "prompt/input.h"

static Console *prompted; /* readline's callback takes no context */

static void write_plainly(void *context, Tone tone, const char *text) {
    (void)context;
    if (tone >= TONE_NOTICE)
        fflush(stdout);
    fputs(text, tone >= TONE_NOTICE ? stderr : stdout);
    if (ferror(stdout)) /* there is no point in going on */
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
    return (FrontEnd){
        .write = write_plainly, .lend_terminal = lend_terminal, .attention = {.interrupted = &interrupted}};
}

static void on_line(char *line) {
    if (line)
        editor_run(prompted, line, NULL);
    else
        fputs("quit\n", stdout);
    prompted->quitting |= !line;
    free(line);
    fflush(stdout);
    if (prompted->quitting)
        rl_callback_handler_remove();
}

void plain_prompt(Console *console, Startup *startup, const void *context) {
    prompted = console;
    startup(console, context);
    interrupted = 0;
    if (console->quitting)
        return;
    editor_open(console, on_line);
    while (!console->quitting) {
        if (!wait_for_input(-1) && !interrupted)
            rl_check_signals();
        else if (!interrupted)
            rl_callback_read_char();
        if (!interrupted)
            continue;
        interrupted = 0;
        console_cancel(console);
        fputs("Quit\n", stdout);
        editor_abandon_line();
    }
    editor_close();
}
