#include "tui/terminal.h"

#include <curses.h>
#include <signal.h>
#include <string.h>

#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "prompt/input.h"
#include "tui/canvas.h"

/* Last, because it defines words such as `lines` and `columns` as macros. */
#include <term.h>

enum { ESCAPE = 27, ESCAPE_DELAY = 30, EMPTY_READS_AT_HANGUP = 100 };

static SCREEN *screen;
static struct termios usual_modes;
static char farewell[256];

/* endwin() is not safe in a handler, so this writes bytes that were prepared for it. */
static void on_fatal_signal(int signal_number) {
    if (write(STDOUT_FILENO, farewell, strlen(farewell)) > 0)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual_modes);
    raise(signal_number);
}

static void prepare_farewell(void) {
    const char *const parts[] = {key_mouse ? "\033[?1006l\033[?1000l" : NULL,
                                 exit_attribute_mode,
                                 cursor_normal,
                                 keypad_local,
                                 exit_ca_mode,
                                 "\r\n"};
    Text text = {0};
    for (size_t i = 0; i < COUNT(parts); i++)
        text_append(&text, parts[i] ? parts[i] : "",
                    parts[i] ? strcspn(parts[i], "$") : 0); /* $ begins padding */
    snprintf(farewell, sizeof farewell, "%s", text_string(&text));
    text_free(&text);
    static const int fatal[] = {SIGHUP,  SIGTERM, SIGQUIT, SIGSEGV, SIGBUS,  SIGFPE, SIGILL,
                                SIGABRT, SIGPIPE, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < COUNT(fatal); i++)
        sigaction(fatal[i], &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND},
                  NULL);
}

/* A resize is let through only while waiting for a key, so that none is slept through. */
static void hold_resizes(bool held) {
    sigset_t resize;
    sigemptyset(&resize);
    sigaddset(&resize, SIGWINCH);
    sigprocmask(held ? SIG_BLOCK : SIG_UNBLOCK, &resize, NULL);
}

static bool can_address_cursor(void) {
    int problem = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &problem) != OK)
        return false;
    const bool capable = cursor_address;
    del_curterm(cur_term);
    return capable;
}

bool terminal_open(void) {
    if (!can_address_cursor() || tcgetattr(STDIN_FILENO, &usual_modes) != 0)
        return false;
    use_tioctl(TRUE); /* or stale LINES and COLUMNS would fix the size for good */
    screen = newterm(NULL, stdout, stdin);
    if (!screen)
        return false;
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    define_key("\033[1;5D", KEY_SLEFT);
    define_key("\033[1;5C", KEY_SRIGHT);
    canvas_init();
    prepare_farewell();
    hold_resizes(true);
    atexit(terminal_close);
    return true;
}

void terminal_close(void) {
    if (!screen)
        return;
    endwin();
    delscreen(screen);
    screen = NULL;
    farewell[0] = '\0';
}

void terminal_lend(bool lent) {
    if (lent)
        endwin();
    else
        refresh();
    hold_resizes(!lent);
}

void terminal_distrust(void) {
    clearok(curscr, TRUE);
}

bool terminal_has_input(void) {
    const int code = getch();
    return code != ERR && (ungetch(code), true);
}

static Press read_mouse(void) {
    MEVENT event;
    if (getmouse(&event) != OK)
        return (Press){.key = PRESS_NOTHING};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return (Press){event.bstate & BUTTON4_PRESSED ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN, event.x, event.y};
    return (Press){event.bstate & BUTTON1_PRESSED ? PRESS_CLICK : PRESS_NOTHING, event.x, event.y};
}

static Press translate(int code) {
    static const int keys[][2] = {
        {KEY_UP, PRESS_UP},           {KEY_RIGHT, PRESS_RIGHT},
        {KEY_DOWN, PRESS_DOWN},       {KEY_LEFT, PRESS_LEFT},
        {KEY_HOME, PRESS_HOME},       {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},       {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN}, {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_SLEFT, PRESS_WORD_LEFT}, {KEY_SRIGHT, PRESS_WORD_RIGHT},
        {KEY_BACKSPACE, '\x7f'},      {KEY_ENTER, '\r'},
        {KEY_RESIZE, PRESS_RESIZE},
    };
    if (code == KEY_MOUSE)
        return read_mouse();
    if (code == ESCAPE && !terminal_has_input())
        return (Press){.key = PRESS_ESCAPE};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] == code)
            return (Press){.key = keys[i][1]};
    return (Press){.key = code < 256 ? code : PRESS_NOTHING};
}

/* At the end of input the terminal is always ready, and never has a key. */
Press terminal_read(int milliseconds) {
    for (int empty_reads = 0; empty_reads < EMPTY_READS_AT_HANGUP; empty_reads++) {
        if (interrupted)
            return (Press){.key = PRESS_INTERRUPT};
        const int code = getch();
        if (code != ERR)
            return translate(code);
        if (!wait_for_input(milliseconds) && !interrupted)
            return (Press){.key = PRESS_NOTHING};
    }
    return (Press){.key = PRESS_HANGUP};
}
