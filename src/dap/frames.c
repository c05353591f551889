#include "dap/frames.h"

#include "dap/sources.h"
#include "debug/frames.h"

json_t *address_json(int owner, int address) {
    return json_sprintf("0x%02x", owner << 8 | address);
}

bool read_address(const char *reference, int owners, int *owner, int *address) {
    char *end = NULL;
    const long number = strtol(reference, &end, 0);
    const bool valid = *reference && !*end && number >= 0 && number >> 8 < owners;
    *owner = valid ? (int)(number >> 8) : 0;
    *address = (int)(number & 0xff);
    return valid;
}

static int ghost_count(const Adapter *adapter) {
    return adapter->console ? session_game(session_of(adapter))->view.ghost_count : 0;
}

void send_thread_events(Adapter *adapter) {
    for (const int count = ghost_count(adapter); adapter->threads != count;) {
        const bool starts = adapter->threads < count;
        send_event(adapter, "thread",
                   json_pack("{ss si}", "reason", starts ? "started" : "exited", "threadId",
                             adapter->threads + starts));
        adapter->threads += starts ? 1 : -1;
    }
}

/* The extension needs the ghost that has stopped to come first; see contrib/vscode/arrow.js. */
bool answer_threads(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)arguments;
    json_t *const threads = json_array();
    const int first = adapter->has_extension ? MAX(adapter->stopped_thread - 1, 0) : 0;
    for (int i = 0; i < ghost_count(adapter); i++) {
        const int ghost = (first + i) % ghost_count(adapter);
        char *const name =
            xformat("Ghost %d (%s)", ghost,
                    source_basename(game_program(session_game(session_of(adapter)), ghost)->source));
        json_array_append_new(threads, json_pack("{si so}", "id", ghost + 1, "name", json_text(name)));
        free(name);
    }
    json_object_set_new(body, "threads", threads);
    return true;
}

int selected_frame(const Adapter *adapter) {
    return 1 + session_selected(session_of(adapter)) * LEVELS_PER_GHOST +
           session_frame_level(session_of(adapter));
}

bool select_frame(Adapter *adapter, int id) {
    Session *const session = session_of(adapter);
    if (id == 0 || id == selected_frame(adapter))
        return true;
    if (id < 0 || (id - 1) / LEVELS_PER_GHOST >= ghost_count(adapter))
        return refuse_request(adapter, "There is no such frame.");
    session_select(session, (id - 1) / LEVELS_PER_GHOST);
    return session_select_frame(session, (id - 1) % LEVELS_PER_GHOST, &adapter->error);
}

bool select_thread(Adapter *adapter, const json_t *arguments) {
    int id = 1 + session_selected(session_of(adapter));
    if (json_object_get(arguments, "threadId"))
        id = integer_in(arguments, "threadId");
    if (id < 1 || id > ghost_count(adapter))
        return refuse_request(adapter, "There is no thread %d.", id);
    session_select(session_of(adapter), id - 1);
    return true;
}

static json_t *frame_json(const Adapter *adapter, Frame frame, int level, const char *remark) {
    const Session *const session = session_of(adapter);
    const int program = session_program_index(session, session_selected(session));
    Text name = {0};
    format_frame(&name, session_program(session), frame);
    text_printf(&name, "%s%s", frame.site == NO_SITE ? "" : " (macro)", remark);
    json_t *const object =
        json_pack("{si so si so}", "id", selected_frame(adapter) + level, "name", json_text(name.bytes),
                  "column", MAX(frame.span.column, 1) - 1 + adapter->first_column,
                  "instructionPointerReference", address_json(program, frame.address));
    set_line(adapter, object, "source", program, line_of(frame.span));
    text_free(&name);
    return object;
}

/* VS Code draws the same arrow for each ghost whose frames it has fetched. So a ghost that is between runs
 * gets no line in the files of the ghost that has stopped. */
static void hide_second_arrow(const Adapter *adapter, json_t *frame) {
    const Session *const session = session_of(adapter);
    const int ghost = session_selected(session);
    const int stopped = adapter->stopped_thread - 1;
    const bool is_bystander = stopped >= 0 && stopped < ghost_count(adapter) && ghost != stopped &&
                              ghost != session_now(session).ghost;
    if (!is_bystander || find_file(adapter, json_object_get(frame, "source"),
                                   session_program_index(session, stopped)) == NO_FILE)
        return;
    json_object_del(frame, "source");
    json_object_update_new(frame,
                           json_pack("{si si ss}", "line", 0, "column", 0, "presentationHint", "label"));
}

/* A ghost that has not run yet is shown at its first instruction. */
bool answer_stack_trace(Adapter *adapter, const json_t *arguments, json_t *body) {
    if (!select_thread(adapter, arguments))
        return false;
    Session *const session = session_of(adapter);
    Backtrace backtrace = session_backtrace(session, session_selected(session));
    const char *remark = backtrace.ended ? " (run ended)" : "";
    if (!backtrace.frames.count) {
        PUSH(backtrace.frames, entry_frame(session_program(session)));
        remark = " (not started)";
    }
    const int count = (int)MIN(backtrace.frames.count, LEVELS_PER_GHOST);
    const int first = MAX(integer_in(arguments, "startFrame"), 0);
    const int levels = integer_in(arguments, "levels");
    json_t *const frames = json_array();
    for (int level = first; level < count && (levels <= 0 || level < first + levels); level++)
        json_array_append_new(frames,
                              frame_json(adapter, backtrace.frames.items[level], level, level ? "" : remark));
    for (size_t i = 0; i < json_array_size(frames) && adapter->has_extension; i++)
        hide_second_arrow(adapter, json_array_get(frames, i));
    json_object_set_new(body, "stackFrames", frames);
    json_object_set_new(body, "totalFrames", json_integer(count));
    free(backtrace.frames.items);
    return true;
}
