#include "dap/requests.h"

#include <string.h>

#include "dap/breakpoints.h"
#include "dap/console.h"
#include "dap/drafts.h"
#include "dap/edits.h"
#include "dap/frames.h"
#include "dap/framing.h"
#include "dap/launch.h"
#include "dap/memory.h"
#include "dap/motions.h"
#include "dap/scene.h"
#include "dap/sources.h"
#include "dap/variables.h"
#include "debug/changes.h"

typedef enum {
    ANY_TIME,
    IN_GAME,
    IN_GAME_SELECTING, /* the ghost that it selects stays selected */
} RequestPhase;

static const struct {
    const char *command;
    RequestHandler *answer;
    RequestPhase when;
} requests[] = {
    {"initialize", answer_initialize, ANY_TIME},
    {"launch", answer_launch, ANY_TIME},
    {"configurationDone", answer_configuration_done, ANY_TIME},
    {"disconnect", answer_disconnect, ANY_TIME},
    {"threads", answer_threads, ANY_TIME},
    {"setBreakpoints", answer_set_breakpoints, ANY_TIME},
    {"setFunctionBreakpoints", answer_set_function_breakpoints, ANY_TIME},
    {"setInstructionBreakpoints", answer_set_instruction_breakpoints, ANY_TIME},
    {"setDataBreakpoints", answer_set_data_breakpoints, ANY_TIME},
    {"setExceptionBreakpoints", answer_set_exception_breakpoints, ANY_TIME},
    {"restart", answer_restart, IN_GAME_SELECTING},
    {"terminate", answer_terminate, IN_GAME},
    {"continue", answer_continue, IN_GAME_SELECTING},
    {"reverseContinue", answer_reverse_continue, IN_GAME_SELECTING},
    {"next", answer_next, IN_GAME_SELECTING},
    {"stepIn", answer_step_in, IN_GAME_SELECTING},
    {"stepOut", answer_step_out, IN_GAME_SELECTING},
    {"stepBack", answer_step_back, IN_GAME_SELECTING},
    {"pause", answer_pause, IN_GAME},
    {"exceptionInfo", answer_exception_info, IN_GAME},
    {"stackTrace", answer_stack_trace, IN_GAME},
    {"scopes", answer_scopes, IN_GAME},
    {"variables", answer_variables, IN_GAME},
    {"setVariable", answer_set_variable, IN_GAME},
    {"setExpression", answer_set_expression, IN_GAME},
    {"dataBreakpointInfo", answer_data_breakpoint_info, IN_GAME},
    {"evaluate", answer_evaluate, IN_GAME},
    {"completions", answer_completions, IN_GAME},
    {"readMemory", answer_read_memory, IN_GAME},
    {"writeMemory", answer_write_memory, IN_GAME},
    {"disassemble", answer_disassemble, IN_GAME},
    {"source", answer_source, IN_GAME},
    {"scene", answer_scene, IN_GAME},
    {"draft", answer_draft, IN_GAME},
};

Adapter *adapter_new(AdapterHost host) {
    Adapter *const adapter = xcalloc(1, sizeof *adapter);
    *adapter = (Adapter){.host = host,
                         .first_line = 1,
                         .first_column = 1,
                         .folder = xstrdup(host.first_folder),
                         .memory_views = json_object()};
    return adapter;
}

void adapter_free(Adapter *adapter) {
    if (adapter->console)
        console_free(adapter->console);
    for (size_t i = 0; i < adapter->breakpoints.count; i++)
        breakpoint_free(&adapter->breakpoints.items[i]);
    free(adapter->breakpoints.items);
    drafts_free(adapter);
    free(adapter->folder);
    json_decref(adapter->memory_views);
    json_decref(adapter->launch);
    json_decref(adapter->game_arguments);
    json_decref(adapter->stopped_event);
    text_free(&adapter->error);
    text_free(&adapter->output);
    text_free(&adapter->description);
    free(adapter);
}

/* Tells the client what has changed: breakpoints, threads, and whether the game has stopped or ended. */
static void send_due_events(Adapter *adapter) {
    if (!adapter->console || adapter->is_over)
        return;
    sync_breakpoints(adapter, false);
    start_if_ready(adapter);
    if (adapter->launch)
        return;
    if (adapter->console->exit.quitting)
        send_end_events(adapter);
    adapter->console->exit.quitting = false;
    send_thread_events(adapter);
    if (adapter->stopped_event)
        send_memory_events(adapter, NO_GHOST);
    send_stopped_event(adapter);
    flush_output(adapter);
}

