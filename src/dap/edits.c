#include "dap/edits.h"

#include "console/reloading.h"
#include "dap/breakpoints.h"
#include "dap/drafts.h"
#include "dap/motions.h"
#include "dap/sources.h"

/* A `stopped` event moves the arrow to its line in the saved text. */
void take_saves(Adapter *adapter) {
    if (!adapter->console || adapter->is_over)
        return;
    const bool is_stopped = !adapter->pending.wanted && !adapter->launch;
    const bool was_over = has_seen_the_end(adapter);
    adapter->host.set_work(adapter->host.context, WORK_LOADING); /* or a restart would lose the tick */
    adapter->is_loading = true;
    adapter->progress = 0;
    const SavesOutcome outcome = console_take_saves(adapter->console, is_stopped);
    adapter->is_loading = false;
    adapter->host.set_work(adapter->host.context, WORK_STOPPABLE);
    if (outcome == SAVES_AS_BEFORE && !adapter->has_seen_save)
        return;
    adapter->has_seen_save = false;
    if (was_over)
        adapter->motions_at_end = session_revision(session_of(adapter)).motions;
    sync_breakpoints(adapter, true);
    if (is_stopped && !adapter->stopped_event)
        queue_edit_event(adapter);
    else if (outcome == SAVES_CHANGED_CODE) /* the stop was in the old program */
        queue_stopped_event(adapter, "edit");
}

static bool is_loaded(const Adapter *adapter, const json_t *source) {
    for (int program = 0; program < session_match(session_of(adapter))->setup.program_count; program++)
        if (find_file(adapter, source, program) != NO_FILE)
            return true;
    return false;
}

/* An editor drags the arrow along as its text changes, and does not put it back if that is undone. So a draft
 * that ends with no save ends with a stop, which draws the arrow again. */
bool answer_draft(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    const char *const path = string_in(arguments, "path");
    const char *const text = json_string_value(json_object_get(arguments, "text"));
    Draft *const old = find_draft(adapter, path);
    const bool was_undone = old && !text && old->loads == session_revision(session_of(adapter)).loads &&
                            !adapter->console->waiting.reason;
    if (old)
        remove_draft(adapter, old);
    if (text && is_loaded(adapter, arguments))
        add_draft(adapter, path, text);
    sync_breakpoints(adapter, true);
    if (was_undone && adapter->stopped_thread && !adapter->stopped_event)
        queue_edit_event(adapter);
    return true;
}
