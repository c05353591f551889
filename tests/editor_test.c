/* Types at both front ends, with readline under them and no terminal. This program defines wait_for_input()
 * and the functions of terminal.h itself, so the linker leaves the library's out. readline cannot be started
 * afresh, so each session has a process of its own. SEED and ROUNDS choose the random sessions. */
#include "tests/support/support.h"

#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <readline/readline.h>

#include "prompt/input.h"
#include "tui/terminal.h"
#include "tui/tui.h"

enum { KEYS_IN_SESSION = 80, USUAL_ROUNDS = 125, SECONDS_TO_HANG = 60 };

#define UP "\033[A"
#define DOWN "\033[B"
#define ESCAPE "\033"
#define CTRL_C "\003"
#define PASTED(text) (PASTE_START text PASTE_END)
#define HISTORY "print 11\r", "echo a\r", "print 12\r", "print 2\r"
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define IN_EVERY_KEYMAP(bindings) \
    "set keymap emacs\n" bindings "set keymap vi-insert\n" bindings "set keymap vi-command\n" bindings
#define ON_ARROWS(up, down) IN_EVERY_KEYMAP("\"\\e[A\": " up "\n\"\\e[B\": " down "\n")
#define PREFIX_SEARCH ON_ARROWS("history-search-backward", "history-search-forward")
#define SUBSTRING_SEARCH ON_ARROWS("history-substring-search-backward", "history-substring-search-forward")

static const char *const inputrcs[] = {
    "",
    "$include /etc/inputrc\n",
    PREFIX_SEARCH,
    SUBSTRING_SEARCH,
    ON_ARROWS("non-incremental-reverse-search-history", "non-incremental-forward-search-history")
        IN_EVERY_KEYMAP("\"\\C-p\": non-incremental-reverse-search-history-again\n"
                        "\"\\C-n\": non-incremental-forward-search-history-again\n"),
    "set revert-all-at-newline on\n",
    "$include /etc/inputrc\nset revert-all-at-newline on\nset history-preserve-point on\n" PREFIX_SEARCH,
    "set isearch-terminators \"\\r\"\nset show-all-if-ambiguous on\nset show-mode-in-prompt on\n"
    "set history-size 3\nTAB: menu-complete\n" PREFIX_SEARCH IN_EVERY_KEYMAP(
        "\"\\C-x\\C-r\": re-read-init-file\n"),
};

/* Those that browse and edit the history come several times. Neither q nor Ctrl-D is here to cut a session
 * short. */
static const char *const random_keys[] = {
    UP,       UP,        UP,      UP,         UP,
    UP,       UP,        UP,      DOWN,       DOWN,
    DOWN,     DOWN,      "\r",    "\r",       "\r",
    "\r",     ESCAPE,    ESCAPE,  ESCAPE,     CTRL_C,
    CTRL_C,   "\025",    "\025",  "\022",     "\022",
    "\177",   "\177",    "\037",  "\030\022", "\030",
    "\001",   "\005",    "\007",  "\013",     "\016",
    "\017",   "\020",    "\023",  "\024",     "\026",
    "\027",   "\031",    "\t",    "\033[C",   "\033[D",
    "\033[H", "\033[3~", "\033p", "\033n",    "\033r",
    "\033<",  "\033>",   "\033.", "\0332",    "\033-",
    "\033d",  "\033y",   "p",     "p",        "print 1",
    "a",      "A",       "c",     "d",        "f",
    "G",      "i",       "j",     "k",        "n",
    "N",      "r",       "R",     "u",        "U",
    "w",      "x",       "2",     "/",        "?",
    ".",      ":",       " ",     "é",        PASTED("print 1\rp"),
};

typedef struct {
    bool on_screen, vi_mode;
    const char *inputrc;
    const char *const *keys;
} Typist;

static struct {
    const char *const *keys;
    const char *rest; /* of a key that is several bytes */
    char *pasted;
    int keyboard; /* the other end of standard input */
} typing = {.rest = ""};

static char folder[] = "/tmp/ghostdbg-test-XXXXXX";
static Console *console;
static const char *expected_line;

/* The session ends with its keys, since a front end may be in any state by then. */
static const char *next_key(void) {
    if (!*typing.keys)
        _exit(expected_line && strcmp(rl_line_buffer, expected_line) != 0);
    const char *const key = *typing.keys++;
    if (strcmp(key, CTRL_C) == 0)
        interrupted = 1;
    return key;
}

