/* Runs readline with no access to the terminal, which ncurses owns. This file feeds it keys as the bytes that
 * a terminal would send, and draws its line. */
#include <stdio.h>
#include <string.h>

#include <readline/readline.h>

#include "prompt/editor.h"
#include "tui/commands.h"
#include "tui/prompt.h"

/* readline's hooks take no context. */
static struct {
    Screen *screen;
    char byte[2];
    const char *unread;
} prompt = {.unread = ""};

static const struct {
    int key;
    const char *sequence;
    rl_command_func_t *function; /* bound here, as readline ignores terminfo under a custom redisplay */
} sequences[] = {
    {PRESS_ESCAPE, "\033", NULL},
    {PRESS_UP, "\033[A", NULL},
    {PRESS_DOWN, "\033[B", NULL},
    {PRESS_RIGHT, "\033[C", NULL},
    {PRESS_LEFT, "\033[D", NULL},
    {PRESS_HOME, "\033[H", rl_beg_of_line},
    {PRESS_END, "\033[F", rl_end_of_line},
    {PRESS_DELETE, "\033[3~", rl_delete},
    {PRESS_WORD_LEFT, "\033[1;5D", rl_backward_word},
    {PRESS_WORD_RIGHT, "\033[1;5C", rl_forward_word},
};

static void queue_key(int key) {
    prompt.byte[0] = (char)(key < 256 ? key : 0);
    prompt.unread = prompt.byte;
    for (size_t i = 0; i < COUNT(sequences); i++)
        if (sequences[i].key == key)
            prompt.unread = sequences[i].sequence;
}

/* readline may ask for more than the queued key, to finish a command. This then waits for the next key. */
static int next_byte(FILE *stream) {
    (void)stream;
    while (!*prompt.unread) {
        const int key = terminal_read(-1).key;
        if (key == PRESS_HANGUP)
            return EOF;
        if (key == PRESS_INTERRUPT || key == PRESS_PASTE)
            return editor_cancelling_byte();
        queue_key(key);
    }
    return (unsigned char)*prompt.unread++;
}

static int has_byte(void) {
    return *prompt.unread != '\0';
}

static void redisplay_later(void) {
}

static void show_matches(char **matches, int count, int longest) {
    Screen *const screen = prompt.screen;
    const int columns = MAX(1, screen->whole.width / (longest + 2));
    Text text = {0};
    for (int i = 0; i < count; i++)
        if (i % columns == columns - 1 || i == count - 1)
            text_printf(&text, "%s\n", matches[i + 1]);
        else
            text_printf(&text, "%-*s", longest + 2, matches[i + 1]);
    screen_begin_command(screen, NULL);
    scrollback_add(&screen->scrollback, STYLE_PLAIN, text_string(&text));
    screen_end_command(screen, false);
    text_free(&text);
}

static void echo(const char *line) {
    screen_begin_command(prompt.screen, line);
}

static void on_line(char *line) {
    Screen *const screen = prompt.screen;
    const uint64_t revision = session_revision(screen->console->session).views;
    screen->console->exit.quitting |= !line;
    if (!line)
        return;
    screen_set_running(screen);
    editor_run(screen->console, line, echo);
    screen->mode = MODE_PROMPT;
    screen_end_command(screen, session_revision(screen->console->session).views != revision);
    free(line);
}

static int use_single_keys(int count, int key) {
    (void)count;
    (void)key;
    prompt.screen->mode = MODE_KEYS;
    return 0;
}

void prompt_open(Screen *screen) {
    prompt.screen = screen;
    rl_prep_term_function = NULL;
    rl_deprep_term_function = NULL;
    rl_getc_function = next_byte;
    rl_input_available_hook = has_byte;
    rl_redisplay_function = redisplay_later;
    rl_completion_display_matches_hook = show_matches;
    rl_outstream = checked(fopen("/dev/null", "we")); /* it still writes there now and then */
    editor_open(screen->console, on_line);
    rl_bind_keyseq("\\C-xs", use_single_keys);
    for (size_t i = 0; i < COUNT(sequences); i++)
        if (sequences[i].function)
            rl_bind_keyseq(sequences[i].sequence, sequences[i].function);
}

