#include "dap/client_breakpoint.h"

#include <stdio.h>
#include <string.h>

#include "base/escapes.h"
#include "console/arguments.h"
#include "console/locations.h"
#include "dap/frames.h"
#include "dap/sources.h"

static bool read_hit_condition(const char *text, HitCondition *hits, Text *error) {
    char sign[3] = "";
    char digits[16] = "";
    char extra = 0;
    int64_t count = 0;
    *hits = (HitCondition){0};
    text = skip_spaces(text);
    if (!*text)
        return true;
    const size_t length = strspn(text, "<>=%");
    memcpy(sign, text, MIN(length, sizeof sign - 1));
    const bool is_number = length < sizeof sign && sscanf(text + length, "%15s %c", digits, &extra) == 1 &&
                           parse_number(digits, 0, INT32_MAX - 1, &count);
    const struct {
        const char *sign;
        HitCondition hits;
        bool allows_some;
    } forms[] = {{"", {.ignored = count - 1}, count > 0},
                 {">=", {.ignored = count - 1}, count > 0},
                 {">", {.ignored = count}, true},
                 {"==", {.ignored = count - 1, .limit = 1}, count > 0},
                 {"<", {.limit = count - 1}, count > 1},
                 {"<=", {.limit = count}, count > 0},
                 {"%", {.ignored = count - 1, .period = (int)count}, count > 0}};
    for (size_t i = 0; i < COUNT(forms) && is_number; i++)
        if (strcmp(sign, forms[i].sign) == 0 && forms[i].allows_some) {
            *hits = forms[i].hits;
            return true;
        }
    return fail_with(error, "A hit count is N or >=N, >N, ==N, <N, <=N or %%N, and must allow some hit.");
}

/* Turns a log message into the arguments of dprintf: `x is {%x}` gives `"x is %v\n",%x`. A doubled brace
 * stands for itself. The caller frees the result. */
static char *format_of(const char *message) {
    Text format = {0};
    Text values = {0};
    Text out = {0};
    for (; *message; message++) {
        const char *const end = *message == '{' ? strchr(message, '}') : NULL;
        if (strchr("{}", *message) && message[1] == *message) {
            text_append(&format, message++, 1);
        } else if (end && end > message + 1) {
            text_add(&format, "%v");
            text_printf(&values, ",%.*s", (int)(end - message - 1), message + 1);
            message = end;
        } else if (*message == '%') {
            text_add(&format, "%%");
        } else {
            text_append(&format, message, 1);
        }
    }
    text_add(&format, "\n");
    text_add_quoted(&out, format.bytes);
    text_add(&out, text_string(&values));
    text_free(&format);
    text_free(&values);
    return text_take(&out);
}

static bool same_text(const char *text, const char *other) {
    return text && other ? strcmp(text, other) == 0 : text == other;
}

/* A saved session restores the editor's breakpoints as ordinary stops, and the editor then sends them again.
 * This finds such a stop, so that a game which has just opened does not get each one twice. */
static const Stop *find_duplicate(const Adapter *adapter, const Stop *stop) {
    const Stops *const stops = session_stops(session_of(adapter));
    const StopSpec *const spec = &stop->spec;
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const other = stops->list.items[i];
        if (other != stop && other->spec.kind == spec->kind && other->spec.event == spec->event &&
            other->spec.ghost == spec->ghost && other->spec.location.program == spec->location.program &&
            other->spec.interrupt == spec->interrupt && !other->spec.temporary &&
            memcmp(&other->addresses, &stop->addresses, sizeof(Set)) == 0 &&
            same_text(other->spec.subject, spec->subject) &&
            same_text(other->spec.condition, spec->condition) && !breakpoint_of_stop(adapter, other->number))
            return other;
    }
    return NULL;
}

static bool read_hits_for(const ClientBreakpoint *breakpoint, StopKind kind, HitCondition *hits,
                          Text *error) {
    if (!read_hit_condition(string_in(breakpoint->request, "hitCondition"), hits, error))
        return false;
    if (kind == STOP_DPRINTF && (hits->limit || hits->period))
        return fail_with(error, "A log message can only begin at a hit, as in >=5.");
    return true;
}

/* Frees the spec. */
static void add_stop(Adapter *adapter, ClientBreakpoint *breakpoint, StopSpec *spec, Text *error) {
    Session *const session = session_of(adapter);
    const char *const condition = skip_spaces(string_in(breakpoint->request, "condition"));
    const char *const message = string_in(breakpoint->request, "logMessage");
    HitCondition hits;
    spec->condition = *condition ? xstrdup(condition) : NULL;
    if (*message && has_location(spec)) {
        spec->kind = STOP_DPRINTF;
        spec->subject = format_of(message);
    }
    const bool valid = read_hits_for(breakpoint, spec->kind, &hits, error);
    const Stop *const stop = valid ? session_add_stop(session, spec, error) : NULL;
    stop_spec_free(spec);
    if (!stop)
        return;
    const bool just_opened = adapter->launch || adapter->loaded.loads == 0;
    const Stop *const duplicate = just_opened ? find_duplicate(adapter, stop) : NULL;
    const int number = duplicate ? duplicate->number : stop->number;
    PUSH(breakpoint->stops, number);
    session_set_hit_condition(session, number, hits);
    if (duplicate)
        session_delete_stop(session, stop->number);
}

