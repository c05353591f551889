#include "debug/files.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "debug/motion.h"
#include "debug/names.h"
#include "debug/state.h"

bool session_open(Session *session, const MatchOptions *options, Diagnostics *diagnostics) {
    Match *const match = match_open_for_debugging(options, diagnostics);
    if (!match)
        return false;
    loaded_game_close(&session->loaded);
    if (session->ownership == OWNS_MATCH)
        match_free(session->loaded.match);
    session_forget_user_state(session);
    session->revision.games++;
    session->ownership = OWNS_MATCH;
    session->selected = 0;
    loaded_game_open(session, match);
    session_lift_names(session);
    session_go_to_start(session);
    return true;
}

static bool differs(const char *name, const char *loaded, Provenance provenance, uint64_t hash,
                    uint64_t saved) {
    const bool prefixed =
        provenance == FROM_BUNDLE && strncmp(name, BUNDLED_PREFIX, strlen(BUNDLED_PREFIX)) == 0;
    return hash != saved && (strcmp(name + (prefixed ? strlen(BUNDLED_PREFIX) : 0), loaded) == 0 ||
                             (provenance == FROM_FILE && file_same(name, loaded)));
}

static bool source_differs(const char *name, const Source *source, uint64_t saved) {
    return differs(name, source->name, source->provenance, source->hash, saved);
}

bool session_file_differs(const Session *session, const char *name, uint64_t hash) {
    const Match *const match = session_match(session);
    const Lambdaman *const lambdaman = match->lambdaman;
    for (int i = 0; i < match->setup.program_count; i++)
        for (int file = 0; file < program_file_count(match->programs[i]); file++)
            if (source_differs(name, program_file(match->programs[i], file), hash))
                return true;
    return source_differs(name, match->maze->source, hash) ||
           differs(name, lambdaman->name, lambdaman->provenance, lambdaman->hash, hash);
}

/* Tries brilliant.g, brilliant-2.g and so on, so that nothing is replaced. */
static bool copy_bundled(Source *source, Text *error) {
    const int stem = (int)strcspn(source->name, ".");
    char *name = xstrdup(source->name);
    struct stat status;
    for (int number = 2; lstat(name, &status) == 0; number++) {
        free(name);
        name = xformat("%.*s-%d%s", stem, source->name, number, source->name + stem);
    }
    Text content = {0};
    source_format(&content, source);
    const bool copied = file_create(name, &content, error);
    text_free(&content);
    free(copied ? source->name : name);
    if (copied) {
        source->name = name;
        source->provenance = FROM_FILE;
    }
    return copied;
}

const char *session_editable_file(Session *session, int program, int file, Text *error) {
    Source *const source = program_file(session->loaded.match->programs[program], file);
    if (source->provenance == FROM_BUNDLE) {
        session->revision.loads++; /* the file's name changes */
        return copy_bundled(source, error) ? source->name : NULL;
    }
    if (source->provenance == FROM_FILE)
        return source->name;
    text_set(error, "%s is a pipe, which cannot be edited.", source->name);
    return NULL;
}
