#include "dap/breakpoints.h"

#include <string.h>

#include "console/output.h"
#include "dap/client_breakpoint.h"
#include "dap/sources.h"
#include "debug/stops.h"

void breakpoint_free(ClientBreakpoint *breakpoint) {
    json_decref(breakpoint->source);
    json_decref(breakpoint->request);
    json_decref(breakpoint->status);
    json_decref(breakpoint->elsewhere);
    free(breakpoint->stops.items);
}

static void remove_breakpoint(Adapter *adapter, size_t index) {
    breakpoint_remove_stops(adapter, &adapter->breakpoints.items[index]);
    breakpoint_free(&adapter->breakpoints.items[index]);
    REMOVE(adapter->breakpoints, index);
}

static bool is_in_group(const ClientBreakpoint *breakpoint, BreakpointKind kind, const json_t *source) {
    return breakpoint->kind == kind &&
           integer_in(breakpoint->source, "sourceReference") == integer_in(source, "sourceReference") &&
           strcmp(string_in(breakpoint->source, "path"), string_in(source, "path")) == 0;
}

/* If the adapter moved a breakpoint to another line, the client sends it again with that line. */
static bool is_same(const ClientBreakpoint *breakpoint, const json_t *request) {
    json_t *const moved = json_deep_copy(breakpoint->request);
    json_object_set(moved, "line", json_object_get(breakpoint->status, "line"));
    const bool same = json_equal(breakpoint->request, request) ||
                      (breakpoint->kind == BY_LINE && !breakpoint->elsewhere && json_equal(moved, request));
    json_decref(moved);
    return same;
}

/* Searches the first `count` breakpoints for a set one that `request` repeats. Returns `count` if none. */
static size_t find_repeated(const Adapter *adapter, size_t count, BreakpointKind kind, const json_t *source,
                            const json_t *request) {
    for (size_t index = 0; index < count; index++) {
        const ClientBreakpoint *const breakpoint = &adapter->breakpoints.items[index];
        if (is_in_group(breakpoint, kind, source) && breakpoint->stops.count && is_same(breakpoint, request))
            return index;
    }
    return count;
}

/* A breakpoint that is sent again keeps its stops and hits. Kept and new ones go
 * to the end of the list, so any of the group that remain among the first `old` are to be removed. */
static bool replace_group(Adapter *adapter, BreakpointKind kind, const json_t *source, const json_t *requests,
                          json_t *body) {
    size_t old = adapter->breakpoints.count;
    if (json_array_size(requests) > MAX_STOPS || old > 2 * (size_t)MAX_STOPS)
        return refuse_request(adapter, "There may be at most %d breakpoints.", MAX_STOPS);
    for (size_t i = 0; i < json_array_size(requests); i++) {
        json_t *const request = json_array_get(requests, i);
        const size_t index = find_repeated(adapter, old, kind, source, request);
        ClientBreakpoint breakpoint;
        if (index < old) {
            breakpoint = adapter->breakpoints.items[index];
            REMOVE(adapter->breakpoints, index);
            old--;
        } else {
            breakpoint = (ClientBreakpoint){.id = ++adapter->last_breakpoint_id,
                                            .kind = kind,
                                            .source = json_deep_copy(source),
                                            .request = json_incref(request)};
        }
        PUSH(adapter->breakpoints, breakpoint);
    }
    for (size_t index = old; index-- > 0;)
        if (is_in_group(&adapter->breakpoints.items[index], kind, source)) {
            remove_breakpoint(adapter, index);
            old--;
        }
    json_t *const statuses = json_array();
    for (size_t index = old; index < adapter->breakpoints.count; index++) {
        ClientBreakpoint *const breakpoint = &adapter->breakpoints.items[index];
        if (!breakpoint->status)
            breakpoint->status = breakpoint_apply(adapter, breakpoint);
        json_array_append(statuses, breakpoint->status);
    }
    json_object_set_new(body, "breakpoints", statuses);
    return true;
}

/* `lines` is the protocol's deprecated form of `breakpoints`. */
bool answer_set_breakpoints(Adapter *adapter, const json_t *arguments, json_t *body) {
    const json_t *const source = json_object_get(arguments, "source");
    const json_t *const given = json_object_get(arguments, "breakpoints");
    const json_t *const lines = json_object_get(arguments, "lines");
    if (!json_is_object(source))
        return refuse_request(adapter, "The source is missing.");
    json_t *const requests = json_is_array(given) ? json_deep_copy(given) : json_array();
    for (size_t i = 0; !json_is_array(given) && i < json_array_size(lines); i++)
        json_array_append_new(requests, json_pack("{sO}", "line", json_array_get(lines, i)));
    const bool replaced = replace_group(adapter, BY_LINE, source, requests, body);
    json_decref(requests);
    return replaced;
}

bool answer_set_function_breakpoints(Adapter *adapter, const json_t *arguments, json_t *body) {
    return replace_group(adapter, BY_NAME, NULL, json_object_get(arguments, "breakpoints"), body);
}

