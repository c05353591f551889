/* The texts that the editor has not saved. Its lines are those of such a draft, and not of the file on disk.
 */
#pragma once

#include "asm/versions.h"
#include "dap/adapter.h"

struct Draft {
    char *path;
    Source *text;
    uint64_t loads; /* the Revision's count when it came */
    Versions versions;
    uint64_t paired_hash; /* of the loaded text in `versions` */
};

/* The versions of a loaded file and its draft, or null if it has none. */
const Versions *draft_versions(const Adapter *adapter, const Source *loaded);
/* Null if the file has none. */
Draft *find_draft(const Adapter *adapter, const char *path);
void add_draft(Adapter *adapter, const char *path, const char *text);
void remove_draft(Adapter *adapter, Draft *draft);
void drafts_free(Adapter *adapter);
