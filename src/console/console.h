/* The command layer over one session, to which the screen, the plain prompt and scripts are thin front ends.
 * It parses and words, and holds only what the language of commands needs.
 * A Console owns its session; console_free() releases them. */
#pragma once

#include <stdio.h>

#include "console/arrangement.h"
#include "console/front_end.h"
#include "debug/arrival.h"
#include "debug/session.h"

enum { MAX_COMMAND_LENGTH = 1 << 16, MAX_DEFINITIONS = 1000, MAX_CALL_DEPTH = 1024 };

typedef struct Command Command;

/* The script that is running; see script.h. */
typedef struct {
    const char *path; /* null outside a script */
    bool is_session;
    bool forgiving; /* a file has changed since the session was saved, so some lines may fail */
    bool located;   /* the error already names its line */
    int depth;
    int64_t format; /* of a saved session */
} Script;

/* Lines that run in turn, in which a block such as `if` has its `end`. It borrows them. */
typedef struct {
    char *const *lines;
    size_t count;
    int lines_after; /* in what was read from a script or typed, or -1 if it was stored */
} Block;

/* How far into blocks some lines have gone. */
typedef struct {
    int depth;
    bool in_text; /* that of `document`, which has no blocks */
} Nesting;

#define DEFAULT_LOG "gdb.txt"

/* The commands of a stop that has just fired, and the level of its frame, in which they run. */
typedef struct {
    Lines lines;
    int frame;
} StopCommands;

typedef LIST(StopCommands) Pending;

static inline void pending_clear(Pending *pending) {
    for (size_t i = 0; i < pending->count; i++)
        lines_clear(&pending->items[i].lines);
    free(pending->items);
    *pending = (Pending){0};
}

/* Lines that are waiting for something; see interpreter.h. */
typedef struct {
    char *repeat;    /* what an empty line does */
    Lines collected; /* a block that is being read, from its first line */
    Nesting nesting;
    Text unfinished;  /* the lines that have ended with a backslash */
    bool is_too_deep; /* the latest command was refused for that, which nothing may pass over */
    Pending pending;
    bool draining;
    int lines_back; /* from the latest that was read, to the one that failed */
} ConsoleInput;

typedef enum { ESCAPE_NONE, ESCAPE_BREAK, ESCAPE_CONTINUE } Escape;

/* What the running line is inside. Whoever changes it puts it back. */
typedef struct {
    const Block *body;      /* of the running command, or null while that is still to be read */
    const Lines *arguments; /* of the user's command, or null */
    int depth, calls, loops;
    int applications; /* how often the enclosing `ghost apply`s run it, or 0 */
    bool in_hook;
    uint64_t ends_after; /* a stop's commands end once there have been more motions than this; or 0 */
} LineContext;

/* What `define` or `alias` has made. It owns its strings. */
typedef struct {
    char *name, *help;
    char *alias; /* the line that it stands for; or else: */
    Lines body;
} Definition;

typedef struct {
    bool pagination, confirm, trace_commands, reverse;
    int list_size, max_calls;
    char *prompt;
} Settings;

/* Where output goes besides the front end, or instead of it. */
typedef struct {
    FILE *pipe; /* has the results, while `pipe` runs its command */
    FILE *log;
    char *log_path;
    char *written_log; /* the latest that was opened, or null */
    bool overwrites, redirects;
} Redirection;

/* What `x` showed last. */
typedef struct {
    bool used;
    int next, count, size;
    char format;
} Examination;

/* What `list` showed last. */
typedef struct {
    int program, file;
    int first, last;  /* the last is 0 if nothing has been listed */
    uint64_t motions; /* of the session's Revision. A later motion or load outdates the listing. */
} Listing;

/* The latest line of a script that failed. It owns its strings. */
typedef struct {
    char *file, *message;
    int line;
} Failure;

typedef struct {
    Failure failure;
    bool asserts_fail; /* a failed assert in a source is an error, unless something catches it */
    bool quitting;
    bool bad_input;   /* the error was in a file, not in a command */
    bool lost_output; /* a log could not be written */
    int status;
} Exit;

typedef struct {
    Session *session;
    FrontEnd front;
    Command
        *commands; /* the table, which its own handlers reach only through this; the user's rows are last */
    LIST(Definition) definitions;
    bool has_hooks;
    bool is_confined; /* it must touch no file, and start no program */
    Text error;
    Text status; /* why the latest motion ended, in a few words */
    Script script;
    ConsoleInput input;
    LineContext context;
    Escape escape; /* from the innermost loop */
    Settings settings;
    Redirection redirection;
    Examination examination;
    char *last_search;
    size_t next_value; /* for `show values +` */
    Listing listing;
    Arrangement arrangement;
    int64_t traced_lines; /* by the latest motion */
    Exit exit;
} Console;

void definition_free(Definition *definition);
/* Takes over the session, and moves it to its start. It copies the table of commands; see command/table.h. */
Console *console_new(Session *session, const Command *commands, FrontEnd front);
void console_free(Console *console);
void console_attach(Console *console, FrontEnd front);
/* What was listed last, if `list` should go on from it, and otherwise all zeros. */
static inline Listing console_listing(const Console *console) {
    return console->listing.motions == session_revision(console->session).motions ? console->listing
                                                                                  : (Listing){0};
}

/* Reloads the ghosts and says so. The caller reports the arrival or, after a failure, the diagnostics. */
bool console_reload(Console *console, Arrival *arrival, Diagnostics *diagnostics);
/* Says what is loaded, how many warnings it has, and where the session stands. */
void console_greet(Console *console);