bool wait_for_input(int milliseconds) {
    (void)milliseconds;
    if (interrupted || poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0)
        return !interrupted;
    const char *const key = next_key();
    return !interrupted && write(typing.keyboard, key, strlen(key)) > 0;
}

Press terminal_read(int milliseconds) {
    static const struct {
        const char *bytes;
        int key;
    } named[] = {{UP, PRESS_UP}, {DOWN, PRESS_DOWN}, {ESCAPE, PRESS_ESCAPE}};
    (void)milliseconds;
    if (!*typing.rest && !interrupted) {
        const char *const key = next_key();
        for (size_t i = 0; i < COUNT(named); i++)
            if (strcmp(key, named[i].bytes) == 0)
                return (Press){.key = named[i].key};
        if (strncmp(key, PASTE_START, strlen(PASTE_START)) == 0) {
            free(typing.pasted);
            typing.pasted = xstrndup(key + strlen(PASTE_START), strlen(key) - strlen(PASTE_START PASTE_END));
            return (Press){.key = PRESS_PASTE};
        }
        typing.rest = interrupted ? "" : key;
    }
    return (Press){.key = interrupted ? PRESS_INTERRUPT : (unsigned char)*typing.rest++};
}

char *terminal_take_paste(void) {
    char *const pasted = typing.pasted;
    typing.pasted = NULL;
    return pasted;
}

/* The screen is not drawn while keys are waiting. */
bool terminal_has_input(void) {
    return true;
}

bool terminal_can_address_cursor(void) {
    return true;
}

bool terminal_open(void) {
    return true;
}

void terminal_close(void) {
}

void terminal_lend(bool lent) {
    (void)lent;
}

void terminal_force_repaint(void) {
}

/* On a screen of no size, any output would open the pager. */
static void start_quietly(Console *started, const void *context) {
    (void)context;
    started->front.write = NULL;
}

/* readline waits to see whether more follows an Esc, and here nothing is on its way. */
static void type_in_child(Typist typist) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    int ends[2];
    FILE *const inputrc = checked(fopen("inputrc", "w"));
    fprintf(inputrc, "set bell-style none\nset keyseq-timeout 0\nset editing-mode %s\n%s",
            typist.vi_mode ? "vi" : "emacs", typist.inputrc);
    if (fclose(inputrc) != 0 || pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0 ||
        !freopen("/dev/null", "w", stdout))
        _exit(2);
    for (size_t i = 0; i < COUNT(crashes); i++)
        signal(crashes[i], SIG_DFL); /* or cmocka would go on to its next test in this process */
    typing.keyboard = ends[1];
    typing.keys = typist.keys;
    rl_set_keyboard_input_timeout(0);
    alarm(SECONDS_TO_HANG);
    console->arrangement.wants_screen = typist.on_screen;
    if (typist.on_screen)
        tui_run(console, start_quietly, NULL);
    else
        plain_prompt(console, start_quietly, NULL);
    _exit(expected_line != NULL);
}

/* Returns whether the session survived and, unless `line` is null, left that at the prompt. */
static bool types(Typist typist, const char *line) {
    int status = 0;
    expected_line = line;
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        type_in_child(typist);
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool both_type(bool vi_mode, const char *inputrc, const char *const *keys, const char *line) {
    return types((Typist){false, vi_mode, inputrc, keys}, line) &&
           types((Typist){true, vi_mode, inputrc, keys}, line);
}

static void a_prefix_search_finds_only_lines_that_begin_so(void **state) {
    (void)state;
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, "print 1", UP), "print 12"));
    assert_true(both_type(true, PREFIX_SEARCH, KEYS(HISTORY, "print 1", UP, UP, UP), "print 11"));
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, "print 1", UP, UP, DOWN, "0"), "print 102"));
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, UP, UP, UP), "echo a"));
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, "rint", UP), "rint"));
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, "\030\022", "e", UP), "echo a"));
}

static void a_substring_search_finds_text_anywhere(void **state) {
    (void)state;
    assert_true(both_type(false, SUBSTRING_SEARCH, KEYS(HISTORY, "t 1", UP, UP), "print 11"));
}

static void any_letter_can_be_searched_for_in_vi_mode(void **state) {
    (void)state;
    assert_true(both_type(true, "", KEYS("on\r", "no\r", "oh\r", "ho\r", ESCAPE, "/", "on", "\n"), "on"));
}

static void the_history_keeps_what_was_entered(void **state) {
    (void)state;
    assert_true(both_type(false, "", KEYS(HISTORY, UP, "3", UP, "4", CTRL_C, UP), "print 2"));
    assert_true(both_type(false, "", KEYS(HISTORY, UP, "3", UP, "\r", UP, UP), "print 2"));
}

