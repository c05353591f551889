#include "prompt/editor.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

enum { HISTORY_LINES = 1000 };

static struct {
    const Console *console;
    void (*on_line)(char *line);
    char *history_path;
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
    return editor.next_match < editor.matches.count ? xstrdup(editor.matches.items[editor.next_match++])
                                                    : NULL;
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

/* A file's name holds slashes, and a command's name hyphens, where an expression would have operators. */
static char *choose_word_breaks(void) {
    static char in_commands[] = " \t";
    static char in_expressions[] = " \t\"',()[]+-*/=<>!&|^~?:";
    const char *const line = skip_spaces(rl_line_buffer);
    const bool files =
        !console_complete(editor.console, rl_line_buffer, (size_t)rl_point, "\n", &editor.matches);
    return files || !strchr(line, ' ') || *line == 'h' || strncmp(line, "go", 2) == 0 ? in_commands
                                                                                      : in_expressions;
}

/* The history is the user's own, so only they may read it. Failing to keep it is no reason to stop. */
static void create_history_file(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
}

/* readline 8.2 crashes if Ctrl-X begins an unbound sequence inside a search, and its non-incremental searches
 * can free an undo list twice. So Ctrl-X ends a search, and every search is incremental. */
static void avoid_crashes(void) {
    rl_variable_bind("isearch-terminators", "\"\\e\\C-j\\C-x\"");
    rl_unbind_function_in_map(rl_vi_editing_mode, emacs_meta_keymap); /* a quick Esc and Enter would do it */
    rl_bind_key_in_map('p', rl_reverse_search_history, emacs_meta_keymap);
    rl_bind_key_in_map('n', rl_forward_search_history, emacs_meta_keymap);
    for (const char *key = "/n?N"; *key; key++)
        rl_bind_key_in_map(*key, strchr("/n", *key) ? rl_reverse_search_history : rl_forward_search_history,
                           vi_movement_keymap);
}

void editor_open(Console *console, void (*on_line)(char *line)) {
    editor.console = console;
    editor.on_line = on_line;
    editor.history_path = user_file("XDG_STATE_HOME", ".local/state", "history");
    rl_readline_name = "ghostdbg";
    rl_catch_signals = 0;
    avoid_crashes();
    rl_attempted_completion_function = complete;
    rl_completion_word_break_hook = choose_word_breaks;
    stifle_history(HISTORY_LINES);
    if (editor.history_path) {
        create_history_file(editor.history_path);
        read_history(editor.history_path);
    }
    rl_callback_handler_install(console_prompt(console), on_line);
}

void editor_close(void) {
    rl_callback_handler_remove();
    if (editor.history_path)
        history_truncate_file(editor.history_path, HISTORY_LINES);
    free(editor.history_path);
}

/* Appending each line lets several sessions share the file. */
static void remember(const char *line) {
    const HIST_ENTRY *const last = history_get(history_base + history_length - 1);
    if (!*skip_spaces(line) || (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    if (editor.history_path)
        append_history(1, editor.history_path);
}

/* The line that readline put aside to browse the history can share its undo list with the present one, so
 * it is taken back before that list is freed. */
void editor_abandon_line(void) {
    rl_callback_sigcleanup();
    rl_maybe_unsave_line();
    rl_free_line_state();
    rl_callback_handler_remove();
    rl_callback_handler_install(console_prompt(editor.console), editor.on_line);
}

/* A paste can hold several lines. They run in turn, and a blank one among them repeats nothing. */
void editor_run(Console *console, char *text, void (*echo)(const char *line)) {
    const bool pasted = strpbrk(text, "\r\n");
    for (char *line = NULL; !console->quitting && !interrupted && (line = strsep(&text, "\r\n"));) {
        if (pasted && !*skip_spaces(line))
            continue;
        if (echo)
            echo(line);
        remember(line);
        console_enter(console, line);
    }
    interrupted = 0;
    rl_set_prompt(console_prompt(console));
}
