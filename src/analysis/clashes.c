/* A chosen cell is one whose address the assembler picked: that of a variable or a table with no `at`, or a
 * proc's return cell. A placed array is one with an `at`. The assembler cannot see what a plain pointer
 * reaches, so it may choose the same cell, which is a clash:
 *
 *     var count       ; is given [0]
 *     mov h, 0
 *     mov [h], 5      ; overwrites count
 *
 * match/assembling.c mends a clash by assembling again, with the pointers' memory reserved. But a plain
 * pointer may also be meant for an array, and rely on where that happens to be. Moving the array would then
 * break the program, so such a clash is "in doubt", and is left to the author.
 *
 * The arrays that a pointer is in are its targets, and reaching those is no clash. The analysis often allows
 * more than a pointer really reaches, so for a pointer with a target, only what the sample games show counts.
 * What the analysis allows beyond that gets an assert, to catch it in play.
 *
 * Saved sessions depend on where cells go, so a change here must keep tests/transcripts/cells.txt as it
 * is. */
#include "analysis/clashes.h"

#include "asm/source_map.h"
#include "asm/symbols.h"

enum { MEMORY_SIZE = CELL_COUNT - CELL_MEMORY };

static Set cells_of(const Symbol *array) {
    const int first = operand_cell(array->value, NULL);
    return set_range(first, first + array->length - 1);
}

static bool is_array(const Symbol *symbol) {
    return symbol->length && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_TABLE);
}

static bool is_chosen(const Program *program, const Symbol *array) {
    return set_has(&program->chosen_cells, operand_cell(array->value, NULL));
}

/* The arrays that a pointer may be meant for. */
typedef struct {
    Set cells;
    bool has_placed;
    bool has_own; /* a chosen one of the pointer's own file, or a table, whose entries would move with it */
} TargetArrays;

/* A chosen array of another file, such as a wrapper that includes the pointer's, can be a target only if
 * nothing uses it by name. */
static bool can_be_target(const Program *program, const Symbol *array, int file, bool have_moved) {
    if (!is_chosen(program, array))
        return true;
    return !have_moved && (array->span.file == file || !array->used);
}

/* `evidence` is the cells that the pointer is known to reach. If there are none, it may be in any array. */
static TargetArrays targets_of(const Program *program, const Pointer *pointer, const Set *evidence,
                               bool have_moved) {
    const int file = program_span(program, pointer->pc).file;
    TargetArrays targets = {0};
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const array = &program->symbols.items[i];
        if (!is_array(array) || !can_be_target(program, array, file, have_moved))
            continue;
        const Set cells = cells_of(array);
        if (set_size(evidence) && !set_meets(evidence, &cells))
            continue;
        set_join(&targets.cells, &cells);
        targets.has_placed |= !is_chosen(program, array);
        targets.has_own |=
            is_chosen(program, array) && (array->span.file == file || array->kind == SYMBOL_TABLE);
    }
    return targets;
}

/* The chosen cells that no pointer made from `&name` can be meant for. Such a pointer may walk up from one
 * variable into the next, so these are the return cells, and the cells below every variable whose address is
 * taken. */
static Set unaddressed_cells(const Program *program) {
    const int lowest = set_next(&program->addressed_cells, 0);
    Set cells = {{0}};
    FOR_EACH(cell, &program->chosen_cells)
        if (program->symbols.items[program->cell_symbols[cell]].kind == SYMBOL_RETURN_CELL ||
            (cell < lowest &&
             (lowest == SET_END || program->cell_symbols[cell] != program->cell_symbols[lowest])))
            set_add(&cells, cell);
    return cells;
}

/* What one pointer does to the chosen cells. */
typedef struct {
    Set reach;     /* by the sample games or, if it has no target, by a bound too */
    Set relied_on; /* the chosen cells that it reaches in its own targets */
    Set forbidden; /* the chosen cells outside its targets */
    bool strays;   /* it is in a placed array too, or was seen outside its targets */
} PointerUse;

static PointerUse use_of(const Program *program, const Pointer *pointer, bool have_moved) {
    const Set reach = pointer_reach(pointer);
    const Set *const evidence = set_size(&pointer->seen) ? &pointer->seen : &reach;
    const TargetArrays targets = targets_of(program, pointer, evidence, have_moved);
    if (pointer->is_mixed)
        return (PointerUse){.forbidden = set_without(unaddressed_cells(program), &targets.cells)};
    const Set relied_on = set_common(set_common(*evidence, &targets.cells), &program->chosen_cells);
    return (PointerUse){.reach = targets.has_own || targets.has_placed ? pointer->seen : reach,
                        .relied_on = targets.has_own ? relied_on : (Set){{0}},
                        .forbidden = set_without(program->chosen_cells, &targets.cells),
                        .strays = targets.has_placed || !set_is_within(&pointer->seen, &targets.cells)};
}

/* Whether all that it reaches is in one chosen array. */
static bool stays_in_array(const Program *program, const Set *reach) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const array = &program->symbols.items[i];
        const Set cells = is_array(array) && is_chosen(program, array) ? cells_of(array) : (Set){{0}};
        if (set_is_within(reach, &cells))
            return true;
    }
    return false;
}

static bool is_used_by_name(const Program *program, const Set *cells) {
    FOR_EACH(cell, cells)
        if (program->symbols.items[program->cell_symbols[cell]].used)
            return true;
    return false;
}

/* A clash is in doubt if a pointer relies on a chosen array that is also used by name, and strays from it; if
 * a pointer stays within one chosen array, and so is probably meant for it; or if mending one pointer's clash
 * would move an array that another relies on. */
