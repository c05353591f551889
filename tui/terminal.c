#include "tui/terminal.h"

#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "prompt/input.h"
#include "prompt/tty.h"
#include "tui/canvas.h"

/* Last, because it defines words such as `lines` and `columns` as macros. */
#include <term.h>

enum { ESCAPE = 27, ESCAPE_DELAY = 30, EMPTY_READS_AT_HANGUP = 100, KEY_PASTE = KEY_MAX + 1 };
enum { MOUSE_PRESSES = BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED };

static SCREEN *screen;
static char reset_sequence[256];
static struct sigaction curses_on_suspend;
static Text pasted;
static struct {
    Press presses[16]; /* not yet read, the oldest last */
    size_t count;
} mouse;

/* endwin() is not safe in a signal handler, so the handler of fatal signals writes these bytes instead. */
static void prepare_reset_sequence(void) {
    const char *const parts[] = {PASTE_MARKS_OFF,
                                 key_mouse ? "\033[?1006l\033[?1000l" : NULL,
                                 exit_attribute_mode,
                                 cursor_normal,
                                 keypad_local,
                                 exit_ca_mode,
                                 "\r\n"};
    Text text = {0};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (parts[i])
            text_append(&text, parts[i], strcspn(parts[i], "$")); /* $ begins terminfo's padding */
    snprintf(reset_sequence, sizeof reset_sequence, "%s", text_string(&text));
    text_free(&text);
}

static void on_suspend(int signal_number);

static void hold(void) {
    tty_hold(reset_sequence, on_suspend);
    tty_write(PASTE_MARKS_ON);
}

/* Also removes ncurses' handler of Ctrl-Z, which outlasts endwin() and would paint over another program. */
static void release(void) {
    tty_write(PASTE_MARKS_OFF);
    tty_release();
}

/* ncurses' own handler does everything except switch bracketed paste off and on. */
static void on_suspend(int signal_number) {
    const int saved_errno = errno;
    release();
    curses_on_suspend.sa_handler(signal_number);
    hold();
    errno = saved_errno;
}

bool terminal_can_address_cursor(void) {
    int problem = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &problem) != OK)
        return false;
    const bool capable = cursor_address;
    del_curterm(cur_term);
    return capable;
}

bool terminal_open(void) {
    tty_open();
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
    mousemask(MOUSE_PRESSES | BUTTON1_RELEASED, NULL);
    define_key("\033[1;5D", KEY_SLEFT);
    define_key("\033[1;5C", KEY_SRIGHT);
    define_key(PASTE_START, KEY_PASTE);
    canvas_init();
    prepare_reset_sequence();
    sigaction(SIGTSTP, NULL, &curses_on_suspend);
    hold();
    atexit(terminal_close);
    return true;
}

void terminal_close(void) {
    if (!screen)
        return;
    terminal_lend(true);
    delscreen(screen);
    screen = NULL;
    text_free(&pasted);
}

void terminal_lend(bool lent) {
    tty_block_signal(SIGTSTP, true);
    if (lent) {
        endwin();
        release();
    } else {
        hold();
        refresh();
    }
    tty_block_signal(SIGTSTP, false);
}

void terminal_force_repaint(void) {
    clearok(curscr, TRUE);
}

bool terminal_has_input(void) {
    if (mouse.count)
        return true;
    const int code = getch();
    if (code != ERR)
        ungetch(code);
    return code != ERR;
}

/* ncurses returns one KEY_MOUSE for events that arrive together, and getmouse() gives them newest first. */
static Press read_mouse(void) {
    for (MEVENT event; mouse.count < COUNT(mouse.presses) && getmouse(&event) == OK;) {
        if (event.bstate & BUTTON1_PRESSED)
            mouse.presses[mouse.count++] = (Press){PRESS_CLICK, event.x, event.y};
        else if (event.bstate & BUTTON4_PRESSED)
            mouse.presses[mouse.count++] = (Press){PRESS_WHEEL_UP, event.x, event.y};
        else if (event.bstate & BUTTON5_PRESSED)
            mouse.presses[mouse.count++] = (Press){PRESS_WHEEL_DOWN, event.x, event.y};
    }
    return mouse.count ? mouse.presses[--mouse.count] : (Press){.key = PRESS_NOTHING};
}

/* Returns ERR if no key comes. A terminal that has hung up is always readable but gives no key, so many empty
 * reads in a row mean a hangup. */
static int read_code(int milliseconds, bool *hung_up) {
    for (int empty_reads = 0; empty_reads < EMPTY_READS_AT_HANGUP; empty_reads++) {
        const int code = interrupted ? ERR : getch();
        if (code != ERR || !wait_for_input(milliseconds))
            return code;
    }
    *hung_up = true;
    return ERR;
}

static bool paste_has_ended(void) {
    const size_t mark = strlen(PASTE_END);
    return pasted.length >= mark && strcmp(pasted.bytes + pasted.length - mark, PASTE_END) == 0;
}

/* The end mark is matched here, since ncurses would miss one that arrives in two parts.
 * Ctrl-C gives up on a paste that never ends. */
static Press read_paste(void) {
    bool hung_up = false;
    keypad(stdscr, FALSE);
    while (!paste_has_ended() && !interrupted && !hung_up) {
        const int code = read_code(-1, &hung_up);
        if (code > 0 && code < 256)
            text_append(&pasted, &(char){(char)code}, 1);
    }
    keypad(stdscr, TRUE);
    if (!paste_has_ended()) {
        flushinp();
        text_free(&pasted);
        return (Press){.key = PRESS_NOTHING};
    }
    pasted.length -= strlen(PASTE_END);
    pasted.bytes[pasted.length] = '\0';
    return (Press){.key = PRESS_PASTE};
}

char *terminal_take_paste(void) {
    return pasted.length ? text_take(&pasted) : NULL;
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
    if (code == KEY_PASTE)
        return read_paste();
    if (code == ESCAPE && !terminal_has_input())
        return (Press){.key = PRESS_ESCAPE};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] == code)
            return (Press){.key = keys[i][1]};
    return (Press){.key = code < 256 ? code : PRESS_NOTHING};
}

Press terminal_read(int milliseconds) {
    if (mouse.count)
        return mouse.presses[--mouse.count];
    bool hung_up = false;
    const int code = read_code(milliseconds, &hung_up);
    if (code != ERR)
        return translate(code);
    if (hung_up)
        return (Press){.key = PRESS_HANGUP};
    return (Press){.key = interrupted ? PRESS_INTERRUPT : PRESS_NOTHING};
}
