#include "dap/wishes.h"

#include <string.h>

#include "command/arguments.h"
#include "command/locations.h"
#include "dap/frames.h"
#include "dap/sources.h"

/* The hits that it is to stop at. */
typedef struct {
    int64_t ignored;
    int64_t most; /* or 0 */
    int period;   /* or 0 */
} Hitting;

static bool read_hitting(const char *text, Hitting *hitting, Text *error) {
    text = skip_spaces(text);
    const size_t length = strspn(text, "<>=%");
    const bool includes = memchr(text, '=', length);
    int64_t count = 0;
    *hitting = (Hitting){0};
    if (!*text)
        return true;
    if (length > 2 ||
        !parse_number(skip_spaces(text + length),
                      *text == '>' && !includes ? 0 : 1 + (*text == '<' && !includes), INT32_MAX, &count))
        return fail_with(error, "A hit count is N or >=N, >N, ==N, <N, <=N or %%N, and must allow some hit.");
    if (*text == '<')
        hitting->most = count - !includes;
    else
        *hitting = (Hitting){count - (*text != '>' || includes), *text == '=', *text == '%' ? (int)count : 0};
    return true;
}

/* `x is {%x}` becomes the arguments of dprintf. The caller frees them. */
static char *format_of(const char *message) {
    Text format = {0};
    Text values = {0};
    Text out = {0};
    for (const char *end = NULL; *message; message++)
        if (*message == '{' && (end = strchr(message, '}')) && end > message + 1) {
            text_add(&format, "%d");
            text_printf(&values, ",%.*s", (int)(end - message - 1), message + 1);
            message = end;
        } else {
            text_append(&format, *message == '%' ? "%%" : message, *message == '%' ? 2 : 1);
        }
    text_add(&format, "\n");
    text_add_quoted(&out, format.bytes);
    text_add(&out, text_string(&values));
    text_free(&format);
    text_free(&values);
    return text_take(&out);
}

/* Frees the spec. */
static void add_stop(Adapter *adapter, Wish *wish, StopSpec *spec, Text *error) {
    Session *const session = session_of(adapter);
    const char *const condition = skip_spaces(string_in(wish->request, "condition"));
    const char *const message = string_in(wish->request, "logMessage");
    Hitting hitting;
    spec->condition = *condition ? xstrdup(condition) : NULL;
    if (*message && has_location(spec)) {
        spec->kind = STOP_DPRINTF;
        spec->subject = format_of(message);
    }
    const bool valid = read_hitting(string_in(wish->request, "hitCondition"), &hitting, error) &&
                       (spec->kind != STOP_DPRINTF || !(hitting.most || hitting.period) ||
                        fail_with(error, "A log message can only begin at a hit, as in >=5."));
    const Stop *const stop = valid ? session_add_stop(session, spec, REFUSE_IF_LOST, error) : NULL;
    stop_spec_free(spec);
    if (!stop)
        return;
    PUSH(wish->stops, stop->number);
    wish->period = hitting.period;
    session_set_ignore_count(session, stop->number, hitting.ignored);
    if (hitting.most)
        session_limit_stop(session, stop->number, hitting.most, false);
}

/* The client's lines are those of the text that it has, so in a file that has changed they would land
 * anywhere. */
static bool locate_line(const Adapter *adapter, const Wish *wish, Location *location, Text *error) {
    const Program *const program = session_match(session_of(adapter))->programs[location->program];
    const int file = find_file(adapter, wish->source, location->program);
    if (file == NO_FILE)
        return false;
    if (program_file(program, file)->provenance == FROM_FILE &&
        source_changed(program_file(program, file), SOURCE_GHOST))
        return fail_with(error, "The file has changed; a restart loads it.");
    *location =
        location_of_line(program, location->program,
                         (FileLine){file, integer_in(wish->request, "line") + 1 - adapter->first_line});
    return location->number >= 1 || fail_with(error, "There is no such line.");
}

