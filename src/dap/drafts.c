#include "dap/drafts.h"

#include <string.h>

#include "base/file.h"
#include "dap/breakpoints.h"
#include "dap/motions.h"

static Draft *find_draft(const Adapter *adapter, const char *path) {
    for (size_t i = 0; i < adapter->drafts.count; i++)
        if (file_same(adapter->drafts.items[i].path, path))
            return &adapter->drafts.items[i];
    return NULL;
}

const Versions *draft_versions(const Adapter *adapter, const Source *loaded) {
    Draft *const draft = loaded->provenance == FROM_FILE ? find_draft(adapter, loaded->name) : NULL;
    if (draft && draft->paired_hash != loaded->hash) {
        versions_free(&draft->versions);
        draft->versions = versions_of_file(loaded, draft->text);
        draft->paired_hash = loaded->hash;
    }
    return draft ? &draft->versions : NULL;
}

static void remove_draft(Adapter *adapter, Draft *draft) {
    free(draft->path);
    source_free(draft->text);
    versions_free(&draft->versions);
    REMOVE(adapter->drafts, (size_t)(draft - adapter->drafts.items));
}

void drafts_free(Adapter *adapter) {
    while (adapter->drafts.count)
        remove_draft(adapter, adapter->drafts.items);
    free(adapter->drafts.items);
}

static void add_draft(Adapter *adapter, const char *path, const char *text) {
    Diagnostics ignored = {0};
    Source *const source = source_from_bytes(path, text, strlen(text), &ignored);
    if (source)
        PUSH(adapter->drafts, (Draft){xstrdup(path), source, session_revision(session_of(adapter)).loads});
    diagnostics_free(&ignored);
}

/* An editor drags the arrow along as its text changes, and does not put it back if that is undone. So a draft
 * that ends with no save ends with a stop, which draws the arrow again. */
bool answer_draft(Adapter *adapter, const json_t *arguments, json_t *body) {
    (void)body;
    const char *const path = string_in(arguments, "path");
    const char *const text = json_string_value(json_object_get(arguments, "text"));
    if (!file_same(path, path))
        return refuse_request(adapter, "There is no such file.");
    Draft *const old = find_draft(adapter, path);
    const bool was_undone = old && !text && old->loads == session_revision(session_of(adapter)).loads &&
                            !adapter->console->waiting.reason;
    if (old)
        remove_draft(adapter, old);
    if (text)
        add_draft(adapter, path, text);
    sync_breakpoints(adapter, true);
    if (was_undone && adapter->stopped_thread && !adapter->stopped_event)
        queue_edit_event(adapter);
    return true;
}
