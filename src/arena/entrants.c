#include "arena/entrants.h"

#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "game/game.h"

void entrant_free(Entrant *entrant) {
    if (!entrant)
        return;
    free_ghosts(entrant->programs, NULL);
    lines_clear(&entrant->files);
    defines_free(&entrant->defines);
    free(entrant->name);
    free(entrant);
}

/* Splits each name at its commas, unless a file has that whole name. */
static Entrant *entrant_new(const char *const *names, size_t count) {
    Entrant *const entrant = xcalloc(1, sizeof *entrant);
    for (size_t i = 0; i < count; i++) {
        const char *const separators = access(names[i], F_OK) == 0 ? "" : ",";
        for (const char *rest = names[i]; rest; rest = *rest ? rest + 1 : NULL) {
            PUSH(entrant->files, xstrndup(rest, strcspn(rest, separators)));
            rest += strcspn(rest, separators);
        }
    }
    return entrant;
}

/* Names the entrant after the defines that the assembler has marked as used. Frees the combination. */
static void name_entrant(Entrant *entrant, const char *given, Defines combination, Sweep *sweep) {
    Text name = {0};
    text_add(&name, given);
    for (size_t i = 0; i < combination.count; i++) {
        const Define *const define = &combination.items[i];
        sweep->defines.items[i].is_local_to_macro |= define->is_local_to_macro;
        if (!define->used)
            continue;
        sweep->defines.items[i].used = true;
        defines_set(&entrant->defines, token_of(define->name), define->value);
        if (sweep->values.items[i].count > 1)
            text_printf(&name, " %s=%d", define->name, define->value);
    }
    entrant->name = text_take(&name);
    defines_free(&combination);
}

uint64_t entrant_hash(const Entrant *entrant) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < entrant->files.count && i < MAX_GHOSTS && entrant->programs[i]; i++)
        hash = hash_bytes(hash, entrant->programs[i]->code,
                          (size_t)entrant->programs[i]->length * sizeof(Instruction));
    return hash;
}

static bool has_name(const Entrants *entrants, size_t first, const char *name) {
    for (size_t i = first; i < entrants->count; i++)
        if (strcmp(entrants->items[i]->name, name) == 0)
            return true;
    return false;
}

/* Only the first combination opens the files by name, because a pipe can be read but once. */
void entrants_add(Entrants *entrants, const char *const *names, size_t count, Sweep *sweep,
                  Diagnostics *diagnostics) {
    const size_t first = entrants->count;
    const size_t errors = diagnostics->errors;
    uint64_t *const hashes = xcalloc(sweep_size(sweep), sizeof *hashes);
    for (size_t index = 0;
         index < sweep_size(sweep) && diagnostics->errors == errors && entrants->count <= MAX_ENTRANTS;
         index++) {
        Entrant *const entrant = entrant_new(names, count);
        const int size = (int)entrant->files.count;
        Defines combination = sweep_combination(sweep, index);
        if (size > MAX_GHOSTS)
            report_error(diagnostics, (Place){.file = names[0]}, "a team may have at most %d ghosts",
                         MAX_GHOSTS);
        else if (index == 0)
            open_ghosts(entrant->programs, (const char *const *)entrant->files.items, size, &combination,
                        false, diagnostics);
        else
            reopen_ghosts(entrant->programs, entrants->items[first]->programs, size, &combination,
                          diagnostics);
        name_entrant(entrant, names[0], combination, sweep);
        hashes[index] = entrant_hash(entrant);
        if (diagnostics->errors > errors && sweep_size(sweep) > 1)
            report_note(diagnostics, (Place){.file = names[0]}, "that is with%s",
                        entrant->name + strlen(names[0]));
        if (has_name(entrants, first, entrant->name))
            entrant_free(entrant);
        else
            PUSH(*entrants, entrant);
    }
    sweep_note_effects(sweep, hashes);
    free(hashes);
}

Entrant *entrant_with(const Entrant *team, Defines *defines, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Entrant *const entrant = xcalloc(1, sizeof *entrant);
    for (size_t i = 0; i < team->files.count; i++)
        PUSH(entrant->files, xstrdup(team->files.items[i]));
    entrant->name = xstrdup(team->name);
    entrant->defines = defines_copy(defines);
    reopen_ghosts(entrant->programs, team->programs, (int)team->files.count, defines, diagnostics);
    if (diagnostics->errors == errors)
        return entrant;
    entrant_free(entrant);
    return NULL;
}

void entrants_free(Entrants *entrants) {
    for (size_t i = 0; i < entrants->count; i++)
        entrant_free(entrants->items[i]);
    free(entrants->items);
}

bool entrant_is_first_use(const Entrant *team, size_t index) {
    return setup_first_use(&(Setup){.programs = (const Program *const *)team->programs},
                           team->programs[index]) == (int)index;
}
