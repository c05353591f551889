#include "dap/launch.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "console/notices.h"
#include "console/reloading.h"
#include "dap/breakpoints.h"
#include "dap/console.h"
#include "dap/frames.h"
#include "dap/motions.h"
#include "dap/sources.h"
#include "debug/changes.h"

/* Only the events that are often wanted. An editor lists them above the user's own breakpoints. */
static json_t *exception_filters(void) {
    static const struct {
        EventId event;
        const char *label;
    } offered[] = {{EVENT_ASSERT, "An assert fails"},
                   {EVENT_FAULT, "A run faults"},
                   {EVENT_BUDGET, "A run spends its budget"},
                   {EVENT_DEATH, "Lambda-Man is caught"}};
    json_t *const filters = json_array();
    for (size_t i = 0; i < COUNT(offered); i++)
        json_array_append_new(filters,
                              json_pack("{ss ss sb sb}", "filter", events[offered[i].event].name, "label",
                                        offered[i].label, "default", offered[i].event == EVENT_ASSERT,
                                        "supportsCondition", true));
    return filters;
}

bool answer_initialize(Adapter *adapter, const json_t *arguments, json_t *body) {
    static const char *const capabilities[] = {"supportsConfigurationDoneRequest",
                                               "supportsFunctionBreakpoints",
                                               "supportsConditionalBreakpoints",
                                               "supportsHitConditionalBreakpoints",
                                               "supportsLogPoints",
                                               "supportsInstructionBreakpoints",
                                               "supportsDataBreakpoints",
                                               "supportsExceptionFilterOptions",
                                               "supportsExceptionInfoRequest",
                                               "supportsStepBack",
                                               "supportsSteppingGranularity",
                                               "supportsRestartRequest",
                                               "supportsTerminateRequest",
                                               "supportsEvaluateForHovers",
                                               "supportsSetVariable",
                                               "supportsSetExpression",
                                               "supportsCompletionsRequest",
                                               "supportsReadMemoryRequest",
                                               "supportsWriteMemoryRequest",
                                               "supportsDisassembleRequest",
                                               "supportsDelayedStackTraceLoading"};
    if (strcmp(string_in(arguments, "pathFormat"), "uri") == 0)
        return refuse_request(adapter, "Sources are named by paths here, not by URIs.");
    adapter->first_line = !json_is_false(json_object_get(arguments, "linesStartAt1"));
    adapter->first_column = !json_is_false(json_object_get(arguments, "columnsStartAt1"));
    adapter->supports_invalidated = is_true_in(arguments, "supportsInvalidatedEvent");
    adapter->supports_memory_event = is_true_in(arguments, "supportsMemoryEvent");
    adapter->is_helix = strcmp(string_in(arguments, "clientID"), "hx") == 0;
    adapter->is_initialised = true;
    for (size_t i = 0; i < COUNT(capabilities); i++)
        json_object_set_new(body, capabilities[i], json_true());
    json_object_set_new(body, "exceptionBreakpointFilters", exception_filters());
    json_object_set_new(body, "completionTriggerCharacters", json_pack("[sss]", "%", "$", " "));
    return true;
}

void ask_for_breakpoints(Adapter *adapter) {
    if (!adapter->has_asked_for_breakpoints)
        send_event(adapter, "initialized", NULL);
    adapter->has_asked_for_breakpoints = true;
}

/* Sends each diagnostic to the debug console with its place, which a click opens. The request's error gets
 * the first line of each. */
static bool refuse_with_diagnostics(Adapter *adapter, Diagnostics *diagnostics) {
    text_clear(&adapter->error);
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        Text text = {0};
        Text visible = {0};
        diagnostic_format(item, &text);
        text_add_visible(&visible, text.bytes);
        json_t *const body = json_pack("{ss so}", "category", "stderr", "output", json_text(visible.bytes));
        if (item->line)
            json_object_update_new(body, json_pack("{so si si}", "source", file_json(adapter, item->file),
                                                   "line", item->line - 1 + adapter->first_line, "column",
                                                   MAX(item->column, 1) - 1 + adapter->first_column));
        send_event(adapter, "output", body);
        text_printf(&adapter->error, "%s%.*s", i ? "\n" : "", (int)strcspn(visible.bytes, "\n"),
                    visible.bytes);
        text_free(&text);
        text_free(&visible);
    }
    diagnostics_free(diagnostics);
    return false;
}

/* Leaves the folder out of the path of a file in it, so that messages are short. */
static const char *within_folder(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    const bool is_within = strncmp(path, folder, length) == 0 && path[length] == '/';
    return is_within && file_same(path, path + length + 1) ? path + length + 1 : path;
}

static bool read_command_line(Adapter *adapter, const json_t *arguments, Lines *words) {
    const char *const program = within_folder(string_in(arguments, "program"), adapter->folder);
    const json_t *const given = json_object_get(arguments, "args");
    bool valid = !given || json_is_null(given) || json_is_array(given);
    if (*program)
        PUSH(*words, xformat("%s%s", *program == '-' ? "./" : "", program));
    for (size_t i = 0; valid && i < json_array_size(given); i++) {
        const char *const word = json_string_value(json_array_get(given, i));
        valid = word;
        if (word)
            PUSH(*words, xstrdup(word));
    }
    if (!valid)
        return refuse_request(adapter, "'args' must be a list of strings, such as [\"--maze\", \"grid\"].");
    if (!words->count)
        return refuse_request(adapter,
                              "'program' must name a ghost: a file, or a bundled one such as brilliant.");
    return true;
}