static void enter_ends_a_line_even_after_a_count(void **state) {
    (void)state;
    assert_true(both_type(false, "", KEYS("echo", "\0332", "\r", "x"), "x"));
}

static void no_undo_list_is_freed_twice(void **state) {
    (void)state;
    assert_true(both_type(false, PREFIX_SEARCH, KEYS(HISTORY, UP, "\025", UP, "\025", DOWN, "\r"), ""));
    assert_true(both_type(true, "",
                          KEYS("print 1\r", "print 2\r", UP, ESCAPE, "A", UP, "f", DOWN, CTRL_C, UP, UP,
                               ESCAPE, "\r", "\022", "a", UP, ESCAPE),
                          NULL));
    assert_true(both_type(true, "set revert-all-at-newline on\n",
                          KEYS(HISTORY, UP, "a", "\022", "\025", ESCAPE, "\r"), ""));
}

static void vi_survives_counts_and_failed_motions(void **state) {
    (void)state;
    assert_true(both_type(true, "", KEYS("a b c", ESCAPE, "0d2w"), "c"));
    assert_true(both_type(true, "", KEYS(HISTORY, ESCAPE, "dd", "\033y", UP, ".fc"), NULL));
}

static void a_paste_is_text_in_any_mode(void **state) {
    (void)state;
    assert_true(both_type(true, "", KEYS(ESCAPE, PASTED("dd 1")), "dd 1"));
    assert_true(both_type(false, "", KEYS("a", PASTED("b\rc")), "ab\nc"));
}

static bool survives_random_keys(Typist typist, Random random) {
    const char *keys[KEYS_IN_SESSION + 1] = {HISTORY};
    for (size_t i = 0; i < KEYS_IN_SESSION; i++) {
        /* On the screen, Esc leaves an emacs prompt for the single keys. */
        if (i > 0 && typist.on_screen && !typist.vi_mode && strcmp(keys[i - 1], ESCAPE) == 0)
            keys[i] = ":";
        else if (!keys[i])
            keys[i] = random_keys[random_below(&random, COUNT(random_keys))];
    }
    typist.keys = keys;
    return types(typist, NULL);
}

static int64_t setting(const char *name, int64_t usual) {
    const char *const value = getenv(name);
    int64_t number = 0;
    return value && parse_number(value, 0, INT32_MAX, &number) ? number : usual;
}

static void random_keys_crash_nothing(void **state) {
    (void)state;
    const int64_t first = setting("SEED", 1);
    int failures = 0;
    for (int64_t seed = first; seed < first + setting("ROUNDS", USUAL_ROUNDS); seed++)
        for (size_t i = 0; i < COUNT(inputrcs) * 4; i++) {
            const Typist typist = {i & 1, i & 2, inputrcs[i / 4]};
            if (survives_random_keys(typist, random_stream((uint64_t)seed, i)))
                continue;
            failures++;
            print_error("SEED=%d: inputrc %zu, %s, %s\n", (int)seed, i / 4, typist.vi_mode ? "vi" : "emacs",
                        typist.on_screen ? "screen" : "plain");
        }
    assert_int_equal(failures, 0);
}

/* With no home there is no history file. */
static int set_up(void **state) {
    (void)state;
    unsetenv("HOME");
    unsetenv("XDG_STATE_HOME");
    setenv("INPUTRC", "inputrc", 1);
    setenv("TERM", "xterm", 1);
    setenv("VISUAL", "false", 1);
    setenv("EDITOR", "false", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setlocale(LC_CTYPE, "");
    Match *const match = match_of(SMALL_MAZE, "still", (const char *[]){"hlt\n"}, 1);
    console = console_of(match, 1 << 20, plain_front_end());
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int tear_down(void **state) {
    (void)state;
    console_free(console);
    return unlink("inputrc") || rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefix_search_finds_only_lines_that_begin_so),
        cmocka_unit_test(a_substring_search_finds_text_anywhere),
        cmocka_unit_test(any_letter_can_be_searched_for_in_vi_mode),
        cmocka_unit_test(the_history_keeps_what_was_entered),
        cmocka_unit_test(enter_ends_a_line_even_after_a_count),
        cmocka_unit_test(no_undo_list_is_freed_twice),
        cmocka_unit_test(vi_survives_counts_and_failed_motions),
        cmocka_unit_test(a_paste_is_text_in_any_mode),
        cmocka_unit_test(random_keys_crash_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
