#include "stops/location.h"

#include "base/random.h"

static bool find_label(const Location *location, const Program *program, int *address, Text *error) {
    const char *const file = program->source->name;
    const Symbol *const label = program_symbol(program, location->label, true);
    const char *const nearest = label ? NULL : program_nearest_name(program, location->label);
    if (nearest && program_symbol(program, nearest, true))
        return fail_with(error, "There is no label '%s' in %s. Did you mean '%s'?", location->label, file,
                         nearest);
    if (!label)
        return fail_with(error, "There is no label '%s' in %s.", location->label, file);
    *address = label->address + location->number;
    return true;
}

bool location_addresses(const Location *location, const Program *program, Set *addresses, Text *error) {
    int address = location->number;
    if (location->kind == LOCATION_LINE) {
        *addresses = program_addresses_from(program, &(FileLine){location->file, location->number});
        return set_size(addresses) ||
               fail_with(error, "There is no instruction on or after line %d of %s.", location->number,
                         program_file(program, location->file)->name);
    }
    if (location->kind == LOCATION_LABEL && !find_label(location, program, &address, error))
        return false;
    if (address >= program->length)
        return fail_with(error, "There is no instruction at address %d; the last in %s is at %d.", address,
                         program->source->name, program->length - 1);
    *addresses = set_of(address);
    return true;
}

static void hash_instructions(const Program *program, uint64_t *hashes) {
    Text written = {0};
    for (int address = 0; address < program->length; address++) {
        text_clear(&written);
        format_written(&written, program, address);
        hashes[address] = hash_bytes(HASH_START, written.bytes, written.length);
    }
    text_free(&written);
}

/* Aligns the two versions by their edit distance, so an instruction that was edited maps to its new form. */
static int follow_address(const Program *old, const Program *new, int address) {
    enum { SIZE = MAX_INSTRUCTIONS + 1 };
    uint64_t before[MAX_INSTRUCTIONS] = {0};
    uint64_t after[MAX_INSTRUCTIONS] = {0};
    int(*const cost)[SIZE] = xcalloc(SIZE, sizeof *cost); /* of turning one's tail into the other's */
    hash_instructions(old, before);
    hash_instructions(new, after);
    for (int i = old->length; i >= 0; i--)
        for (int j = new->length; j >= 0; j--)
            cost[i][j] = i == old->length || j == new->length
                             ? 2 * (old->length - i + new->length - j)
                             : MIN(cost[i + 1][j + 1] + 3 * (before[i] != after[j]),
                                   MIN(cost[i + 1][j], cost[i][j + 1]) + 2);
    int j = 0;
    for (int i = 0; j < new->length - 1;) {
        const bool paired = cost[i][j] == cost[i + 1][j + 1] + 3 * (before[i] != after[j]);
        const bool inserted = !paired && cost[i][j] == cost[i][j + 1] + 2;
        if (i == address && !inserted)
            break;
        i += !inserted;
        j += paired || inserted;
    }
    free(cost);
    return j;
}

void location_follow(Location *location, const Program *old, const Program *edited) {
    if (location->kind != LOCATION_LINE)
        return;
    const Set addresses = program_addresses_from(old, &(FileLine){location->file, location->number});
    if (!set_size(&addresses))
        return;
    const FileLine line = program_file_line(edited, follow_address(old, edited, set_next(&addresses, 0)));
    location->file = line.file;
    location->number = line.line;
}
