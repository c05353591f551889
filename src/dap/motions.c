#include "dap/motions.h"

#include <string.h>

#include "console/arrivals.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "dap/client_breakpoint.h"
#include "dap/frames.h"

void queue_stopped_event(Adapter *adapter, const char *reason) {
    json_decref(adapter->stopped_event);
    adapter->stopped_event = json_pack("{ss sb}", "reason", reason, "allThreadsStopped", true);
    text_clear(&adapter->description);
}

void leave_keyboard_alone(Adapter *adapter) {
    if (adapter->stopped_event && adapter->has_extension)
        json_object_set_new(adapter->stopped_event, "preserveFocusHint", json_true());
}

void queue_edit_event(Adapter *adapter) {
    queue_stopped_event(adapter, "edit");
    leave_keyboard_alone(adapter);
}

void drop_stopped_event(Adapter *adapter) {
    json_decref(adapter->stopped_event);
    adapter->stopped_event = NULL;
}

static const char *reason_for(const Hit *hit, const ClientBreakpoint *breakpoint) {
    if (!hit->stop || hit->stop->spec.kind == STOP_CATCH)
        return "exception";
    if (is_watch(&hit->stop->spec))
        return "data breakpoint";
    if (breakpoint && breakpoint->kind != BY_LINE)
        return breakpoint->kind == BY_NAME ? "function breakpoint" : "instruction breakpoint";
    return "breakpoint";
}

static void describe_hits(Adapter *adapter, const Arrival *arrival) {
    json_t *const ids = json_array();
    for (size_t i = 0; i < arrival->hits->count; i++) {
        const Hit *const hit = &arrival->hits->items[i];
        const ClientBreakpoint *const breakpoint =
            hit->stop ? breakpoint_of_stop(adapter, hit->stop->number) : NULL;
        if (i == 0) {
            queue_stopped_event(adapter, reason_for(hit, breakpoint));
            format_hit(&adapter->description, session_of(adapter), hit, arrival->backward);
            json_object_set_new(adapter->stopped_event, "text", json_text(adapter->description.bytes));
        }
        if (breakpoint)
            json_array_append_new(ids, json_integer(breakpoint->id));
    }
    json_object_set_new(adapter->stopped_event, "hitBreakpointIds", ids);
}

void queue_arrival(void *context, const Arrival *arrival) {
    static const struct {
        const char *reason, *description;
    } kinds[] = {[ARRIVED] = {"step"},
                 [ARRIVED_AT_STOP] = {"step"},
                 [ARRIVED_AT_END] = {"step", "The game is over"},
                 [ARRIVED_AT_START] = {"entry", "Start of history"},
                 [INTERRUPTED] = {"pause"}};
    Adapter *const adapter = context;
    queue_stopped_event(adapter, kinds[arrival->kind].reason);
    if (arrival->hits->count)
        describe_hits(adapter, arrival);
    if (kinds[arrival->kind].description)
        json_object_set_new(adapter->stopped_event, "description",
                            json_string(kinds[arrival->kind].description));
}

void send_continued_event(Adapter *adapter) {
    send_event(
        adapter, "continued",
        json_pack("{si sb}", "threadId", MAX(adapter->stopped_thread, 1), "allThreadsContinued", true));
    adapter->stopped_thread = 0;
}

void send_stopped_event(Adapter *adapter) {
    if (!adapter->stopped_event || adapter->is_over)
        return;
    json_t *const body = adapter->stopped_event;
    adapter->stopped_event = NULL;
    adapter->seems_running = adapter->pending.wanted = false;
    const int thread = 1 + session_selected(session_of(adapter));
    /* nvim-dap takes a second thread's stop for a race, and answers it with `continue`. VS Code closes the
     * box of an exception only when the game goes on. */
    if (adapter->stopped_thread && (adapter->stopped_thread != thread || adapter->shows_exception))
        send_continued_event(adapter);
    adapter->shows_exception = strcmp(string_in(body, "reason"), "exception") == 0;
    adapter->stopped_thread = thread;
    json_object_set_new(body, "threadId", json_integer(thread));
    send_event(adapter, "stopped", body);
    if (adapter->is_helix) /* Helix 25.07 can step only the thread that it last heard had started */
        send_event(adapter, "thread", json_pack("{ss si}", "reason", "started", "threadId", thread));
}

