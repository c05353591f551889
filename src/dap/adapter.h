/* The state of one connection in the Debug Adapter Protocol, and the functions that send messages. The
 * "client" is the editor. The adapter gets data from the session, and leaves the wording of events to a
 * console. An Adapter owns all that it points to but its host; requests.h creates and frees it.
 *
 * A thread's id is its ghost's index plus 1. A frame's id, and a reference to variables, are computed from
 * the ghost and the frame's level, so none has to be stored. */
#pragma once

#include "base/json.h"
#include "console/console.h"
#include "dap/inbox.h"
#include "debug/motion.h"

typedef struct Adapter Adapter;

/* What the adapter needs from the program that runs it. */
typedef struct {
    /* Returns false if the client has gone. */
    bool (*send)(void *context, const Text *bytes);
    /* Opens the game that a command line names, and gives the commands that it wants run. Returns null on
     * errors. */
    Console *(*open)(void *context, const Lines *words, Lines *commands, Diagnostics *diagnostics);
    /* As chdir() does. */
    int (*enter_folder)(const char *folder);
    const char *first_folder; /* absolute; a relative `cwd` starts from here */
    /* Says what may interrupt the work that begins, and clears any interruption. */
    void (*set_work)(void *context, Interruptibility work);
    const atomic_int *interrupted;
    void *context;
} AdapterHost;

typedef enum { BY_LINE, BY_NAME, BY_ADDRESS, BY_DATA, BY_EVENT } BreakpointKind;

/* A breakpoint as the client asked for it. The request is kept because it cannot always be set at once: one
 * on a new line must wait until the edit is loaded. */
typedef struct {
    int id;
    BreakpointKind kind;
    bool was_typed; /* in the console; the request has only its line, so it cannot be set again */
    json_t *source; /* null unless BY_LINE */
    json_t *request;
    json_t *status; /* the protocol's Breakpoint, as last sent */
    /* Its status, if its line has gone to another file. The client still sends it for the old one. */
    json_t *elsewhere;
    LIST(int) stops; /* the numbers of the session's stops, one for each program that it is in */
} ClientBreakpoint;

/* A motion that is to run once its request has been answered. */
typedef struct {
    bool wanted; /* false if there is none */
    bool back;
    bool from_origin; /* it starts the game again, as `run` does */
    Motion motion;
} PendingMotion;

typedef struct Draft Draft;

struct Adapter {
    AdapterHost host;
    Console *console; /* null before the launch */
    Text error;
    int64_t last_seq;
    int first_line, first_column; /* 0 or 1, as the client counts */
    bool supports_invalidated, supports_memory_event, is_helix;
    bool has_extension; /* ours for VS Code, which draws the maze and moves the arrow at some stops */
    char *folder;       /* the present one, by the path that the client gave */

    json_t *launch;         /* the request, until it is answered */
    json_t *game_arguments; /* the launch's `program`, `args` and `cwd` */
    bool is_initialised, has_tried_launch, has_asked_for_breakpoints, is_configured, is_over;
    bool stops_on_entry, no_debug;

    LIST(Draft) drafts;
    LIST(ClientBreakpoint) breakpoints;
    int last_breakpoint_id;
    bool ignores_asserts;   /* the client has that filter off */
    Revision loaded;        /* the revision in which the breakpoints were set */
    uint64_t stops_version; /* the version of the stops that their statuses describe */
    json_t *memory_views;   /* its keys are the references that the client has read memory at */
    int threads;            /* how many the client has been told of */

    uint64_t motions_at_end; /* of the Revision, after a save that was taken at the end of the game */
    PendingMotion pending;
    bool seems_running;    /* the client believes that the game is playing */
    bool shows_exception;  /* its latest stop was at an event */
    int stopped_thread;    /* that the client believes is stopped, or 0 */
    int stale_frame;       /* that the client is yet to leave after that stop, or 0 */
    json_t *stopped_event; /* the body of a `stopped` event that is yet to be sent, or null */
    Text description;      /* of the latest stop */

    Text output; /* buffered for an `output` event */
    Tone output_tone;
    bool collects_results; /* a typed command is running, and its results go in the response */
    bool has_seen_save;    /* while playing, so the lines of the breakpoints are yet to be sent */
    bool is_loading;       /* a save is being taken */
    bool keeps_selection;  /* the ghost and frame that this request selects stay selected after it */
    int64_t progress;      /* how many times a typed command or a save has reported progress */
};

/* `arguments` is unchecked, and may be null. A handler adds to `body`, or sets the error and fails. */
typedef bool RequestHandler(Adapter *adapter, const json_t *arguments, json_t *body);

#define refuse_request(adapter, ...) fail_with(&(adapter)->error, __VA_ARGS__)

/* These take ownership of `body`, which may be null. If the adapter has an error, the response reports
 * failure and clears it. */
void send_event(Adapter *adapter, const char *name, json_t *body);
void send_response(Adapter *adapter, const json_t *request, json_t *body);
/* Output is buffered until the next message, or until the buffer is large. */
void add_output(Adapter *adapter, Tone tone, const char *text);
void flush_output(Adapter *adapter);
/* Editors show this at once, outside the console. */
void send_important(Adapter *adapter, const char *text);

static inline Session *session_of(const Adapter *adapter) {
    return adapter->console->session;
}

/* Whether the user's latest motion reached the end of the game. A save may have made the game longer since.
 */
static inline bool has_seen_the_end(const Adapter *adapter) {
    return game_over(session_game(session_of(adapter))) ||
           adapter->motions_at_end == session_revision(session_of(adapter)).motions;
}

/* These read a field. If it is missing or of another type, or `object` is no object, they give "", 0 or
 * false. */
static inline const char *string_in(const json_t *object, const char *key) {
    const char *const string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static inline int integer_in(const json_t *object, const char *key) {
    const json_int_t number = json_integer_value(json_object_get(object, key));
    return (int)MAX(-INT32_MAX / 2, MIN(number, INT32_MAX / 2));
}

static inline bool is_true_in(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}
