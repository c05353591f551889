#include "debug/skips.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "debug/runs.h"
#include "debug/state.h"

const Skips *session_skips(const Session *session) {
    return &session->skips;
}

static bool names_file(const Skip *skip, const Program *program, int file) {
    const Source *const source = program_file(program, file);
    return skip->is_file &&
           (strcmp(skip->name, source->name) == 0 || strcmp(skip->name, source_basename(source)) == 0 ||
            strcmp(skip->name, program_file_path(program, file)) == 0 ||
            (*skip->name == '/' && file_same(skip->name, source->name)));
}

static bool covers_subroutine(const Skip *skip, const Program *program, int entry) {
    const Symbol *const label = skip->is_file ? NULL : program_label(program, skip->name);
    int64_t address = 0;
    if (!skip->is_file && *skip->name == '*')
        return parse_number(skip->name + 1, entry, entry, &address);
    return label ? label->address == entry : names_file(skip, program, program_span(program, entry).file);
}

/* Whether the skip covers the use of a macro at that level of the instruction. Its body is the level
 * below. */
static bool covers_use(const Skip *skip, const Program *program, int address, int level) {
    const Site *const use = &program->sites.items[program_site_at_level(program, address, level)];
    return skip->is_file ? names_file(skip, program, program_span_at_level(program, address, level - 1).file)
                         : strcasecmp(skip->name, use->name) == 0;
}

static bool exists_in(const Skip *skip, const Program *program) {
    const Set uses = skip->is_file ? (Set){{0}} : program_uses_of(program, skip->name);
    bool exists = set_size(&uses);
    for (int address = 0; address < program->length; address++)
        exists |= covers_subroutine(skip, program, address);
    for (int file = 0; file < program_file_count(program); file++)
        exists |= names_file(skip, program, file);
    return exists;
}

const Skip *session_add_skip(Session *session, const char *name, bool is_file, bool must_exist, Text *error) {
    const Setup *const setup = &session_match(session)->setup;
    Skips *const skips = &session->skips;
    const Skip skip = {
        .number = skips->last_number + 1, .enabled = true, .is_file = is_file, .name = xstrdup(name)};
    bool exists = !must_exist;
    for (int i = 0; i < setup->program_count && !exists; i++)
        exists = exists_in(&skip, setup->programs[i]);
    if (exists && skips->list.count < MAX_SKIPS) {
        skips->last_number++;
        PUSH(skips->list, skip);
        return &skips->list.items[skips->list.count - 1];
    }
    if (exists)
        text_set(error, "There may be at most %d skips.", MAX_SKIPS);
    else
        text_set(error, "No ghost has the %s '%s'.", is_file ? "file" : "label or macro", name);
    free(skip.name);
    return NULL;
}

void session_enable_skips(Session *session, int first, int last, bool enabled) {
    for (size_t i = 0; i < session->skips.list.count; i++) {
        Skip *const skip = &session->skips.list.items[i];
        if (skip->number >= first && skip->number <= last)
            skip->enabled = enabled;
    }
}

void session_delete_skips(Session *session, int first, int last) {
    Skips *const skips = &session->skips;
    for (size_t i = skips->list.count; i-- > 0;)
        if (skips->list.items[i].number >= first && skips->list.items[i].number <= last) {
            free(skips->list.items[i].name);
            REMOVE(skips->list, i);
        }
}

/* Whether the step would enter the skipped subroutine or macro. `unentered` uses of macros begin with it. */
static bool enters(const Skip *skip, const Recording *run, int step, int unentered) {
    const Step *const here = &run->steps[step];
    if (here->kind == STEP_CALL && covers_subroutine(skip, run->program, here->next))
        return true;
    for (int level = 1; level <= unentered && program_site_at_level(run->program, here->pc, level) != NO_SITE;
         level++)
        if (covers_use(skip, run->program, here->pc, level))
            return true;
    return false;
}

/* A step back enters the call, and the uses of macros, that have just ended. */
static bool enters_backward(const Skip *skip, const Recording *run, int step) {
    const Program *const program = run->program;
    const Step *const here = &run->steps[step];
    const Step *const before = here - 1;
    if (before->depth > here->depth && covers_subroutine(skip, program, run->steps[before->frame].next))
        return true;
    for (int level = 1, use = 0; (use = program_site_at_level(program, before->pc, level)) != NO_SITE;
         level++)
        if (!program_is_in_site(program, here->pc, use) && covers_use(skip, program, before->pc, level))
            return true;
    return false;
}

bool session_would_enter_skipped(Session *session, bool backward) {
    const int step = session_cpu(session)->steps;
    if (!session_is_running(session) || (backward && step == 0))
        return false;
    const int unentered = session_macro_level(session, session->selected);
    for (size_t i = 0; i < session->skips.list.count; i++) {
        const Skip *const skip = &session->skips.list.items[i];
        if (!skip->enabled)
            continue;
        const Recording *const run = session_latest_run(session);
        if (backward ? enters_backward(skip, run, step) : enters(skip, run, step, unentered))
            return true;
    }
    return false;
}
