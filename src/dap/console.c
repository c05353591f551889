#include "dap/console.h"

#include <ctype.h>
#include <string.h>

#include "command/completion.h"
#include "console/command.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "console/reloading.h"
#include "dap/breakpoints.h"
#include "dap/frames.h"
#include "dap/motions.h"
#include "dap/sources.h"
#include "dap/variables.h"
#include "debug/stops.h"

static void write_output(void *context, Tone tone, const char *text) {
    add_output(context, tone, text);
}

/* The client learns of a slow command, so that the user can pause it, and the user of a slow load. While the
 * game plays, a save is only announced. */
static void show_progress(void *context, const Game *game) {
    enum { REPORTS_UNTIL_SLOW = 100 };
    Adapter *const adapter = context;
    (void)game;
    if (adapter->is_loading) {
        if (++adapter->progress == REPORTS_UNTIL_SLOW)
            notify(adapter->console, "Playing the edited game up to this tick...\n");
    } else if (adapter->collects_results) {
        if (++adapter->progress < REPORTS_UNTIL_SLOW)
            return;
        if (!adapter->seems_running)
            send_continued_event(adapter);
        adapter->seems_running = true;
    } else if (adapter->seems_running) {
        adapter->has_seen_save |= console_take_saves(adapter->console, false) != SAVES_AS_BEFORE;
    }
    flush_output(adapter);
}

FrontEnd adapter_front_end(Adapter *adapter) {
    return (FrontEnd){.write = write_output,
                      .arrive = queue_arrival,
                      .progress_hooks = {adapter->host.interrupted, show_progress, adapter},
                      .context = adapter,
                      .takes_saves = true};
}

bool run_command(Adapter *adapter, const char *line) {
    Console *const console = adapter->console;
    const bool succeeded = console_execute(console, line);
    if (!succeeded)
        text_set(&adapter->error, "%s", text_string(&console->error));
    text_clear(&console->error);
    console->script.error_names_line = false;
    return succeeded;
}

/* A hover comes with its place, which may be in another proc or macro than the selected frame. */
static bool inspect(Adapter *adapter, const json_t *arguments, json_t *body) {
    Session *const session = session_of(adapter);
    const char *const text = string_in(arguments, "expression");
    const json_t *const source = json_object_get(arguments, "source");
    const int program = session_program_index(session, session_selected(session));
    const int file = source ? find_file(adapter, source, program) : NO_FILE;
    if (source && file == NO_FILE)
        return refuse_request(adapter, "The selected ghost does not run this file.");
    ShownValue value;
    const bool valid =
        source
            ? session_inspect_on_line(
                  session,
                  (FileLine){file, loaded_line(adapter, program, file, integer_in(arguments, "line")).line},
                  text, &value, &adapter->error)
            : session_inspect(session, text, &value, &adapter->error);
    if (valid)
        describe_value(adapter, body, "result", &value);
    return valid;
}

/* For a text that failed as an expression: whether it was meant as one, so that its own error is the one to
 * show. `c / 0` was, but `p/x c` and `brek 7` were not. */
static bool seems_an_expression(const Adapter *adapter, const char *text, const Command *command) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    const char *const rest = skip_spaces(text + length);
    const Operator sign = operator_at(rest);
    if (!length || isdigit((unsigned char)*text))
        return *text && *text != '#' && !command;
    const bool begins_argument = (*rest == '/' && isalpha((unsigned char)rest[1])) ||
                                 rest > text + length; /* as in `prnt/x` and `brek *3` */
    if (*rest == '=' || (sign != NO_OPERATOR && ((!command && !begins_argument) ||
                                                 space_length(rest + strlen(operators[sign].sign)))))
        return true;
    ShownValue value;
    Text ignored = {0};
    char *const word = xstrndup(text, length);
    const bool is_value = session_inspect(session_of(adapter), word, &value, &ignored);
    free(word);
    text_free(&ignored);
    return !command && (is_value || (*rest == '(' && rest == text + length));
}

/* Evaluates the text if it is an expression, as other debug consoles do, and returns whether it was. A
 * command's full name wins over an expression, but an abbreviation does not, or the register `d` would delete
 * every breakpoint. */
static bool try_as_expression(Adapter *adapter, const char *text, json_t *body) {
    text = skip_spaces(text);
    const char *cursor = text;
    const Command *const command = command_find(adapter->console->commands, &cursor, NULL);
    const size_t length = command_name_length(text);
    const bool is_command = command && (*text == '!' || (length != 1 && length == strlen(command->name)));
    if (is_command || console_is_collecting(adapter->console) || strchr(text, '\n'))
        return false;
    ShownValue value;
    if (session_evaluate_all(session_of(adapter), text, &value, &adapter->error)) {
        describe_value(adapter, body, "result", &value);
        return true;
    }
    if (!seems_an_expression(adapter, text, command))
        text_clear(&adapter->error);
    return adapter->error.length;
}

