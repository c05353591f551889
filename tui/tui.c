/* The screen's event loop, and the console's hooks into it. */
#include "tui/tui.h"

#include <stdio.h>

#include "console/reloading.h"
#include "tui/animation.h"
#include "tui/answer.h"
#include "tui/commands.h"
#include "tui/keys.h"
#include "tui/layout.h"
#include "tui/pane_console.h"
#include "tui/prompt.h"
#include "tui/redraw.h"
#include "tui/timeline.h"

enum { WHEEL_ROWS = 3, CTRL_D = '\4', CTRL_L = '\f' };

static void write_output(void *context, Tone tone, const char *text) {
    static const Style styles[] = {
        [TONE_RESULT] = STYLE_PLAIN, [TONE_NOTICE] = STYLE_NOTICE, [TONE_ERROR] = STYLE_ERROR};
    Screen *const screen = context;
    const Session *const session = screen->console->session;
    screen->scrollback.program = session_program_index(session, session_selected(session));
    screen->scrollback.moment = screen->console->row_moment;
    if (tone != TONE_ECHO && !(screen->links.is_following && tone == TONE_RESULT))
        scrollback_add(&screen->scrollback, styles[tone], text);
    screen->scrollback.moment = NULL;
}

static void lend_terminal(void *context, bool lent) {
    (void)context;
    terminal_lend(lent);
    interrupted = 0;
}

static void show_progress(void *context, const Game *game) {
    Screen *const screen = context;
    if (milliseconds_now() < screen->next_frame + (screen->mode == MODE_ANIMATING ? PROGRESS_DELAY : 0))
        return;
    screen->next_frame = milliseconds_now() + PROGRESS_DELAY;
    screen_draw_progress(screen, game->status.tick);
}

static void handle_mouse(Screen *screen, Press press) {
    if (rect_holds(screen->timeline, press.x, press.y)) {
        if (press.key == PRESS_CLICK)
            screen_travel(screen, timeline_tick_at(screen, press.x));
        return;
    }
    if (rect_holds(screen->answer, press.x, press.y)) {
        if (press.key == PRESS_CLICK)
            answer_click(screen, press.y);
        return;
    }
    for (PaneId id = PANE_COUNT; id-- > 0;) { /* the console first, since it may cover the others */
        PaneState *const pane = &screen->panes[id];
        const Rect body = pane_body(screen, id);
        if (!rect_holds(pane->area, press.x, press.y))
            continue;
        if (press.key == PRESS_CLICK) {
            screen->arrangement->focus = id;
            if (pane->type->click && rect_holds(body, press.x, press.y))
                pane->type->click(screen, body, press.x - body.x, press.y - body.y);
        } else {
            pane->type->scroll(screen, pane, 0, press.key == PRESS_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
        }
        return;
    }
}

static void cancel_input(Screen *screen) {
    interrupted = 0;
    screen_shrink_console(screen);
    console_cancel(screen->console);
    editor_abandon_line();
    screen->mode = MODE_PROMPT;
    scrollback_end_line(&screen->scrollback);
    scrollback_add(&screen->scrollback, STYLE_FAINT, "Quit\n");
}

static void handle_key(Screen *screen, int key) {
    if (screen->mode == MODE_SEARCH) {
        search_press(screen, key);
        return;
    }
    if (console_page(screen, key))
        return;
    if (screen->mode == MODE_KEYS)
        keys_press(screen, key);
    else if (screen_has_focus_on(screen, screen->arrangement->focus) && is_scroll_key(key))
        scroll_focus(screen, key);
    else
        prompt_press(screen, key);
}

static void handle_press(Screen *screen, Press press) {
    if (press.key == PRESS_NOTHING || press.key == PRESS_PASTE || is_late_arrow(screen, press.key))
        return;
    text_clear(&screen->message);
    screen_refresh(screen);
    if (press.key == PRESS_HANGUP || (press.key == CTRL_D && screen->mode == MODE_KEYS))
        screen->console->exit.quitting = true;
    else if (press.key == PRESS_INTERRUPT)
        cancel_input(screen);
    else if (press.key == PRESS_RESIZE)
        screen_follow(screen);
    else if (press.key == CTRL_L)
        terminal_force_repaint();
    else if (is_mouse(press.key))
        handle_mouse(screen, press);
    else
        handle_key(screen, press.key);
}

/* Turns CR and CRLF into LF and a tab into a space, and drops the other control characters. */
static void clean_paste(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '\t')
            *out++ = ' ';
        else if (*in == '\n' || (*in == '\r' && in[1] != '\n'))
            *out++ = '\n';
        else if ((unsigned char)*in >= ' ' && *in != '\x7f')
            *out++ = *in;
    }
    *out = '\0';
}

