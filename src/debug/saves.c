#include "debug/saves.h"

#include <string.h>
#include <sys/stat.h>

#include "debug/state.h"

#ifdef __APPLE__
#define CHANGE_TIME st_ctimespec
#else
#define CHANGE_TIME st_ctim
#endif

/* An editor may empty a file and then fill it. So a save counts once it has been still for this long, but a
 * file that never is gets only so many waits. */
enum { STILL_MILLISECONDS = 50, MOST_WAITS = 10 };

/* Returns whether the stamp has changed, and then reads the file, unless that has become a pipe. */
static bool read_if_touched(const Source *source, FileNotes *notes) {
    struct stat status = {0};
    const bool exists = stat(source->name, &status) == 0;
    const FileStamp stamp = {status.CHANGE_TIME, exists ? status.st_size : -1};
    const bool touched = memcmp(&stamp, &notes->stamp, sizeof stamp) != 0;
    notes->stamp = stamp;
    if (!touched || (exists && !S_ISREG(status.st_mode)))
        return false;
    Diagnostics ignored = {0};
    Source *const saved = source_reopen(source, &ignored);
    notes->differs = !saved || saved->hash != source->hash;
    versions_free(&notes->versions);
    notes->versions = saved && notes->differs ? versions_of_file(source, saved) : (Versions){0};
    source_free(saved);
    diagnostics_free(&ignored);
    return true;
}

static void look_at_file(Session *session, const Source *source, FileNotes *notes, bool waits, Saves *saves) {
    const bool differed = notes->differs;
    const bool touched = read_if_touched(source, notes);
    for (int i = 0; waits && touched && notes->differs && i < MOST_WAITS; i++) {
        nanosleep(&(struct timespec){.tv_nsec = STILL_MILLISECONDS * 1000000L}, NULL);
        if (!read_if_touched(source, notes))
            break;
    }
    saves->are_new |= touched && (differed || notes->differs);
    if (notes->differs && !saves->edited)
        saves->edited = source->name;
    if (touched && notes->differs && !waits)
        session_notify(session, (Notice){.kind = NOTICE_FILE_CHANGED, .text = source->name});
}

static Saves look_at_files(Session *session, bool waits) {
    const Setup *const setup = &session_match(session)->setup;
    Saves saves = {0};
    for (int i = 0; i < setup->program_count; i++) {
        const Program *const program = setup->programs[i];
        ProgramNotes *const notes = &session->loaded.notes[i];
        if (setup_first_use(setup, program) != i)
            continue;
        if (!notes->files)
            notes->files = xcalloc((size_t)program_file_count(program), sizeof(FileNotes));
        for (int file = 0; file < program_file_count(program); file++)
            if (program_file(program, file)->provenance == FROM_FILE)
                look_at_file(session, program_file(program, file), &notes->files[file], waits, &saves);
    }
    return saves;
}

bool session_has_files(const Session *session) {
    const Setup *const setup = &session_match(session)->setup;
    for (int i = 0; i < setup->program_count; i++)
        for (int file = 0; file < program_file_count(setup->programs[i]); file++)
            if (program_file(setup->programs[i], file)->provenance == FROM_FILE)
                return true;
    return false;
}

Saves session_find_saves(Session *session) {
    return look_at_files(session, true);
}

void session_check_files(Session *session) {
    if (session->listener.notify)
        look_at_files(session, false);
}

/* Null if the file held the same at the last look, or could not be read. */
static const Versions *versions_on_disk(const Session *session, int program, int file) {
    const Setup *const setup = &session_match(session)->setup;
    const FileNotes *const files =
        session->loaded.notes[setup_first_use(setup, setup->programs[program])].files;
    return files && files[file].versions.to.count ? &files[file].versions : NULL;
}

int session_saved_line(const Session *session, int program, FileLine loaded) {
    const Versions *const versions = versions_on_disk(session, program, loaded.file);
    return versions ? versions_follow(versions, (FileLine){MAIN_FILE, loaded.line}).line : loaded.line;
}

FollowedLine session_loaded_line(const Session *session, int program, FileLine saved) {
    const Versions *const versions = versions_on_disk(session, program, saved.file);
    return versions ? versions_follow_back(versions, (FileLine){MAIN_FILE, saved.line})
                    : (FollowedLine){saved.line};
}
