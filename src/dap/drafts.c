#include "dap/drafts.h"

#include <string.h>

#include "base/file.h"

Draft *find_draft(const Adapter *adapter, const char *path) {
    for (size_t i = 0; i < adapter->drafts.count; i++)
        if (strcmp(adapter->drafts.items[i].path, path) == 0 ||
            file_same(adapter->drafts.items[i].path, path))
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

void remove_draft(Adapter *adapter, Draft *draft) {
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

void add_draft(Adapter *adapter, const char *path, const char *text) {
    Diagnostics ignored = {0};
    Source *const source = source_from_bytes(path, text, strlen(text), &ignored);
    if (source)
        PUSH(adapter->drafts, (Draft){xstrdup(path), source, session_revision(session_of(adapter)).loads});
    diagnostics_free(&ignored);
}
