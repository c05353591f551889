#include "dap/console.h"

#include <string.h>

#include "command/completion.h"
#include "console/command.h"
#include "console/interpreter.h"
#include "dap/frames.h"
#include "dap/motions.h"
#include "dap/variables.h"

static void write_output(void *context, Tone tone, const char *text) {
    add_output(context, tone, text);
}

/* Tells the client that a slow command is running, so that the user can pause it. */
static void show_progress(void *context, const Game *game) {
    enum { REPORTS_UNTIL_SLOW = 100 };
    Adapter *const adapter = context;
    (void)game;
    if (adapter->collects_results && ++adapter->progress < REPORTS_UNTIL_SLOW)
        return;
    flush_output(adapter);
    if (adapter->collects_results && !adapter->seems_running) {
        adapter->seems_running = true;
        send_event(adapter, "continued", json_pack("{si sb}", "threadId", 1, "allThreadsContinued", true));
    }
}

FrontEnd adapter_front_end(Adapter *adapter) {
    return (FrontEnd){.write = write_output,
                      .arrive = queue_arrival,
                      .progress_hooks = {adapter->host.interrupted, show_progress, adapter},
                      .context = adapter};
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

static bool inspect(Adapter *adapter, const char *text, json_t *body) {
    ShownValue value;
    if (!session_inspect(session_of(adapter), text, &value, &adapter->error))
        return false;
    describe_value(adapter, body, "result", &value);
    return true;
}

/* Evaluates the text if it is an expression, as other debug consoles do. A command's full name wins over an
 * expression, but an abbreviation does not, or the register `d` would delete every breakpoint. */
static bool try_as_expression(Adapter *adapter, const char *text, json_t *body) {
    text = skip_spaces(text);
    const char *cursor = text;
    const Command *const command = command_find(adapter->console->commands, &cursor, NULL);
    const size_t length = command_name_length(text);
    const bool is_command = command && (*text == '!' || (length != 1 && length == strlen(command->name)));
    if (is_command || console_is_collecting(adapter->console) || strchr(text, '\n'))
        return false;
    ShownValue value;
    const bool valid = session_evaluate_all(session_of(adapter), text, &value, &adapter->error);
    text_clear(&adapter->error);
    if (valid)
        describe_value(adapter, body, "result", &value);
    return valid;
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

/* After a command, the frame that it ran in or selected stays selected. A `stopped` event makes the editor
 * follow it to another ghost. */
bool answer_evaluate(Adapter *adapter, const json_t *arguments, json_t *body) {
    const char *const text = string_in(arguments, "expression");
    const char *const context = string_in(arguments, "context");
    if (!select_frame(adapter, integer_in(arguments, "frameId")))
        return false;
    if (*context && strcmp(context, "repl") != 0)
        return inspect(adapter, text, body);
    if (try_as_expression(adapter, text, body))
        return true;
    const int ghost = session_selected(session_of(adapter));
    const bool succeeded = run_lines(adapter, text, body);
    adapter->keeps_selection = true;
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
    if (!select_frame(adapter, integer_in(arguments, "frameId")))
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
