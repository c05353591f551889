/* The state of one conversation in the Debug Adapter Protocol, and how it sends. The adapter asks the session
 * its questions, and leaves the wording of what happens to a console. An Adapter owns all that it points to
 * but its host; see requests.h for its life.
 *
 * A thread's id is its ghost's index plus 1. A frame's id, and a reference to variables, are made from the
 * ghost and the level, so none has to be remembered. */
#pragma once

#include "base/json.h"
#include "console/console.h"
#include "dap/inbox.h"
#include "debug/motion.h"

typedef struct Adapter Adapter;

/* What the adapter needs of whoever runs it. */
typedef struct {
    /* Returns false if the client has gone. */
    bool (*send)(void *context, const Text *bytes);
    /* Opens the game that a command line names, and gives the commands that it wants run. Returns null on
     * errors. */
    Console *(*open)(void *context, const Lines *words, const char *folder, Lines *commands,
                     Diagnostics *diagnostics);
    /* Says what may interrupt the work that begins, and clears any interruption. */
    void (*set_work)(void *context, Interruptibility work);
    const atomic_int *interrupted;
    void *context;
} Host;

typedef enum { BY_LINE, BY_NAME, BY_ADDRESS, BY_DATA, BY_EVENT } BreakpointKind;

/* A breakpoint as the client asked for it. */
typedef struct {
    int id;
    BreakpointKind kind;
    json_t *source; /* for one by line */
    json_t *request;
    json_t *status;  /* as the client last heard it */
    LIST(int) stops; /* one for each program that it is in */

} ClientBreakpoint;

/* What is to be done once the response has been sent. */
typedef struct {
    bool wanted, back, from_origin;
    Motion motion;

} PendingMotion;

struct Adapter {
    Host host;
    Console *console; /* null before the launch */
    Text error;
    int64_t last_seq;
    int first_line, first_column;
    bool supports_invalidated, is_helix;

    json_t *launch;         /* the request, until it is answered */
    json_t *game_arguments; /* the fields of that which name the game */
    bool is_initialised, has_tried_launch, has_asked_for_breakpoints, is_configured, is_over;
    bool stops_on_entry, no_debug;

    LIST(ClientBreakpoint) breakpoints;
    int last_breakpoint_id;
    Revision loaded;        /* that the breakpoints were set in */
    uint64_t stops_version; /* that their statuses are for */
    int threads;            /* that the client knows of */

    PendingMotion pending;
    bool seems_running;    /* to the client */
    json_t *stopped_event; /* the body of a `stopped` event that is yet to be sent, or null */
    Text description;      /* of the latest stop */

    Text output; /* that is yet to be sent */
    Tone output_tone;
    bool collects_results; /* for the response to a command */
    int progress;          /* of that command */
    bool keeps_selection;  /* this request was one that is meant to change it */
};

/* The arguments may be null, or anything else. A handler adds to the body, or fails and sets the error. */
typedef bool RequestHandler(Adapter *adapter, const json_t *arguments, json_t *body);

#define refuse_request(adapter, ...) fail_with(&(adapter)->error, __VA_ARGS__)

/* These take over the body, which may be null. A response fails if the adapter has an error, and clears that.
 */
void send_event(Adapter *adapter, const char *name, json_t *body);
void send_response(Adapter *adapter, const json_t *request, json_t *body);
/* Output is gathered, and goes before the next message or when there is much of it. */
void add_output(Adapter *adapter, Tone tone, const char *text);
void flush_output(Adapter *adapter);

static inline Session *session_of(const Adapter *adapter) {
    return adapter->console->session;
}

/* These read a field of something that may be no object. One of another type counts as missing. */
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
