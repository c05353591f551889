#include "arena/sweep.h"

#include <string.h>

static void add_value(SweepValues *values, int value) {
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i] == value)
            return;
    PUSH(*values, value);
}

/* VALUE, or FIRST..LAST. */
static bool add_part(SweepValues *values, char *part, Text *error) {
    char *const dots = strstr(part, "..");
    int first = 0;
    int last = 0;
    if (dots)
        *dots = '\0';
    if (!define_value(part, &first, error) || !define_value(dots ? dots + 2 : part, &last, error))
        return false;
    for (int value = first; value <= last; value++)
        add_value(values, value);
    return first <= last || fail_with(error, "the range from %d to %d is empty", first, last);
}

bool sweep_parse(Sweep *sweep, const char *text, Text *error) {
    Token name;
    const char *const list = define_name(text, &name, error);
    if (!list)
        return false;
    char *const copy = xstrdup(list);
    SweepValues values = {0};
    bool valid =
        sweep->defines.count < MAX_DEFINES || fail_with(error, "at most %d names may be given", MAX_DEFINES);
    for (char *rest = copy; valid && rest;)
        valid = add_part(&values, strsep(&rest, ","), error);
    free(copy);
    if (valid && defines_find(&sweep->defines, name))
        valid = fail_with(error, "that name is given twice; put all its values in one list");
    if (!valid || !values.count) {
        free(values.items);
        return false;
    }
    defines_set(&sweep->defines, name, values.items[0]);
    PUSH(sweep->values, values);
    return true;
}

size_t sweep_size(const Sweep *sweep) {
    size_t size = 1;
    for (size_t i = 0; i < sweep->values.count && size <= MAX_COMBINATIONS; i++)
        size *= sweep->values.items[i].count;
    return size;
}

Defines sweep_combination(const Sweep *sweep, size_t index) {
    const Defines defines = defines_copy(&sweep->defines);
    for (size_t i = defines.count; i-- > 0; index /= sweep->values.items[i].count)
        defines.items[i].value = sweep->values.items[i].items[index % sweep->values.items[i].count];
    return defines;
}

void sweep_note_effects(Sweep *sweep, const uint64_t *hashes) {
    const size_t size = sweep_size(sweep);
    size_t stride = 1; /* between two combinations that differ only in this name */
    for (size_t i = sweep->values.count; i-- > 0; stride *= sweep->values.items[i].count)
        for (size_t index = 0; index < size; index++)
            if (index / stride % sweep->values.items[i].count && hashes[index] != hashes[index - stride])
                set_add(&sweep->effective, (int)i);
}

void sweep_report_ineffective(const Sweep *sweep, Diagnostics *diagnostics) {
    for (size_t i = 0; i < sweep->values.count; i++)
        if (sweep->values.items[i].count > 1 && !set_has(&sweep->effective, (int)i))
            report_error(diagnostics, (Place){.file = "-D"},
                         "these values of '%s' all give the same instructions", sweep->defines.items[i].name);
}

void sweep_free(Sweep *sweep) {
    for (size_t i = 0; i < sweep->values.count; i++)
        free(sweep->values.items[i].items);
    free(sweep->values.items);
    defines_free(&sweep->defines);
}
