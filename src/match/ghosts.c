#include "match/ghosts.h"

#include <string.h>

#include "asm/assembler.h"
#include "game/game.h"
#include "match/assembling.h"

/* After errors every define is marked as used, because nobody knows which the program would have used. */
static Program *mark_defines(Program *program, Defines *defines) {
    for (size_t i = 0; defines && i < defines->count; i++) {
        defines->items[i].used |= !program || program->defines.items[i].used;
        defines->items[i].is_local_to_macro |= program && program->defines.items[i].is_local_to_macro;
    }
    return program;
}

static Program *assemble_with(Source *source, Defines *defines, bool is_lenient, Diagnostics *diagnostics) {
    return mark_defines(assemble_and_analyse(source, defines, is_lenient, diagnostics), defines);
}

Program *ghost_assemble(Source *source, Defines *defines, Diagnostics *diagnostics) {
    return assemble_with(source, defines, false, diagnostics);
}

void report_unused_defines(const Defines *defines, Diagnostics *diagnostics) {
    for (size_t i = 0; i < defines->count; i++) {
        const Define *const define = &defines->items[i];
        if (!define->used && define->is_local_to_macro)
            report_error(
                diagnostics, (Place){.file = "-D"},
                "'%s' is local to a macro or a rept, so this changes nothing; define it outside them",
                define->name);
        else if (!define->used)
            report_error(diagnostics, (Place){.file = "-D"}, "no program depends on a constant called '%s'",
                         define->name);
    }
}

/* A file that is named twice is loaded once: it may be a pipe, and its breakpoints are for both. */
void open_ghosts(Program **programs, const char *const *names, int count, Defines *defines, bool is_lenient,
                 Diagnostics *diagnostics) {
    const size_t unrelated = diagnostics->list.count;
    for (int index = 0; index < count; index++) {
        const size_t reported = diagnostics->list.count;
        int first = 0;
        while (strcmp(names[first], names[index]) != 0)
            first++;
        if (first < index)
            programs[index] = programs[first];
        else
            programs[index] = assemble_with(source_open(names[index], SOURCE_GHOST, diagnostics), defines,
                                            is_lenient, diagnostics);
        diagnostics_drop_repeats(diagnostics, unrelated, reported); /* two ghosts may include one file */
    }
}

void reopen_ghosts(Program **programs, Program *const *old, int count, Defines *defines,
                   Diagnostics *diagnostics) {
    const Setup all = {.programs = (const Program *const *)old};
    const size_t unrelated = diagnostics->list.count;
    for (int i = 0; i < count; i++) {
        const int first = setup_first_use(&all, old[i]);
        const size_t reported = diagnostics->list.count;
        Defines own = defines_copy(&old[i]->defines);
        if (first < i)
            programs[i] = programs[first];
        else if (defines)
            programs[i] = mark_defines(assemble_again(old[i], defines, diagnostics), defines);
        else if (old[i]->source->provenance == FROM_FILE || old[i]->includes.count)
            programs[i] = ghost_assemble(source_reopen(old[i]->source, diagnostics), &own, diagnostics);
        else
            programs[i] = old[i];
        defines_free(&own);
        diagnostics_drop_repeats(diagnostics, unrelated, reported);
    }
}

void free_ghosts(Program **programs, Program *const *kept) {
    const Setup all = {.programs = (const Program *const *)programs};
    for (int i = MAX_GHOSTS; i-- > 0;)
        if (programs[i] && setup_first_use(&all, programs[i]) == i && !(kept && kept[i] == programs[i]))
            program_free(programs[i]);
}