static bool locate_line(const Adapter *adapter, const ClientBreakpoint *breakpoint, Location *location,
                        Text *error) {
    const Program *const program = session_match(session_of(adapter))->programs[location->program];
    const json_t *const moved = breakpoint->elsewhere;
    const int file =
        find_file(adapter, moved ? json_object_get(moved, "source") : breakpoint->source, location->program);
    if (file == NO_FILE)
        return false;
    const FollowedLine line = loaded_line(adapter, location->program, file,
                                          integer_in(moved ? moved : breakpoint->request, "line"));
    if (line.is_gone)
        return fail_with(error, "This line is new; it will stop once the edit is loaded.");
    *location = location_of_line(program, location->program, (FileLine){file, line.line});
    return location->number >= 1 || fail_with(error, "There is no such line.");
}

/* A name may be any location that `break` takes. It is looked up in each program, unless it names its own. */
static bool locate_name(const Adapter *adapter, const ClientBreakpoint *breakpoint, Location *location,
                        Text *error) {
    const char *const name = skip_spaces(string_in(breakpoint->request, "name"));
    const int program = location->program;
    char *const text = *name == '#' || strchr(name, ':') ? xstrdup(name) : xformat("#%d:%s", program, name);
    const char *cursor = text;
    Console *const console = adapter->console;
    const bool found = take_location(console, &cursor, location) && at_end(console, cursor);
    if (!found)
        text_set(error, "%s", console->error.bytes);
    text_clear(&console->error);
    free(text);
    return found && location->program == program;
}

static bool locate_address(const Adapter *adapter, const ClientBreakpoint *breakpoint, Location *location) {
    int program = 0;
    const bool valid =
        read_address(string_in(breakpoint->request, "instructionReference"),
                     session_match(session_of(adapter))->setup.program_count, &program, &location->number);
    location->number += integer_in(breakpoint->request, "offset");
    return valid && program == location->program && location->number >= 0 &&
           location->number < MAX_INSTRUCTIONS;
}

/* `location` comes with its program set. Returns whether the breakpoint has a place in that program. */
static bool locate(const Adapter *adapter, const ClientBreakpoint *breakpoint, Location *location,
                   Text *error) {
    if (breakpoint->kind == BY_ADDRESS)
        return locate_address(adapter, breakpoint, location);
    if (breakpoint->kind == BY_LINE)
        return locate_line(adapter, breakpoint, location, error);
    return locate_name(adapter, breakpoint, location, error);
}

static void add_breakpoints(Adapter *adapter, ClientBreakpoint *breakpoint, Text *error) {
    const Setup *const setup = &session_match(session_of(adapter))->setup;
    text_set(error, breakpoint->kind == BY_LINE ? "No ghost of this game has that file."
                                                : "No ghost of this game has that place.");
    for (int program = 0; program < setup->program_count; program++) {
        if (setup_first_use(setup, setup->programs[program]) != program)
            continue;
        StopSpec spec = stop_spec(STOP_BREAK, program);
        if (locate(adapter, breakpoint, &spec.location, error))
            add_stop(adapter, breakpoint, &spec, error);
        else
            stop_spec_free(&spec);
    }
}

/* `access` is "read", "write" or "readWrite". */
static StopKind watch_kind(const char *access) {
    if (strcmp(access, "read") == 0)
        return STOP_RWATCH;
    return *access == 'r' ? STOP_AWATCH : STOP_WATCH;
}

/* answer_data_breakpoint_info() made the id, as GHOST:EXPRESSION. */
static void add_watch(Adapter *adapter, ClientBreakpoint *breakpoint, Text *error) {
    const char *const access = string_in(breakpoint->request, "accessType");
    const char *const id = string_in(breakpoint->request, "dataId");
    char *end = NULL;
    const long ghost = strtol(id, &end, 10);
    if (end == id || *end != ':' || ghost < 0 ||
        ghost >= session_game(session_of(adapter))->view.ghost_count) {
        text_set(error, "This game has no such data.");
        return;
    }
    StopSpec spec = stop_spec(watch_kind(access), session_program_index(session_of(adapter), (int)ghost));
    spec.ghost = (int)ghost;
    spec.subject = xstrdup(end + 1);
    add_stop(adapter, breakpoint, &spec, error);
}

