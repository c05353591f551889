/* How `check` and `test` print a finding. */
#pragma once

#include "base/diagnostics.h"
#include "base/json.h"

/* The caller may add to it. */
json_t *json_of_diagnostic(const Diagnostic *item);
/* Says how many notes are folded away, if any are. */
void format_folded(Text *out, const char *file, size_t count);
