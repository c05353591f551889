/* The command layer over one session, to which the screen, the plain prompt and scripts are thin front ends.
 * It parses and words, and holds only what the language of commands needs.
 * A Console owns its session; console_free() releases them. */
#pragma once

#include "command/arrangement.h"
#include "command/front_end.h"
#include "debug/session.h"

enum { MAX_COMMAND_LENGTH = 1 << 16 };

typedef struct Command Command;

/* The script that is running; see script.h. */
typedef struct {
    const char *path; /* null outside a script */
    bool is_session;
    bool forgiving; /* a file has changed since the session was saved, so some lines may fail */
    bool located;   /* the error already names its line */
    int depth;
} Script;

/* Lines that are waiting for something; see interpreter.h. */
typedef struct {
    char *repeat;   /* what an empty line does */
    int collecting; /* the stop whose `commands` are being read, or 0 */
    Lines collected;
    Lines pending; /* the commands of the stops that have just fired */
    bool draining;
} Input;

/* What `list` showed last. */
typedef struct {
    int program, file;
    int first, last; /* the last is 0 after a motion */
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
    bool bad_input; /* the error was in a file, not in a command */
    int status;
} Exit;

typedef struct {
    Session *session;
    FrontEnd front;
    const Command *commands; /* the table, which its own handlers reach only through this */
    Text error;
    Text status; /* why the latest motion ended, in a few words */
    Script script;
    Input input;
    Listing listing;
    Arrangement arrangement;
    int64_t traced_lines; /* by the latest motion */
    Exit exit;
} Console;

/* Takes over the session, and moves it to its start. */
Console *console_new(Session *session, FrontEnd front);
void console_free(Console *console);
void console_attach(Console *console, FrontEnd front);
/* Says what is loaded, how many warnings it has, and where the session stands. */
void console_greet(Console *console);