bool answer_set_instruction_breakpoints(Adapter *adapter, const json_t *arguments, json_t *body) {
    return replace_group(adapter, BY_ADDRESS, NULL, json_object_get(arguments, "breakpoints"), body);
}

bool answer_set_data_breakpoints(Adapter *adapter, const json_t *arguments, json_t *body) {
    return replace_group(adapter, BY_DATA, NULL, json_object_get(arguments, "breakpoints"), body);
}

bool answer_set_exception_breakpoints(Adapter *adapter, const json_t *arguments, json_t *body) {
    const json_t *const filters = json_object_get(arguments, "filters");
    json_t *const requests = json_array();
    for (size_t i = 0; i < json_array_size(filters); i++)
        json_array_append_new(requests, json_pack("{sO}", "filterId", json_array_get(filters, i)));
    json_array_extend(requests, json_object_get(arguments, "filterOptions"));
    adapter->ignores_asserts = true; /* if that filter is on, its catchpoint stops at them */
    const bool replaced = replace_group(adapter, BY_EVENT, NULL, requests, body);
    json_decref(requests);
    return replaced;
}

static void send_breakpoint_event(Adapter *adapter, const char *reason, json_t *status) {
    send_event(adapter, "breakpoint", json_pack("{ss sO}", "reason", reason, "breakpoint", status));
}

static bool has_dot(const Adapter *adapter, const ClientBreakpoint *wanted) {
    for (const ClientBreakpoint *other = adapter->breakpoints.items; other < LIST_END(adapter->breakpoints);
         other++)
        if (is_in_group(other, BY_LINE, wanted->source) &&
            integer_in(other->status, "line") == integer_in(wanted->status, "line"))
            return true;
    return false;
}

void announce_breakpoints(Adapter *adapter, int last_known) {
    const Stops *const stops = session_stops(session_of(adapter));
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        if (stop->number <= last_known || stop->spec.kind != STOP_BREAK || stop->lost)
            continue;
        ClientBreakpoint breakpoint = breakpoint_for_stop(adapter, stop);
        if (has_dot(adapter, &breakpoint)) {
            breakpoint_free(&breakpoint);
        } else {
            PUSH(adapter->breakpoints, breakpoint);
            send_breakpoint_event(adapter, "new", breakpoint.status);
        }
    }
}

void forget_stops(Adapter *adapter) {
    for (size_t i = 0; i < adapter->breakpoints.count; i++)
        adapter->breakpoints.items[i].stops.count = 0;
    adapter->loaded = (Revision){0};
}

/* Returns null if its stops have been deleted. An event is set again instead, because the protocol cannot
 * untick its box. */
static json_t *current_status(Adapter *adapter, ClientBreakpoint *breakpoint) {
    if (!breakpoint->stops.count && !breakpoint->was_typed)
        return breakpoint_apply(adapter, breakpoint);
    json_t *const status = breakpoint_status(adapter, breakpoint);
    if (status || breakpoint->kind != BY_EVENT)
        return status;
    notify(adapter->console, "'catch %s' stays until you untick its box.\n",
           string_in(breakpoint->request, "filterId"));
    breakpoint_remove_stops(adapter, breakpoint);
    return breakpoint_apply(adapter, breakpoint);
}

/* A stop follows its line through a save or a reload, and the client is told where it has gone. A breakpoint
 * that has no stop is tried again after every load or save. In another game, the old numbers mean other
 * stops. */
void sync_breakpoints(Adapter *adapter, bool have_lines_moved) {
    const Revision now = session_revision(session_of(adapter));
    if (now.games != adapter->loaded.games)
        forget_stops(adapter);
    session_ignore_asserts(session_of(adapter), adapter->ignores_asserts);
    const bool has_loaded = now.loads != adapter->loaded.loads;
    if (!has_loaded && !have_lines_moved &&
        adapter->stops_version == session_stops(session_of(adapter))->version)
        return;
    const bool tries_again = has_loaded || (have_lines_moved && !adapter->drafts.count);
    for (size_t i = 0; i < adapter->breakpoints.count;) {
        ClientBreakpoint *const breakpoint = &adapter->breakpoints.items[i++];
        if (!breakpoint->stops.count && !tries_again)
            continue;
        json_t *const status = current_status(adapter, breakpoint);
        if (!status) {
            send_breakpoint_event(adapter, "removed", breakpoint->status);
            remove_breakpoint(adapter, --i);
            continue;
        }
        if (!json_equal(status, breakpoint->status))
            send_breakpoint_event(adapter, "changed", status);
        json_decref(breakpoint->status);
        breakpoint->status = status;
        if (has_loaded || have_lines_moved)
            breakpoint_keep_place(breakpoint);
    }
    adapter->loaded = now;
    adapter->stops_version = session_stops(session_of(adapter))->version;
}