static bool run_lines(Adapter *adapter, const char *text, json_t *body) {
    char *const lines = xstrdup(text);
    bool succeeded = true;
    flush_output(adapter);
    adapter->collects_results = true;
    adapter->progress = 0;
    for (char *rest = lines; rest && succeeded && !adapter->console->exit.quitting;) {
        char *const line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        succeeded = run_command(adapter, line);
    }
    if (console_is_collecting(adapter->console))
        add_output(adapter, TONE_RESULT, "(unfinished)");
    adapter->collects_results = false;
    free(lines);
    Text *const output = &adapter->output;
    const bool is_result = succeeded && adapter->output_tone == TONE_RESULT;
    if (is_result && output->length && output->bytes[output->length - 1] == '\n')
        output->bytes[--output->length] = '\0';
    json_object_set_new(body, "result", json_text(is_result ? text_string(output) : ""));
    json_object_set_new(body, "variablesReference", json_integer(0));
    if (is_result)
        text_clear(output);
    return succeeded;
}

static bool select_fresh_frame(Adapter *adapter, int frame) {
    if (frame == adapter->stale_frame)
        return true;
    adapter->stale_frame = 0;
    return select_frame(adapter, frame);
}

/* After a command, the frame that it ran in or selected stays selected. A `stopped` event makes the editor
 * follow it to another ghost. */
bool answer_evaluate(Adapter *adapter, const json_t *arguments, json_t *body) {
    const char *const text = string_in(arguments, "expression");
    const char *const context = string_in(arguments, "context");
    const int frame = integer_in(arguments, "frameId");
    if (!select_fresh_frame(adapter, frame))
        return false;
    if (*context && strcmp(context, "repl") != 0)
        return inspect(adapter, arguments, body);
    if (try_as_expression(adapter, text, body))
        return !adapter->error.length;
    const int ghost = session_selected(session_of(adapter));
    const int last_stop = session_stops(session_of(adapter))->last_number;
    const uint64_t games = session_revision(session_of(adapter)).games;
    const bool succeeded = run_lines(adapter, text, body);
    if (games == session_revision(session_of(adapter)).games)
        announce_breakpoints(adapter, last_stop);
    adapter->keeps_selection = true;
    if (adapter->has_extension && frame != selected_frame(adapter) &&
        (adapter->stopped_event || session_selected(session_of(adapter)) != ghost))
        adapter->stale_frame = frame; /* a command that is typed at once still comes with it */
    if (!adapter->stopped_event && !adapter->pending.wanted &&
        (adapter->seems_running || session_selected(session_of(adapter)) != ghost))
        queue_stopped_event(adapter, adapter->seems_running ? "pause" : "step");
    return succeeded;
}

/* The protocol counts columns in UTF-16 units. Returns how many this byte of UTF-8 adds. */
static int utf16_units(char byte) {
    return (((unsigned char)byte & 0xc0) != 0x80) + ((unsigned char)byte >= 0xf0);
}

static void add_targets(const Adapter *adapter, json_t *targets, const char *line, int column) {
    const char *const breaks = console_word_breaks(adapter->console, line);
    size_t start = strlen(line);
    int length = 0;
    Lines matches = {0};
    while (start > 0 && !strchr(breaks, line[start - 1]))
        length += utf16_units(line[--start]);
    console_complete(adapter->console, line, start, line + start, &matches);
    for (size_t i = 0; i < matches.count; i++)
        json_array_append_new(targets, json_pack("{so si si}", "label", json_text(matches.items[i]), "start",
                                                 column - length + adapter->first_column, "length", length));
    lines_clear(&matches);
}

bool answer_completions(Adapter *adapter, const json_t *arguments, json_t *body) {
    const char *text = string_in(arguments, "text");
    for (int line = adapter->first_line; line < integer_in(arguments, "line") && strchr(text, '\n'); line++)
        text = strchr(text, '\n') + 1;
    if (!select_fresh_frame(adapter, integer_in(arguments, "frameId")))
        return false;
    size_t length = 0;
    int column = 0;
    while (text[length] &&
           (column < integer_in(arguments, "column") - adapter->first_column || !utf16_units(text[length])))
        column += utf16_units(text[length++]);
    char *const line = xstrndup(text, length);
    char *const printing = xformat("print %s", line);
    const char *cursor = line;
    json_t *const targets = json_array();
    add_targets(adapter, targets, line, column);
    if (!strchr(line, ' ') || !command_find(adapter->console->commands, &cursor, NULL))
        add_targets(adapter, targets, printing, column);
    json_object_set_new(body, "targets", targets);
    free(line);
    free(printing);
    return true;
}