/* A name is any location of the prompt's, and is sought in each program unless it names one. */
static bool locate_name(const Adapter *adapter, const Wish *wish, Location *location, Text *error) {
    const char *const name = skip_spaces(string_in(wish->request, "name"));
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

static bool locate_address(const Adapter *adapter, const Wish *wish, Location *location) {
    int program = 0;
    const bool valid =
        read_address(string_in(wish->request, "instructionReference"),
                     session_match(session_of(adapter))->setup.program_count, &program, &location->number);
    location->number += integer_in(wish->request, "offset");
    return valid && program == location->program && location->number >= 0 &&
           location->number < MAX_INSTRUCTIONS;
}

static void add_breakpoints(Adapter *adapter, Wish *wish, Text *error) {
    const Setup *const setup = &session_match(session_of(adapter))->setup;
    text_set(error, wish->kind == BY_LINE ? "No ghost of this game has that file."
                                          : "No ghost of this game has that place.");
    for (int program = 0; program < setup->program_count; program++) {
        StopSpec spec = stop_spec(STOP_BREAK, program);
        bool found = setup_first_use(setup, setup->programs[program]) == program;
        if (found && wish->kind == BY_ADDRESS)
            found = locate_address(adapter, wish, &spec.location);
        else if (found)
            found = (wish->kind == BY_LINE ? locate_line : locate_name)(adapter, wish, &spec.location, error);
        if (found)
            add_stop(adapter, wish, &spec, error);
        else
            stop_spec_free(&spec);
    }
}

static void add_watch(Adapter *adapter, Wish *wish, Text *error) {
    const char *const access = string_in(wish->request, "accessType");
    const char *const id = string_in(wish->request, "dataId");
    char *end = NULL;
    const long ghost = strtol(id, &end, 10);
    if (end == id || *end != ':' || ghost < 0 ||
        ghost >= session_game(session_of(adapter))->view.ghost_count) {
        text_set(error, "This game has no such data.");
        return;
    }
    const StopKind reading = strcmp(access, "read") == 0 ? STOP_RWATCH : STOP_AWATCH;
    StopSpec spec = stop_spec(*access == 'r' ? reading : STOP_WATCH,
                              session_program_index(session_of(adapter), (int)ghost));
    spec.ghost = (int)ghost;
    spec.subject = xstrdup(end + 1);
    add_stop(adapter, wish, &spec, error);
}

static void add_catch(Adapter *adapter, Wish *wish, Text *error) {
    StopSpec spec = stop_spec(STOP_CATCH, 0);
    while (spec.event < CATCH_COUNT &&
           strcmp(catches[spec.event].name, string_in(wish->request, "filterId")) != 0)
        spec.event++;
    if (spec.event < CATCH_COUNT)
        add_stop(adapter, wish, &spec, error);
    else
        text_set(error, "There is no such event.");
}

static void describe_place(const Adapter *adapter, json_t *status, const Stop *stop) {
    const int index = stop->spec.location.program;
    const int address = set_next(&stop->addresses, 0);
    const Program *const program = session_match(session_of(adapter))->programs[index];
    set_line(adapter, status, "source", index,
             line_of(location_span(&stop->spec.location, program, address)));
    json_object_set_new(status, "instructionReference", address_json(index, address));
}

json_t *wish_grant(Adapter *adapter, Wish *wish) {
    Text error = {0};
    if (!adapter->console)
        return json_pack("{si sb ss ss}", "id", wish->id, "verified", false, "reason", "pending", "message",
                         "No game is open yet.");
    if (wish->kind == BY_DATA)
        add_watch(adapter, wish, &error);
    else if (wish->kind == BY_EVENT)
        add_catch(adapter, wish, &error);
    else
        add_breakpoints(adapter, wish, &error);
    const Stop *const stop =
        wish->stops.count ? session_find_stop(session_of(adapter), wish->stops.items[0]) : NULL;
    json_t *const status =
        json_pack("{si sb ss* so*}", "id", wish->id, "verified", stop != NULL, "reason",
                  stop ? NULL : "failed", "message", stop ? NULL : json_text(text_string(&error)));
    if (stop && has_location(&stop->spec))
        describe_place(adapter, status, stop);
    if (stop && wish->source) /* by the path that the client knows */
        json_object_set(status, "source", wish->source);
    text_free(&error);
    return status;
}

void wish_withdraw(Adapter *adapter, Wish *wish) {
    for (size_t i = 0; i < wish->stops.count; i++)
        if (session_find_stop(session_of(adapter), wish->stops.items[i]))
            session_delete_stop(session_of(adapter), wish->stops.items[i]);
    wish->stops.count = 0;
}

Wish *wish_of_stop(const Adapter *adapter, int number) {
    for (size_t i = 0; i < adapter->wishes.count; i++)
        for (size_t stop = 0; stop < adapter->wishes.items[i].stops.count; stop++)
            if (adapter->wishes.items[i].stops.items[stop] == number)
                return &adapter->wishes.items[i];
    return NULL;
}