/* After a motion or an assignment to pc, a `stopped` event moves the editor's arrow. Any other change only
 * makes the editor's variables stale. */
static void report_changes(Adapter *adapter, Revision before) {
    const Session *const session = session_of(adapter);
    const Changes *const changes = session_changes(session);
    if (adapter->stopped_event || adapter->pending.wanted || adapter->launch)
        return;
    const size_t added = MIN((size_t)(session_revision(session).changes - before.changes), changes->count);
    bool has_moved = session_revision(session).motions != before.motions;
    for (size_t i = changes->count - added; i < changes->count; i++)
        has_moved |= changes->items[i].kind == CHANGE_PC;
    if (has_moved)
        queue_stopped_event(adapter, "goto");
    if (has_moved || !added)
        return;
    send_memory_events(adapter, changes->items[changes->count - 1].ghost);
    if (adapter->supports_invalidated)
        send_event(adapter, "invalidated", json_pack("{s[s]}", "areas", "variables"));
}

/* Restores the selection afterwards, so that a request about another ghost does not change it. */
static void answer_in_game(Adapter *adapter, size_t row, const json_t *request) {
    const Revision before = session_revision(session_of(adapter));
    const int selected = selected_frame(adapter);
    json_t *const body = json_object();
    adapter->keeps_selection = requests[row].when == IN_GAME_SELECTING;
    requests[row].answer(adapter, json_object_get(request, "arguments"), body);
    send_response(adapter, request, body);
    if (!adapter->keeps_selection)
        select_frame(adapter, selected);
    text_clear(&adapter->error);
    report_changes(adapter, before);
    if (requests[row].answer == answer_evaluate)
        leave_keyboard_alone(adapter);
}

static void answer(Adapter *adapter, json_t *request) {
    const char *const command = string_in(request, "command");
    size_t row = 0;
    while (row < COUNT(requests) && strcmp(requests[row].command, command) != 0)
        row++;
    if (*string_in(request, UNREADABLE_KEY)) {
        text_set(&adapter->error, "%s", string_in(request, UNREADABLE_KEY));
        send_response(adapter, request, NULL);
        return;
    }
    if (row < COUNT(requests) && requests[row].when != ANY_TIME && adapter->console) {
        answer_in_game(adapter, row, request);
        return;
    }
    json_t *const body = json_object();
    bool succeeded = false;
    if (row == COUNT(requests))
        text_set(&adapter->error, "ghostdbg has no request '%.40s'.", command);
    else if (requests[row].when != ANY_TIME)
        text_set(&adapter->error, "No game is open; launch one first.");
    else
        succeeded = requests[row].answer(adapter, json_object_get(request, "arguments"), body);
    if (succeeded && requests[row].answer == answer_launch) { /* start_if_ready() sends the response */
        adapter->launch = json_incref(request);
        json_decref(body);
    } else {
        send_response(adapter, request, body);
    }
}

/* A request without a `seq` cannot have a response, so its error goes to the debug console. Responses and
 * events from the client are ignored, since the adapter asks for none. */
void adapter_receive(Adapter *adapter, json_t *message) {
    const char *const type = string_in(message, "type");
    adapter->host.set_work(adapter->host.context, WORK_STOPPABLE);
    if (strcmp(type, "request") == 0 && json_is_integer(json_object_get(message, "seq"))) {
        if (strcmp(string_in(message, "command"), "restart") != 0) /* which loads the files itself */
            take_saves(adapter);
        answer(adapter, message);
    } else if (strcmp(type, "response") != 0 && strcmp(type, "event") != 0) {
        add_output(adapter, TONE_ERROR,
                   json_is_string(message) ? json_string_value(message)
                                           : "A request needs a 'type' and a 'seq'.");
        add_output(adapter, TONE_ERROR, "\n");
        flush_output(adapter);
    }
    send_due_events(adapter);
    adapter->host.set_work(adapter->host.context, WORK_NONE);
}

void adapter_work(Adapter *adapter) {
    if (!adapter->pending.wanted || adapter->is_over)
        return;
    run_pending_motion(adapter);
    if (!adapter->pending.wanted)
        take_saves(adapter);
    send_due_events(adapter);
    adapter->host.set_work(adapter->host.context, WORK_NONE);
}

void adapter_look_for_saves(Adapter *adapter) {
    take_saves(adapter);
    send_due_events(adapter);
    adapter->host.set_work(adapter->host.context, WORK_NONE);
}
