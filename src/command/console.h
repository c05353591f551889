/* The command layer over one session. The screen, the plain prompt and scripts are thin front ends to it.
 * A Console owns its session, and its match if it was told to; console_free() releases them. */
#pragma once

#include <time.h>

#include "debug/motion.h"

enum { MAX_COMMAND_LENGTH = 1 << 16, MAX_SCRIPT_DEPTH = 16, MAX_STOPS = 1000 };

typedef enum {
    TONE_RESULT,
    TONE_ECHO, /* a result that the screen's panes show anyway */
    TONE_NOTICE,
    TONE_ERROR,
} Tone;

/* Any function may be null. */
typedef struct {
    void (*write)(void *context, Tone tone, const char *text); /* the text is safe for a terminal */
    void (*lend_terminal)(void *context, bool lent);
    bool (*show_frame)(void *context, int milliseconds); /* returns false to end an animation */
    Attention attention;
    void *context;
} FrontEnd;

typedef struct {
    int number;
    char format;
    char *text;
} Display;

typedef struct {
    char *name;
    Moment moment;
    bool is_tick; /* after a reload, only its tick means anything */
} Mark;

typedef struct {
    const char *path; /* null outside a script */
    bool is_session;
    bool forgiving; /* a file has changed since the session was saved, so some lines may fail */
    bool located;   /* the error already names its line */
    int depth;
} Script;

typedef struct {
    struct timespec changed;
    int64_t size;
} FileStamp;

typedef LIST(char *) Lines;

typedef struct {
    Session *session;
    bool owns_match;
    FrontEnd front;
    Text error;
    bool bad_input; /* the error was in a file, not in a command */
    bool quitting;
    int exit_status;
    Variables variables;
    LIST(Display) displays;
    int last_display;
    LIST(Mark) marks;
    Script script;
    char *repeat;   /* what an empty line does */
    int collecting; /* the stop whose `commands` are being read, or 0 */
    Lines collected;
    Lines pending; /* the commands of the stops that have just fired */
    bool draining, resumed;
    int listed_program, listed_first, listed_last; /* by `list`; the last is 0 after a motion */
    Text status;                                   /* why the latest motion ended */
    uint64_t revision;                             /* counts the motions, selections and reloads */
    uint64_t sessions;                             /* counts the sessions that it has had */
    FileStamp stamps[MAX_GHOSTS];
} Console;

Console *console_new(Match *match, bool owns_match, size_t history_cap, FrontEnd front);
void console_free(Console *console);
void console_attach(Console *console, FrontEnd front);

/* Runs one line. On failure the session is as it was, and `error` says why. */
bool console_execute(Console *console, const char *line);
/* Runs a line that the user typed: an empty one repeats a motion, and errors are shown. */
bool console_enter(Console *console, const char *line);
bool console_source(Console *console, const char *path);
/* Runs one line of a script, and names the line in any error. */
bool console_script_line(Console *console, const char *name, int number, const char *line);
/* Fails if `commands` still waits for its `end`. */
bool console_finish_script(Console *console, const char *name);
void console_show_error(Console *console);
/* Abandons a list of `commands` that is being typed. */
void console_cancel(Console *console);
/* Says what is loaded, how many warnings it has, and where the session stands. */
void console_greet(Console *console);
/* Says so, once, if a ghost's file has changed. Returns whether it said anything. */
bool console_check_files(Console *console);
const char *console_prompt(const Console *console);

/* What can follow `line`'s first `start` bytes and begins with `word`. Returns false if that is a file. */
bool console_complete(const Console *console, const char *line, size_t start, const char *word,
                      Lines *matches);
/* Adds `1: %name = 3`. Returns false, adding nothing, if the selected program lacks a name in it.
 * `changed`, if not null, learns whether the latest motion changed its cells. */
bool format_display(Text *out, const Console *console, const Display *display, bool *changed);

__attribute__((format(printf, 3, 4))) void console_print(Console *console, Tone tone, const char *format,
                                                         ...);
void lines_clear(Lines *lines);
