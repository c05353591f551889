#include "cli/findings.h"

json_t *json_of_diagnostic(const Diagnostic *item) {
    return json_pack("{so si si ss ss? so}", "file", json_text(item->file), "line", item->line, "column",
                     item->column, "severity", severity_name(item->severity), "check", item->check, "message",
                     json_text(item->message));
}

void format_folded(Text *out, const char *file, size_t count) {
    if (count)
        text_printf(out, "%s: %zu note%s on what is usually harmless; --notes shows %s.\n", file, count,
                    plural(count), count == 1 ? "it" : "them");
}
