#include "prompt/editor.h"

#include <stdio.h>
#include <string.h>

#include <readline/readline.h>

#include "command/completion.h"
#include "prompt/bindings.h"
#include "prompt/input.h"
#include "prompt/line_history.h"

static struct {
    const Console *console;
    void (*on_line)(char *line);
    size_t cancelling_bytes;
    Lines matches;
    size_t next_match;
} editor;

char *user_file(const char *variable, const char *folder, const char *name) {
    const char *const base = getenv(variable);
    const char *const home = getenv("HOME");
    if (base && *base == '/')
        return xformat("%s/ghostdbg/%s", base, name);
    return home && *home ? xformat("%s/%s/ghostdbg/%s", home, folder, name) : NULL;
}

static char *next_match(const char *word, int state) {
    (void)word;
    (void)state;
    if (editor.next_match >= editor.matches.count)
        return NULL;
    return xstrdup(editor.matches.items[editor.next_match++]);
}

static char **complete(const char *word, int start, int end) {
    (void)end;
    editor.next_match = 0;
    rl_attempted_completion_over =
        console_complete(editor.console, rl_line_buffer, (size_t)start, word, &editor.matches);
    char **const matches = rl_completion_matches(word, next_match);
    lines_clear(&editor.matches);
    return matches;
}

static char *choose_word_breaks(void) {
    static char breaks[32]; /* readline wants them writable */
    snprintf(breaks, sizeof breaks, "%s", console_word_breaks(editor.console, rl_line_buffer));
    return breaks;
}

static void accept_line(char *line) {
    line_history_revert();
    editor.on_line(line);
}

/* gdb's Ctrl-X a. */
static int switch_front_end(int count, int key) {
    (void)key;
    rl_replace_line(editor.console->front.has_screen ? "tui disable" : "tui enable", 1);
    rl_point = rl_end;
    return rl_newline(count, '\n');
}

void editor_open(Console *console, void (*on_line)(char *line)) {
    editor.console = console;
    editor.on_line = on_line;
    rl_readline_name = "ghostdbg";
    rl_catch_signals = 0;
    rl_catch_sigwinch = 0;
    rl_change_environment = 0;
    rl_attempted_completion_function = complete;
    rl_completion_word_break_hook = choose_word_breaks;
    /* A quick Esc and Enter would switch to vi mode. */
    rl_unbind_function_in_map(rl_vi_editing_mode, emacs_meta_keymap);
    line_history_open(user_file("XDG_STATE_HOME", ".local/state", "history"));
    rl_callback_handler_install(console_prompt(console), accept_line);
    rl_bind_keyseq_if_unbound_in_map("\\C-xa", switch_front_end, emacs_standard_keymap);
    rl_bind_keyseq_if_unbound_in_map("\\C-x\\C-a", switch_front_end, emacs_standard_keymap);
    bindings_make_safe();
    /* readline does not bind this in vi's command mode, and would run pasted text as commands. */
    rl_bind_keyseq_if_unbound_in_map(PASTE_START, rl_bracketed_paste_begin, vi_movement_keymap);
}

void editor_close(void) {
    rl_callback_handler_remove();
}

bool editor_is_active(const Console *console) {
    return !console->exit.quitting && console->arrangement.wants_screen == console->front.has_screen;
}

bool editor_replaces_prompt(void) {
    return RL_ISSTATE(RL_STATE_NUMERICARG | RL_STATE_ISEARCH | RL_STATE_NSEARCH);
}

static void begin_line(void) {
    if (editor_is_active(editor.console))
        rl_callback_handler_install(console_prompt(editor.console), accept_line);
}

/* After a numeric argument, readline accepts Enter but holds the line back until the next key. If that key
 * began a search, the search would use history entries that are then freed. So deliver the line now. */
static void accept_held_line(void) {
    char *const line = xstrdup(rl_line_buffer);
    rl_callback_sigcleanup();
    rl_free_undo_list();
    rl_callback_handler_remove();
    accept_line(line);
    begin_line();
}

/* Repeating a vi command whose motion failed can leave rl_end wrong, and vi's `f` then loops for ever. */
static void fix_line_length(void) {
    rl_end = (int)strlen(rl_line_buffer);
    rl_point = MIN(rl_point, rl_end);
}

void editor_read(void) {
    editor.cancelling_bytes = 0;
    bindings_before_key();
    rl_callback_read_char();
    fix_line_length();
    if (rl_done && editor_is_active(editor.console))
        accept_held_line();
}

/* Ctrl-G cancels anything but a paste, which needs its end mark. The two alternate until readline stops
 * asking. */
int editor_cancelling_byte(void) {
    static const char bytes[] = "\a" PASTE_END;
    return bytes[editor.cancelling_bytes++ % strlen(bytes)];
}

void editor_abandon_line(void) {
    rl_callback_sigcleanup();
    rl_point = rl_end;
    rl_free_line_state(); /* it also draws the line, and so moves the cursor to its end */
    fputs("Quit\n", rl_outstream);
    line_history_revert();
    rl_callback_handler_remove();
    begin_line();
}

/* A paste can hold several lines. They run in turn, and a blank one among them repeats nothing. */
void editor_run(Console *console, char *text, void (*echo)(const char *line)) {
    const bool pasted = strpbrk(text, "\r\n");
    while (text && !console->exit.quitting && !interrupted) {
        const char *const line = strsep(&text, "\r\n");
        if (pasted && !*skip_spaces(line))
            continue;
        if (echo)
            echo(line);
        line_history_add(line);
        console_enter(console, line);
    }
    interrupted = 0;
    rl_set_prompt(console_prompt(console));
}