static bool run_startup(Adapter *adapter, Lines *commands) {
    bool succeeded = true;
    console_attach(adapter->console, adapter_front_end(adapter));
    print_warning_count(adapter->console);
    for (size_t i = 0; i < commands->count && succeeded; i++)
        succeeded = run_command(adapter, commands->items[i]);
    lines_clear(commands);
    drop_stopped_event(adapter);
    return succeeded;
}

static json_t *game_arguments_of(const json_t *arguments) {
    return json_pack("[O? O? O?]", json_object_get(arguments, "program"), json_object_get(arguments, "args"),
                     json_object_get(arguments, "cwd"));
}

/* Leaves the console null on errors. */
static void open_console_for(Adapter *adapter, const json_t *arguments, Lines *commands) {
    Diagnostics diagnostics = {0};
    Lines words = {0};
    adapter->console = NULL;
    if (adapter->host.enter_folder(adapter->folder) != 0)
        report_error(&diagnostics, (Place){string_in(arguments, "cwd")}, "cannot be the folder: %s",
                     strerror(errno));
    else if (read_command_line(adapter, arguments, &words))
        adapter->console = adapter->host.open(adapter->host.context, &words, commands, &diagnostics);
    if (!adapter->console && diagnostics.errors)
        refuse_with_diagnostics(adapter, &diagnostics);
    diagnostics_free(&diagnostics);
    lines_clear(&words);
}

/* If this fails, the game that was open stays open, in its folder. */
static bool open_game(Adapter *adapter, const json_t *arguments) {
    Console *const old = adapter->console;
    char *const old_folder = adapter->folder;
    Lines commands = {0};
    adapter->folder = path_absolute(string_in(arguments, "cwd"), adapter->host.first_folder);
    open_console_for(adapter, arguments, &commands);
    if (!adapter->console || !run_startup(adapter, &commands)) {
        if (adapter->console)
            console_free(adapter->console);
        free(adapter->folder);
        adapter->console = old;
        adapter->folder = old_folder;
        adapter->host.enter_folder(old_folder);
        return false;
    }
    free(old_folder);
    if (old)
        console_free(old);
    forget_stops(adapter);
    adapter->motions_at_end = 0;
    json_decref(adapter->game_arguments);
    adapter->game_arguments = game_arguments_of(arguments);
    adapter->has_extension = is_true_in(arguments, "hasExtension");
    adapter->no_debug = is_true_in(arguments, "noDebug");
    adapter->stops_on_entry = is_true_in(arguments, "stopOnEntry") && !adapter->no_debug;
    return true;
}

bool answer_launch(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    adapter->has_tried_launch = true;
    if (adapter->console)
        return refuse_request(adapter, "A game is open already.");
    return open_game(adapter, arguments);
}

bool answer_configuration_done(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    (void)body;
    adapter->is_configured = true;
    return true;
}

/* A session opens at the first instruction of the first run, where `continue` would miss a breakpoint. So a
 * game that has not been moved or changed is played from the origin, before any tick. */
static void begin(Adapter *adapter) {
    const Session *const session = session_of(adapter);
    if (adapter->stops_on_entry) {
        queue_stopped_event(adapter, "entry");
        return;
    }
    const bool untouched =
        same_moment(session_now(session), session_start(session)) && !session_changes(session)->count;
    drop_stopped_event(adapter);
    adapter->pending = (PendingMotion){.wanted = true, .motion = MOTION_CONTINUE, .from_origin = untouched};
}

void start_if_ready(Adapter *adapter) {
    if (!adapter->launch)
        return;
    ask_for_breakpoints(adapter);
    if (!adapter->is_configured)
        return;
    send_response(adapter, adapter->launch, NULL);
    json_decref(adapter->launch);
    adapter->launch = NULL;
    send_thread_events(adapter);
    begin(adapter);
}

/* A reload returns to the same moment, unless the game was over: then it starts again. */
static bool reload(Adapter *adapter) {
    Session *const session = session_of(adapter);
    const bool was_over = has_seen_the_end(adapter);
    Arrival arrival;
    Diagnostics diagnostics = {0};
    if (!console_reload(adapter->console, &arrival, &diagnostics))
        return refuse_with_diagnostics(adapter, &diagnostics);

    if (was_over) {
        session_restart(session);
        begin(adapter);
    } else {
        queue_arrival(adapter, &arrival);
    }
    return true;
}

/* A failure is reported as output, and the answer is success. After any other answer, VS Code ignores the
 * adapter, though the session seems alive. */
bool answer_restart(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    const json_t *const launch = json_object_get(arguments, "arguments");
    json_t *const game = game_arguments_of(launch);
    const bool is_same = !json_object_size(launch) || json_equal(game, adapter->game_arguments);
    json_decref(game);
    const bool restarted = is_same ? reload(adapter) : open_game(adapter, launch);
    if (restarted && !is_same)
        begin(adapter);
    if (restarted)
        return true;
    char *const message = xformat("Not restarted: %s\n", text_string(&adapter->error));
    text_clear(&adapter->error);
    send_important(adapter, message);
    free(message);
    queue_stopped_event(adapter, "pause");
    json_object_set_new(adapter->stopped_event, "description", json_string("Not restarted"));
    return true;
}

bool answer_terminate(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    (void)body;
    adapter->console->exit.quitting = true;
    return true;
}

bool answer_disconnect(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    (void)body;
    adapter->is_over = true;
    return true;
}
