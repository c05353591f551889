#include "debug/files.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "debug/motion.h"
#include "debug/names.h"
#include "debug/state.h"

#ifdef __APPLE__
#define CHANGE_TIME st_ctimespec
#else
#define CHANGE_TIME st_ctim
#endif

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

static void follow_edits(Session *session, const Match *old) {
    Match *const match = session->loaded.match;
    for (int i = 0; i < match->setup.program_count; i++)
        if (setup_first_use(&match->setup, match->programs[i]) == i)
            carry_names_over(old->programs[i], match->programs[i]);
    for (size_t i = 0; i < session->stops.list.count; i++) {
        Location *const location = &session->stops.list.items[i]->spec.location;
        location_follow(location, old->programs[location->program], match->programs[location->program]);
    }
    session_rebind_stops(session, true);
}

bool session_reload(Session *session, Arrival *arrival, Diagnostics *diagnostics) {
    const Destination present = {session_now(session), .is_tick = true};
    const bool at_choice = session->arrived.at_choice;
    Match *const old = session->loaded.match;
    Match *const match = match_reassemble(old, diagnostics);
    if (!match)
        return false;
    const Steerings steerings = session->loaded.timeline->steerings;
    session->loaded.timeline->steerings = (Steerings){0};
    session_replace_changes(session, &(Changes){0});
    loaded_game_close(&session->loaded);
    loaded_game_open(session, match);
    session->loaded.timeline->steerings = steerings;
    session_lift_names(session);
    follow_edits(session, old);
    for (size_t i = 0; i < session->marks.count; i++) {
        Mark *const mark = &session->marks.items[i];
        mark->destination = (Destination){mark->destination.moment, .is_tick = true};
        if (mark->changes.count)
            session_notify(session, (Notice){.kind = NOTICE_CHECKPOINT_EMPTIED, .number = mark->checkpoint});
        mark->changes.count = 0;
    }
    match_free_unshared(old, match);
    *arrival = session_goto(session, present);
    session->arrived.at_choice = at_choice;
    session_save_previous(session); /* so that no cell is shown as changed by the reload */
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

/* The text is read only if the stamp differs, and never from what has become a pipe. */
static bool has_newly_changed(const Source *source, FileStamp *known) {
    struct stat status = {0};
    const bool exists = stat(source->name, &status) == 0;
    const FileStamp stamp = {status.CHANGE_TIME, exists ? status.st_size : -1};
    const bool touched = memcmp(&stamp, known, sizeof stamp) != 0;
    *known = stamp;
    return touched && (!exists || S_ISREG(status.st_mode)) && source_changed(source, SOURCE_GHOST);
}

void session_check_files(Session *session) {
    const Setup *const setup = &session_match(session)->setup;
    for (int i = 0; i < setup->program_count && session->listener.notify; i++) {
        const Program *const program = setup->programs[i];
        ProgramNotes *const notes = &session->loaded.notes[i];
        if (setup_first_use(setup, program) != i)
            continue;
        if (!notes->stamps)
            notes->stamps = xcalloc((size_t)program_file_count(program), sizeof(FileStamp));
        for (int file = 0; file < program_file_count(program); file++) {
            const Source *const source = program_file(program, file);
            if (source->provenance == FROM_FILE && has_newly_changed(source, &notes->stamps[file]))
                session_notify(session, (Notice){.kind = NOTICE_FILE_CHANGED, .text = source->name});
        }
    }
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