static void add_catch(Adapter *adapter, ClientBreakpoint *breakpoint, Text *error) {
    StopSpec spec = stop_spec(STOP_CATCH, 0);
    while (spec.event < EVENT_COUNT &&
           strcmp(events[spec.event].name, string_in(breakpoint->request, "filterId")) != 0)
        spec.event++;
    if (spec.event < EVENT_COUNT)
        add_stop(adapter, breakpoint, &spec, error);
    else
        text_set(error, "There is no such event.");
}

/* The source is given as the client gave it, unless the line has moved to another file. */
static void describe_place(const Adapter *adapter, json_t *status, const Stop *stop, json_t *source) {
    const int index = stop->spec.location.program;
    const int address = set_next(&stop->addresses, 0);
    const Program *const program = session_match(session_of(adapter))->programs[index];
    const FileLine line = line_of(location_span(&stop->spec.location, program, address));
    set_line(adapter, status, "source", index, line);
    if (source && find_file(adapter, source, index) == line.file)
        json_object_set(status, "source", source);
    json_object_set_new(status, "instructionReference", address_json(index, address));
}

static json_t *status_of(const Adapter *adapter, const ClientBreakpoint *breakpoint, const Stop *stop,
                         const char *problem) {
    json_t *const status =
        json_pack("{si sb ss* so*}", "id", breakpoint->id, "verified", !problem, "reason",
                  problem ? "failed" : NULL, "message", problem ? json_text(problem) : NULL);
    if (stop && has_location(&stop->spec))
        describe_place(adapter, status, stop, breakpoint->source);
    return status;
}

json_t *breakpoint_status(const Adapter *adapter, const ClientBreakpoint *breakpoint) {
    const Stop *stop = NULL;
    for (size_t i = 0; i < breakpoint->stops.count && !(stop && stop_is_live(stop)); i++) {
        const Stop *const other = session_find_stop(session_of(adapter), breakpoint->stops.items[i]);
        if (other)
            stop = other;
    }
    if (!stop)
        return NULL;
    if (stop->lost)
        return status_of(adapter, breakpoint, NULL, "It names something that the program no longer has.");
    return status_of(adapter, breakpoint, stop,
                     stop->enabled ? NULL : "It is disabled, or has had all its hits.");
}

json_t *breakpoint_apply(Adapter *adapter, ClientBreakpoint *breakpoint) {
    Text error = {0};
    if (!adapter->console)
        return json_pack("{si sb ss ss}", "id", breakpoint->id, "verified", false, "reason", "pending",
                         "message", "No game is open yet.");
    if (breakpoint->kind == BY_DATA)
        add_watch(adapter, breakpoint, &error);
    else if (breakpoint->kind == BY_EVENT)
        add_catch(adapter, breakpoint, &error);
    else
        add_breakpoints(adapter, breakpoint, &error);
    json_t *const status = breakpoint->stops.count
                               ? breakpoint_status(adapter, breakpoint)
                               : status_of(adapter, breakpoint, NULL, text_string(&error));
    text_free(&error);
    return status;
}

void breakpoint_keep_place(ClientBreakpoint *breakpoint) {
    json_t *const line = json_object_get(breakpoint->status, "line");
    json_t *const source = json_object_get(breakpoint->status, "source");
    if (breakpoint->kind != BY_LINE || !line)
        return;
    json_decref(breakpoint->elsewhere);
    breakpoint->elsewhere = json_equal(source, breakpoint->source) ? NULL : json_incref(breakpoint->status);
    if (!breakpoint->elsewhere)
        json_object_set(breakpoint->request, "line", line);
}

ClientBreakpoint breakpoint_for_stop(Adapter *adapter, const Stop *stop) {
    ClientBreakpoint breakpoint = {.id = ++adapter->last_breakpoint_id, .kind = BY_LINE, .was_typed = true};
    PUSH(breakpoint.stops, stop->number);
    breakpoint.status = breakpoint_status(adapter, &breakpoint);
    breakpoint.source = json_incref(json_object_get(breakpoint.status, "source"));
    breakpoint.request = json_pack("{sO}", "line", json_object_get(breakpoint.status, "line"));
    return breakpoint;
}

void breakpoint_remove_stops(Adapter *adapter, ClientBreakpoint *breakpoint) {
    for (size_t i = 0; i < breakpoint->stops.count; i++)
        if (session_find_stop(session_of(adapter), breakpoint->stops.items[i]))
            session_delete_stop(session_of(adapter), breakpoint->stops.items[i]);
    breakpoint->stops.count = 0;
}

ClientBreakpoint *breakpoint_of_stop(const Adapter *adapter, int number) {
    for (size_t i = 0; i < adapter->breakpoints.count; i++)
        for (size_t stop = 0; stop < adapter->breakpoints.items[i].stops.count; stop++)
            if (adapter->breakpoints.items[i].stops.items[stop] == number)
                return &adapter->breakpoints.items[i];
    return NULL;
}