/* Inserts pasted text, which must never act as single keys. A paste that came during an animation has waited
 * until now. */
static void paste_if_any(Screen *screen) {
    char *const text = terminal_take_paste();
    if (!text)
        return;
    clean_paste(text);
    text_clear(&screen->message);
    if (screen->mode == MODE_SEARCH) {
        for (const char *byte = text; *byte && *byte != '\n'; byte++)
            search_press(screen, (unsigned char)*byte);
    } else {
        if (screen->paging)
            screen_shrink_console(screen);
        screen->mode = MODE_PROMPT;
        prompt_paste(text);
    }
    free(text);
}

static Press next_press(Screen *screen) {
    const Press unread = screen->unread;
    screen->unread.key = PRESS_NOTHING;
    if (unread.key != PRESS_NOTHING)
        return unread;
    paste_if_any(screen);
    for (bool is_stale = true;; is_stale = false) {
        if ((screen_take_saves(screen) || is_stale) && !terminal_has_input())
            screen_draw(screen);
        const Press press = terminal_read(console_milliseconds_to_next_look(screen->console));
        if (press.key == PRESS_NOTHING)
            continue;
        screen_take_saves(screen); /* a key that follows a save is for the new text */
        return press;
    }
}

/* What a script printed along with its `tui disable` would otherwise vanish with the screen. */
static void print_last_output(const Screen *screen) {
    Text text = {0};
    scrollback_format(&text, &screen->scrollback, screen->output_start);
    fputs(text_string(&text), stdout);
    text_free(&text);
}

bool tui_is_possible(void) {
    return terminal_can_address_cursor();
}

bool tui_run(Console *console, Startup *startup, const void *context) {
    if (!terminal_open())
        return false;
    Screen *const screen = xcalloc(1, sizeof *screen);
#define SET_TYPE(id, pane, name, other_name, layouts) screen->panes[id].type = &(pane);
    EACH_PANE(SET_TYPE)
    screen->console = console;
    screen->arrangement = &console->arrangement;
    screen->unread.key = PRESS_NOTHING;
    screen->links.marked_line = NO_LINE;
    console_attach(console, (FrontEnd){.write = write_output,
                                       .lend_terminal = lend_terminal,
                                       .show_frame = show_frame,
                                       .progress_hooks = {&interrupted, show_progress, screen},
                                       .context = screen,
                                       .has_screen = true,
                                       .takes_saves = true});
    prompt_open(screen);
    screen_set_running(screen);
    screen_refresh(screen);
    startup(console, context);
    interrupted = 0;
    screen->mode = MODE_PROMPT;
    screen_end_command(screen, true);
    while (editor_is_active(console))
        handle_press(screen, next_press(screen));
    terminal_close();
    prompt_close();
    if (!console->exit.quitting)
        print_last_output(screen);
    console_attach(console, plain_front_end());
    scene_free(&screen->scene);
    scrollback_free(&screen->scrollback);
    free(screen->links.returns.items);
    text_free(&screen->search);
    text_free(&screen->message);
    free(screen);
    return true;
}