void send_end_events(Adapter *adapter) {
    adapter->pending.wanted = adapter->seems_running = false;
    drop_stopped_event(adapter);
    send_event(adapter, "exited",
               json_pack("{si}", "exitCode", adapter->console ? adapter->console->exit.status : 0));
    send_event(adapter, "terminated", NULL);
}

/* The game stays open at its end, so that it can be rewound. Continuing from there closes it. */
void run_pending_motion(Adapter *adapter) {
    Console *const console = adapter->console;
    const PendingMotion pending = adapter->pending;
    const bool resumes = pending.motion == MOTION_CONTINUE;
    if (resumes && !pending.back && game_over(session_game(console->session))) {
        send_end_events(adapter);
        return;
    }
    adapter->seems_running = true;
    adapter->pending.from_origin = false;
    adapter->host.set_work(adapter->host.context, resumes ? WORK_RESUMABLE : WORK_STOPPABLE);
    Arrival arrival;
    if (pending.from_origin)
        arrival = session_run(console->session);
    else
        arrival = session_move(console->session, pending.motion, pending.back, 1);
    if (resumes && arrival.kind == INTERRUPTED)
        return;
    adapter->host.set_work(adapter->host.context, WORK_STOPPABLE);
    console_finish_motion(console, arrival);
    console_show_error(console);
    adapter->pending.wanted = adapter->no_debug && resumes && !pending.back;
    if (adapter->pending.wanted) /* without debugging, the game plays on through every stop */
        drop_stopped_event(adapter);
}

static bool request_motion(Adapter *adapter, const json_t *arguments, PendingMotion pending) {
    if (adapter->pending.wanted && pending.motion != MOTION_CONTINUE)
        return refuse_request(adapter, "The game is playing; pause it first.");
    if (!select_thread(adapter, arguments))
        return false;
    drop_stopped_event(adapter); /* of a save that came just before */
    adapter->stopped_thread = adapter->stale_frame = 0;
    adapter->pending = pending;
    adapter->pending.wanted = true;
    return true;
}

/* The motion for a step: `by_line`, unless the client asks for single instructions. */
static Motion step_motion(const json_t *arguments, Motion by_line) {
    return strcmp(string_in(arguments, "granularity"), "instruction") == 0 ? MOTION_INSTRUCTION : by_line;
}

bool answer_continue(Adapter *adapter, const json_t *arguments, json_t *body) {
    json_object_set_new(body, "allThreadsContinued", json_true());
    return request_motion(adapter, arguments, (PendingMotion){.motion = MOTION_CONTINUE});
}

bool answer_reverse_continue(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    return request_motion(adapter, arguments, (PendingMotion){.motion = MOTION_CONTINUE, .back = true});
}

bool answer_next(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    return request_motion(adapter, arguments, (PendingMotion){.motion = step_motion(arguments, MOTION_NEXT)});
}

bool answer_step_in(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    return request_motion(adapter, arguments, (PendingMotion){.motion = step_motion(arguments, MOTION_LINE)});
}

bool answer_step_out(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    return request_motion(adapter, arguments, (PendingMotion){.motion = MOTION_FINISH});
}

bool answer_step_back(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    return request_motion(adapter, arguments,
                          (PendingMotion){.motion = step_motion(arguments, MOTION_NEXT), .back = true});
}

/* The inbox interrupted the game when this request arrived, so only the event remains to be sent. */
bool answer_pause(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    (void)body;
    if (adapter->pending.wanted)
        queue_stopped_event(adapter, "pause");
    return true;
}

bool answer_exception_info(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    char *const title = xstrdup(text_string(&adapter->description));
    char *details = title;
    strsep(&details, "\n");
    json_object_set_new(body, "exceptionId", json_text(title));
    json_object_set_new(body, "description", json_text(details ? details : ""));
    free(title);
    json_object_set_new(body, "breakMode", json_string("always"));
    return true;
}
