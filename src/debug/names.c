#include "debug/names.h"

#include "analysis/lift.h"
#include "debug/runs.h"
#include "debug/state.h"

void session_lift_names(Session *session) {
    Match *const match = session->loaded.match;
    for (int i = 0; i < match->setup.program_count; i++)
        if (setup_first_use(&match->setup, match->programs[i]) == i && is_bare(match->programs[i]))
            lift_names(match->programs[i], session_flow(session, i), NULL);
}

static const Symbol *own_symbol(const Program *program, const char *name) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->author == BY_SOURCE && !symbol_is_local(symbol) &&
            same_name(token_of(symbol->spelling), token_of(name)))
            return symbol;
    }
    return NULL;
}

static bool names_another(const Program *program, const char *name, NameTarget target) {
    const Symbol *const symbol = scope_symbol(global_scope(program), name);
    NameTarget named;
    return symbol && symbol->author != BY_SOURCE && name_target_of(symbol, &named) &&
           (named.is_address != target.is_address || named.number != target.number);
}

bool session_name(Session *session, int index, NameTarget target, const char *name, bool may_move,
                  Text *error) {
    Program *const program = session->loaded.match->programs[index];
    size_t given = 0;
    for (size_t i = 0; i < program->symbols.count; i++)
        given += program->symbols.items[i].author == BY_USER;
    if (!is_valid_name(name, error))
        return false;
    if (own_symbol(program, name) || (!may_move && names_another(program, name, target)))
        return fail_with(error, "%s already has a '%s'.", program->source->name, name);
    if (given == MAX_GIVEN_NAMES)
        return fail_with(error, "A program may be given at most %d names.", MAX_GIVEN_NAMES);
    program_give_name(program, target, name, BY_USER);
    program_respell(program);
    session->revision.loads++;
    session->revision.views++;
    session_rebind_stops(session, false);
    return true;
}

/* An address follows its line, as a breakpoint does. */
static bool follow(NameTarget *target, const Program *old, const Program *edited, const Versions *versions) {
    Location line = location_of_line(old, 0, line_of(program_span(old, target->number)));
    Set before = {{0}};
    Set after = {{0}};
    Text ignored = {0};
    location_addresses(&line, old, &before, &ignored);
    location_follow(&line, old, edited, versions);
    location_addresses(&line, edited, &after, &ignored);
    int address = set_next(&after, 0);
    for (int use = set_next(&before, 0); use < target->number && address != SET_END;
         use = set_next(&before, use + 1))
        address = set_next(&after, address + 1);
    target->number = address;
    location_free(&line);
    text_free(&ignored);
    return address != SET_END;
}

void carry_names_over(const Program *old, Program *edited, const Versions *versions) {
    for (size_t i = 0; old != edited && i < old->symbols.count; i++) {
        const Symbol *const symbol = &old->symbols.items[i];
        NameTarget target;
        if (symbol->author == BY_USER && name_target_of(symbol, &target) &&
            !own_symbol(edited, symbol->spelling) &&
            (!target.is_address || follow(&target, old, edited, versions)))
            program_give_name(edited, target, symbol->spelling, BY_USER);
    }
    program_respell(edited);
}
