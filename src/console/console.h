/* The command layer over one session. The screen, the plain prompt and scripts are thin front ends to it. It
 * parses commands and prints their answers, and holds only the state that the language of commands needs. A
 * Console owns its session; console_free() releases both. */
#pragma once

#include <stdio.h>

#include "console/arrangement.h"
#include "console/front_end.h"
#include "console/waiting_edit.h"
#include "debug/arrival.h"
#include "debug/session.h"

enum { MAX_COMMAND_LENGTH = 1 << 16, MAX_DEFINITIONS = 1000, MAX_CALL_DEPTH = 1024 };

typedef struct Command Command;

/* The script that is running; see command/saved/script.h. */
typedef struct {
    const char *path;      /* null outside a script */
    bool is_session;       /* it is a saved session */
    bool skips_errors;     /* a file has changed since the session was saved, so some lines may fail */
    bool error_names_line; /* the error already names its line */
    int depth;             /* of scripts that source one another */
    int64_t format;        /* of a saved session */
} Script;

/* Lines that run in turn, in which a block such as `if` has its `end`. It borrows them. */
typedef struct {
    char *const *lines;
    size_t count;
    int lines_after; /* how many were read after its last, to number an error's line; -1 for a stored block */
} Block;

/* How far into blocks some lines have gone. */
typedef struct {
    int depth;
    bool in_text; /* inside `document`, whose lines open no blocks */
} Nesting;

#define DEFAULT_LOG "gdb.txt"

/* The commands of a stop that has just fired, and the level of its frame, in which they run. */
typedef struct {
    Lines lines;
    int frame;
} StopCommands;

typedef LIST(StopCommands) CommandQueue;

static inline void command_queue_clear(CommandQueue *queue) {
    for (size_t i = 0; i < queue->count; i++)
        lines_clear(&queue->items[i].lines);
    free(queue->items);
    *queue = (CommandQueue){0};
}

/* What the interpreter keeps from one line to the next; see interpreter.c. */
typedef struct {
    char *repeat;    /* what an empty line does */
    Lines collected; /* a block that is being read, from its first line */
    Nesting nesting;
    Text unfinished;  /* the lines that have ended with a backslash */
    bool is_too_deep; /* the latest command hit a limit on nesting, which `thread apply -c` must not ignore */
    CommandQueue queue;
    bool is_running_queue;
    int lines_back; /* how far before the latest line is the one that failed, in a block */
} ConsoleInput;

typedef enum { NO_LOOP_JUMP, LOOP_BREAK, LOOP_CONTINUE } LoopJump;

/* The blocks and commands that enclose the running line. Code that changes it restores it afterwards. */
typedef struct {
    const Block *body;       /* of the running command, or null while that is still to be read */
    const Lines *arguments;  /* of the user-defined command, or null */
    int depth, calls, loops; /* how many commands, user-defined commands and `while`s enclose it */
    int applications;        /* how often the enclosing `ghost apply`s run it, or 0 */
    bool in_hook;
    uint64_t ends_after; /* a stop's commands end once there have been more motions than this; or 0 */
} LineContext;

/* What `define` or `alias` has made. It owns its strings. */
typedef struct {
    char *name, *help;
    char *alias; /* the line that an alias stands for, or null */
    Lines body;  /* empty for an alias */
} Definition;

typedef struct {
    bool pagination, confirm, trace_commands, reverse;
    int list_size, max_calls;
    char *prompt;
} Settings;

/* Where output goes besides the front end, or instead of it. */
typedef struct {
    FILE *pipe; /* gets the results, while `pipe` runs its command */
    FILE *log;
    char *log_path;
    char *written_log; /* the path of the latest log that was opened, or null */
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
    int line;         /* that was asked for */
    uint64_t motions; /* of the session's Revision. A later motion or load outdates the listing. */
} Listing;

/* The latest line of a script that failed. It owns its strings. */
typedef struct {
    char *file, *message;
    int line;
} ScriptFailure;

/* What decides when the program exits, and with what status. */
typedef struct {
    ScriptFailure failure;
    bool asserts_fail; /* a failed assert in a source is an error, unless something catches it */
    bool quitting;
    bool bad_input;   /* the error was in a file, not in a command */
    bool lost_output; /* a log could not be written */
    int status;
} ExitState;

typedef struct {
    Session *session;
    FrontEnd front;
    Command *commands; /* a copy of the table, with the user's rows last; handlers use only this one */
    LIST(Definition) definitions;
    bool has_hooks;
    bool is_confined; /* it must touch no file, and start no program */
    Text error;
    Text status; /* why the latest motion ended, in a few words */
    Script script;
    ConsoleInput input;
    LineContext context;
    LoopJump loop_jump; /* a loop_break or loop_continue that the innermost loop has yet to act on */
    Settings settings;
    Redirection redirection;
    Examination examination;
    char *last_search;
    size_t next_value; /* for `show values +` */
    Listing listing;
    bool has_listed;    /* `list` wants the screen to show its line; the screen clears this */
    bool has_explained; /* `why` has answered, so the screen should keep the maze in view; it clears this too
                         */
    const Moment *row_moment; /* where the row that is being printed leads, or null; see say_linked() */
    Arrangement arrangement;
    int64_t traced_lines; /* by the latest motion */
    WaitingEdit waiting;
    Text edit_report;           /* what the latest edit did, or why it waits */
    uint64_t motions_at_report; /* the Revision's count when that was last printed */
    ExitState exit;
} Console;

void definition_free(Definition *definition);
/* Takes over the session, and moves it to its start. It copies the table of commands; see command/table.h. */
Console *console_new(Session *session, const Command *commands, FrontEnd front);
void console_free(Console *console);
void console_attach(Console *console, FrontEnd front);
/* What was listed last, if `list` should go on from it, and otherwise all zeros. */
static inline Listing console_listing(const Console *console) {
    const bool is_current = console->listing.motions == session_revision(console->session).motions;
    return is_current ? console->listing : (Listing){0};
}

/* Says what is loaded, how many warnings it has, and where the session stands. */
void console_greet(Console *console);
