#include "stops/location.h"

#include <string.h>

#define NO_INSTRUCTION "There is no instruction at address %d; the last in %s is at %d."

Location location_copy(const Location *location) {
    return (Location){.kind = location->kind,
                      .program = location->program,
                      .file = copy_text(location->file),
                      .label = copy_text(location->label),
                      .number = location->number,
                      .old_statement = location->old_statement};
}

void location_free(Location *location) {
    free(location->file);
    free(location->label);
}

Location location_of_line(const Program *program, int index, FileLine line) {
    char *const file = line.file == MAIN_FILE ? NULL : xstrdup(program_file_path(program, line.file));
    return (Location){.kind = LOCATION_LINE, .program = index, .file = file, .number = line.line};
}

int location_file(const Location *location, const Program *program) {
    return location->file ? program_file_at(program, location->file) : MAIN_FILE;
}

bool is_same_label(const Symbol *other, const Symbol *label) {
    return other->is_label && same_line(other->span, label->span) && other->span.column == label->span.column;
}

/* The label of a macro's first use stands for those of all its uses. */
static bool find_label(const Location *location, const Program *program, Set *addresses, Text *error) {
    const Symbol *const label = program_label(program, location->label);
    *addresses = label || location->number ? (Set){{0}} : program_uses_of(program, location->label);
    if (set_size(addresses))
        return true;
    if (!label) {
        text_set(error, "There is no label '%s' in %s.", location->label, program->source->name);
        program_suggest(error, program, location->label, true);
        return false;
    }
    const bool in_every_use =
        label->site != NO_SITE && strchr(bare_name(label->spelling), '.') == strrchr(label->spelling, '.');
    for (const Symbol *other = label; other < LIST_END(program->symbols); other++)
        if (other == label || (in_every_use && is_same_label(other, label)))
            set_add(addresses, MIN(other->address + location->number, MAX_INSTRUCTIONS));
    const Set code = set_range(0, program->length - 1);
    *addresses = set_common(*addresses, &code);
    if (!set_size(addresses))
        return fail_with(error, NO_INSTRUCTION, label->address + location->number, program->source->name,
                         program->length - 1);
    return true;
}

static bool find_line(const Location *location, const Program *program, Set *addresses, Text *error) {
    const int file = location_file(location, program);
    if (file == NO_FILE)
        return fail_with(error, "%s includes no file '%s'.", program->source->name, location->file);
    *addresses = program_addresses_from(program, &(FileLine){file, location->number});
    return set_size(addresses) || fail_with(error, "There is no instruction on or after line %d of %s.",
                                            location->number, program_file(program, file)->name);
}

bool location_addresses(const Location *location, const Program *program, Set *addresses, Text *error) {
    if (location->kind == LOCATION_LINE)
        return find_line(location, program, addresses, error);
    if (location->kind == LOCATION_LABEL)
        return find_label(location, program, addresses, error);
    *addresses = set_of(location->number);
    return location->number < program->length ||
           fail_with(error, NO_INSTRUCTION, location->number, program->source->name, program->length - 1);
}

/* The label that names this address: each use of a macro has its own. */
static const Symbol *label_of_address(const Location *location, const Program *program, const Symbol *first,
                                      int address) {
    for (const Symbol *other = first; other < LIST_END(program->symbols); other++)
        if (is_same_label(other, first) && other->address + location->number == address)
            return other;
    return first;
}

/* The level of the first line in the macro's body. Where it uses itself, that is in the outermost new use. */
static int level_in_macro(const Program *program, int address, const char *macro) {
    int level = program_entry_level(program, address);
    while (level > 1 &&
           !same_name(token_of(program->sites.items[program_site_at_level(program, address, level)].name),
                      token_of(macro)))
        level--;
    return MAX(level - 1, 0);
}

static int location_level(const Location *location, const Program *program, int address) {
    const int entry = program_entry_level(program, address);
    if (location->kind == LOCATION_ADDRESS)
        return entry;
    const Symbol *const label = program_label(program, location->label);
    if (!label)
        return level_in_macro(program, address, location->label);
    const int site = label_of_address(location, program, label, address)->span.site;
    return MIN(program_level_beside(program, address, site), entry);
}

Span location_span(const Location *location, const Program *program, int address) {
    if (location->kind != LOCATION_LINE)
        return program_span_at_level(program, address, location_level(location, program, address));
    FileLine line = {location_file(location, program), location->number};
    Span span = program_span(program, address);
    program_addresses_from(program, &line);
    if (is_on_line(program_position(program, address)->jump_span, line))
        return program_position(program, address)->jump_span;
    while (span.site != NO_SITE && !is_on_line(span, line))
        span = program->sites.items[span.site].span;
    return span;
}

Set location_branches(const Location *location, const Program *program) {
    FileLine line = {location_file(location, program), location->number};
    if (location->kind != LOCATION_LINE || line.file == NO_FILE)
        return (Set){{0}};
    program_addresses_from(program, &line);
    return program_branches_for(program, line);
}

Scope location_scope(const Location *location, const Program *program, int address) {
    return scope_at(program, address, location_span(location, program, address));
}

static void move_to_line(Location *location, const Program *program, FileLine line) {
    location_free(location);
    *location = location_of_line(program, location->program, line);
}

bool location_follow(Location *location, const Program *old, const Program *edited,
                     const Versions *versions) {
    FileLine line = {location_file(location, old), location->number};
    if (location->old_statement.own && versions_find_added(versions, location->old_statement, &line)) {
        move_to_line(location, edited, line);
        return true;
    }
    if (location->kind != LOCATION_LINE || line.file == NO_FILE)
        return true;
    const int file = location_file(location, edited);
    const Set addresses = program_addresses_from(old, &line);
    if (set_is_empty(&addresses) ||
        (file != NO_FILE && program_file(old, line.file)->hash == program_file(edited, file)->hash))
        return true;
    const FollowedLine followed = versions_follow(versions, line);
    const Fingerprint statement =
        followed.is_gone && !location->old_statement.own ? followed.statement : location->old_statement;
    if (followed.file != NO_FILE)
        move_to_line(location, edited, (FileLine){followed.file, followed.line});
    location->old_statement = statement;
    return !followed.is_gone;
}
