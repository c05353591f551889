#include "console/waiting_edit.h"

#include <string.h>

#include "asm/source_map.h"
#include "asm/versions.h"
#include "base/file.h"
#include "debug/saves.h"

static void clear_errors(WaitingEdit *waiting) {
    for (size_t i = 0; i < waiting->errors.count; i++) {
        free(waiting->errors.items[i].file);
        free(waiting->errors.items[i].text);
    }
    waiting->errors.count = 0;
}

void waiting_edit_clear(WaitingEdit *waiting) {
    clear_errors(waiting);
    free(waiting->errors.items);
    free(waiting->printed);
    *waiting = (WaitingEdit){0};
}

static bool find_place(const Session *session, const Diagnostic *item, PlacedError *error) {
    const Setup *const setup = &session_match(session)->setup;
    for (int index = 0; index < setup->program_count && item->line; index++)
        for (int file = 0; file < program_file_count(setup->programs[index]); file++) {
            const Source *const loaded = program_file(setup->programs[index], file);
            if (strcmp(loaded->name, item->file) != 0)
                continue;
            const FollowedLine line = session_loaded_line(session, index, (FileLine){file, item->line});
            *error = (PlacedError){xstrdup(loaded->name), MAX(MIN(line.line, source_line_count(loaded)), 1),
                                   line.is_gone};
            return true;
        }
    return false;
}

void waiting_edit_place(WaitingEdit *waiting, const Session *session, const Diagnostics *diagnostics) {
    const Diagnostic *unplaced = NULL;
    clear_errors(waiting);
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        PlacedError error;
        if (item->severity != SEVERITY_NOTE)
            unplaced = item->severity == SEVERITY_ERROR ? item : NULL;
        if (!unplaced || !find_place(session, item, &error))
            continue;
        error.text = xformat("%s:%d: %s\n%s", path_base(unplaced->file), unplaced->line, unplaced->message,
                             unplaced->excerpt ? unplaced->excerpt : "");
        PUSH(waiting->errors, error);
        unplaced = NULL;
    }
}
