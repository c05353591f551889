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
void drafts_free(Adapter *adapter);

RequestHandler answer_draft;