Clash find_clash(const Program *program, const Pointers *pointers, bool have_moved) {
    Clash clash = {CLASH_NONE};
    Clash reliance = {CLASH_NONE};
    for (size_t i = 0; i < pointers->count; i++) {
        const Pointer *const pointer = &pointers->items[i];
        const PointerUse use = use_of(program, pointer, have_moved);
        const Set hit = set_common(use.reach, &use.forbidden);
        if (set_size(&use.relied_on))
            reliance = (Clash){CLASH_IN_DOUBT, pointer, set_next(&use.relied_on, 0)};
        if (use.strays && is_used_by_name(program, &use.relied_on))
            return reliance;
        if (set_size(&hit) && !have_moved && stays_in_array(program, &use.reach))
            return (Clash){CLASH_IN_DOUBT, pointer, set_next(&hit, 0)};
        if (set_size(&hit) && clash.kind == CLASH_NONE)
            clash = (Clash){CLASH_MOVABLE, pointer, set_next(&hit, 0)};
    }
    return clash.kind != CLASH_NONE && reliance.kind != CLASH_NONE ? reliance : clash;
}

/* The addresses that the source itself names or writes in brackets. */
static Set fixed_addresses(const Program *program) {
    Set addresses = {{0}};
    for (int address = 0; address < MEMORY_SIZE; address++)
        if (program->cell_symbols[CELL_MEMORY + address] != NO_SYMBOL &&
            !set_has(&program->chosen_cells, CELL_MEMORY + address))
            set_add(&addresses, address);
    for (int pc = 0; pc < program->length; pc++)
        for (const Operand *operand = program->code[pc].operands;
             operand < program->code[pc].operands + MAX_OPERANDS; operand++)
            if (operand->kind == OPERAND_MEMORY &&
                !set_has(&program->chosen_cells, CELL_MEMORY + operand->value))
                set_add(&addresses, operand->value);
    return addresses;
}

/* The assembler chooses the lowest free addresses. Reserving these makes it put the chosen cells in the
 * middle of the longest free gap, as far as can be from pointers on either side. */
static void reserve_to_middle_of_gap(const Program *program, Set *reserved) {
    Set taken = fixed_addresses(program);
    int start = 0;
    int length = 0;
    set_join(&taken, reserved);
    set_add(&taken, MEMORY_SIZE);
    for (int address = 0; address < MEMORY_SIZE; address = set_next(&taken, address) + 1)
        if (set_next(&taken, address) - address > length) {
            start = address;
            length = set_next(&taken, address) - address;
        }
    const int spare = length - set_size(&program->chosen_cells);
    const Set below = set_range(0, spare < 0 ? -1 : start + spare / 2 - 1);
    set_join(reserved, &below);
}

void reserve_for_pointers(const Program *program, const Pointers *pointers, Set *reserved) {
    bool are_bounded = true;
    for (size_t i = 0; i < pointers->count; i++) {
        const Set reach = pointer_reach(&pointers->items[i]);
        FOR_EACH(cell, &reach)
            set_add(reserved, cell - CELL_MEMORY);
        are_bounded &= pointers->items[i].is_mixed || is_bounded(&pointers->items[i].possible);
    }
    if (!are_bounded)
        reserve_to_middle_of_gap(program, reserved);
}

/* The condition that the register points at none of the cells, such as `!(h >= 3 && h <= 9 || h >= 12 && h <=
 * 12)`. */
static char *exclusion(int pointer, const Set *cells) {
    Text text = {0};
    for (int first = set_next(cells, 0), last = 0; first != SET_END; first = set_next(cells, last + 1)) {
        for (last = first; set_has(cells, last + 1);)
            last++;
        text_printf(&text, "%s%c >= %d && %c <= %d", text.length ? " || " : "!(", 'a' + pointer,
                    first - CELL_MEMORY, 'a' + pointer, last - CELL_MEMORY);
    }
    text_add(&text, ")");
    return text_take(&text);
}

void add_pointer_checks(Program *program, const Pointers *pointers, bool have_moved) {
    for (size_t i = 0; i < pointers->count; i++) {
        const Pointer *const pointer = &pointers->items[i];
        const Set forbidden = set_common(use_of(program, pointer, have_moved).forbidden, &pointer->possible);
        if (!set_size(&forbidden))
            continue;
        const char *const closed = program_keep(program, exclusion(pointer->cell, &forbidden));
        PUSH(program->asserts, (SourceAssert){.span = program_span(program, pointer->pc),
                                              .written = closed,
                                              .closed = closed,
                                              .address = pointer->pc,
                                              .always = true,
                                              .is_pointer_check = true,
                                              .pointer = pointer->cell});
    }
}

static void format_reach(Text *out, const Program *program, int pointer, int cell) {
    text_printf(out, "[%c] reaches [%d], which was given to ", 'a' + pointer, cell - CELL_MEMORY);
    format_cell(out, program, cell);
}

void format_clash(Text *out, const Program *program, Clash clash) {
    const Set reach = pointer_reach(clash.pointer);
    const int first = set_next(&reach, 0);
    const int last = set_last(&reach);
    format_reach(out, program, clash.pointer->cell, clash.cell);
    if (clash.kind == CLASH_IN_DOUBT)
        text_add(out, "; if that is meant, make the pointer from its &, or give it an 'at'; if not,");
    else
        text_add(
            out,
            ", and memory has no room clear of it; keep it in bounds, or give your variables an 'at', or");
    text_printf(out, " declare the pointer's memory, as in 'var buffer[%d] at %d'", last - first + 1,
                first - CELL_MEMORY);
}

void format_pointer_hit(Text *out, const Program *program, const SourceAssert *check, int address) {
    format_reach(out, program, check->pointer, CELL_MEMORY + address);
    text_add(out, "; declare the pointer's memory with 'var NAME[LENGTH] at ADDRESS', or make it from an &");
}