/* Prepares readline for the plain prompt. Under a custom redisplay it has treated the terminal as dumb. */
static void restore_readline(void) {
    rl_input_available_hook = NULL;
    rl_redisplay_function = rl_redisplay;
    rl_completion_display_matches_hook = NULL;
    rl_bind_keyseq("\\C-xs", NULL);
    rl_reset_terminal(NULL);
    rl_variable_bind("enable-bracketed-paste", "on");
    rl_variable_bind("horizontal-scroll-mode", "off");
    rl_re_read_init_file(0, 0);
}

void prompt_close(void) {
    editor_close();
    if (!prompt.screen->console->exit.quitting)
        restore_readline();
    fclose(rl_outstream);
    rl_outstream = stdout;
}

/* Puts back the `q` of a `quit` whose first letter closed the pager or left the single keys. That is safe
 * because no command begins with `ui`. */
static void restore_q(Screen *screen) {
    if (screen->consumed_q && strcmp(rl_line_buffer, "ui") == 0) {
        rl_point = 0;
        rl_insert_text("q");
        rl_point = rl_end;
    }
    screen->consumed_q &= strcmp(rl_line_buffer, "u") == 0;
}

void prompt_press(Screen *screen, int key) {
    const bool vi_mode = rl_editing_mode == 0;
    if (key == PRESS_ESCAPE && !vi_mode && !RL_ISSTATE(RL_STATE_ISEARCH)) {
        screen->mode = MODE_KEYS;
        return;
    }
    /* gdb's pager is closed with `q` and Enter, so that Enter must not repeat the last command. */
    const bool ends_pager = screen->consumed_q && rl_end == 0 && (key == '\r' || key == '\n');
    queue_key(ends_pager ? PRESS_NOTHING : key);
    while (*prompt.unread && !screen->console->exit.quitting)
        editor_read();
    restore_q(screen);
}

/* An incremental search accepts text only as keys. Any other command that awaits a key is cancelled. */
void prompt_paste(const char *text) {
    if (RL_ISSTATE(RL_STATE_ISEARCH)) {
        char *const line = xstrndup(text, strcspn(text, "\n"));
        for (prompt.unread = line; *prompt.unread && RL_ISSTATE(RL_STATE_ISEARCH);)
            editor_read();
        prompt.unread = "";
        free(line);
        return;
    }
    if (!RL_ISSTATE(RL_STATE_NSEARCH))
        rl_callback_sigcleanup();
    rl_insert_text(text);
    rl_last_func = rl_bracketed_paste_begin; /* so that a search or completion does not go on from before */
}

/* The lines of a paste share the row, with a mark of one column between them. */
static void draw_line(Pen *pen) {
    for (const char *rest = rl_line_buffer;; rest++) {
        const size_t length = strcspn(rest, "\n");
        pen_write(pen, STYLE_PLAIN, rest, length);
        rest += length;
        if (!*rest)
            return;
        pen_put(pen, STYLE_FAINT, glyph("↵", "$"));
    }
}

/* A long line scrolls sideways, to keep the cursor in view. */
void prompt_draw(Screen *screen, Rect row) {
    if (screen->mode != MODE_PROMPT) {
        Pen pen = pen_at(row, 0, 0);
        pen_put(&pen, STYLE_FAINT, screen->mode == MODE_KEYS ? "-- single keys --" : "");
        return;
    }
    const char *const label = editor_replaces_prompt() ? rl_display_prompt : console_prompt(screen->console);
    const int cursor = text_columns(label, strlen(label)) + text_columns(rl_line_buffer, (size_t)rl_point);
    Pen pen = pen_at(row, MIN(0, row.width - 1 - cursor), 0);
    screen->cursor_x = row.x + pen.x + cursor;
    screen->cursor_y = row.y;
    pen_put(&pen, STYLE_BOLD, label);
    draw_line(&pen);
}
