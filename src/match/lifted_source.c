#include "match/lifted_source.h"

#include <string.h>

#include "analysis/lift.h"
#include "analysis/pointers.h"
#include "asm/renaming.h"
#include "match/ghosts.h"

enum { COMMENT_COLUMN = 36 };

typedef struct {
    const Program *original, *lifted;
    const Flow *flow;
    Text out;
    int line; /* the last of the main file whose comment has been copied */
} Lifting;

static const char *comment_of(const char *line) {
    Token token = lex(line);
    while (token.kind != TOKEN_END)
        token = lex_after(token);
    return token.start;
}

static void add_gap(Text *out) {
    if (out->length && strcmp(out->bytes + out->length - MIN(out->length, 2), "\n\n") != 0)
        text_add(out, "\n");
}

static void copy_comments(Lifting *lifting, int end) {
    for (; lifting->line + 1 < end; lifting->line++) {
        const char *const line = source_line(lifting->original->source, lifting->line + 1);
        if (*comment_of(line))
            text_printf(&lifting->out, "%s%s\n", space_length(line) ? "    " : "", comment_of(line));
        else if (!*skip_spaces(line))
            add_gap(&lifting->out);
    }
}

/* A pointer with no bound may go further in other games, so it gets whole rows of this many cells. */
static Set pointed_cells(const Pointers *pointers) {
    enum { ROW = 16 };
    Set cells = {{0}};
    for (size_t i = 0; i < pointers->count; i++) {
        const Set reach = pointer_reach(&pointers->items[i]);
        const int size = is_bounded(&pointers->items[i].possible) ? 1 : ROW;
        FOR_EACH(cell, &reach) {
            const int first = cell - (cell - CELL_MEMORY) % size;
            const Set row = set_range(first, first + size - 1);
            set_join(&cells, &row);
        }
    }
    return cells;
}

/* Declares the memory that is reached through registers, so that a variable which the user adds keeps clear
 * of it. */
static void add_arrays(Lifting *lifting) {
    enum { WIDEST_GAP = 8 };
    const Set memory = set_range(CELL_MEMORY, CELL_COUNT - 1);
    const Pointers pointers = find_plain_pointers(lifting->flow, &memory);
    Set cells = pointed_cells(&pointers);
    for (int cell = CELL_MEMORY; cell < CELL_COUNT; cell++) {
        const int symbol = lifting->lifted->cell_symbols[cell];
        if (symbol != NO_SYMBOL && lifting->lifted->symbols.items[symbol].length)
            set_remove(&cells, cell);
    }
    for (int first = set_next(&cells, 0), last = 0; first != SET_END; first = set_next(&cells, last + 1)) {
        for (last = first; set_next(&cells, last + 1) <= last + WIDEST_GAP;)
            last = set_next(&cells, last + 1);
        Text name = {0};
        text_printf(&name, "memory_%d", first - CELL_MEMORY);
        while (scope_symbol(global_scope(lifting->lifted), name.bytes))
            text_add(&name, "_");
        text_printf(&lifting->out, "var %s[%d] at %d\n", name.bytes, last - first + 1, first - CELL_MEMORY);
        text_free(&name);
    }
    free(pointers.items);
}

/* A name that another has replaced is left out. */
static void add_declaration(Text *out, const Program *program, int index) {
    const Symbol *const symbol = &program->symbols.items[index];
    const int first = symbol->is_label ? NO_CELL : operand_cell(symbol->value, NULL);
    bool is_shown = false;
    for (int i = 0; first != NO_CELL && i < MAX(symbol->length, 1); i++)
        is_shown |= program->cell_symbols[first + i] == index;
    if (!is_shown)
        return;
    if (first < CELL_MEMORY)
        text_printf(out, "%s = %c\n", symbol->spelling, 'a' + first);
    else if (symbol->length)
        text_printf(out, "var %s[%d] at %d\n", symbol->spelling, symbol->length, symbol->value.value);
    else
        text_printf(out, "var %s at %d\n", symbol->spelling, symbol->value.value);
}

/* The comments at the top of the file stay above the variables, if a blank line sets them apart. */
static void add_variables(Lifting *lifting) {
    const Program *const program = lifting->lifted;
    int end = program_main_line(lifting->original, 0);
    while (end > 1 && *skip_spaces(source_line(lifting->original->source, end - 1)))
        end--;
    copy_comments(lifting, end);
    for (size_t i = 0; i < program->symbols.count; i++)
        add_declaration(&lifting->out, program, (int)i);
    add_arrays(lifting);
    add_gap(&lifting->out);
}

static void add_label(Lifting *lifting, int address) {
    const Symbol *const label = program_label_at(lifting->lifted, address);
    int calls = 0;
    FOR_EACH(call, &lifting->flow->calls)
        calls += constant_target(&lifting->lifted->code[call]) == address;
    if (calls) {
        add_gap(&lifting->out);
        text_printf(&lifting->out, "; Subroutine, called from %d place%s.\n", calls, plural((uint64_t)calls));
    }
    if (label)
        text_printf(&lifting->out, "%s:\n", label->spelling);
}

static void add_instruction(Lifting *lifting, int address) {
    Text *const out = &lifting->out;
    const int line = program_main_line(lifting->original, address);
    copy_comments(lifting, line);
    add_label(lifting, address);
    const size_t start = out->length;
    text_printf(out, "    %s", program_written(lifting->lifted, address));
    const char *const comment = comment_of(source_line(lifting->original->source, line));
    if (*comment && line > lifting->line)
        text_printf(out, "%*s%s", MAX(COMMENT_COLUMN - (int)(out->length - start), 1), "", comment);
    lifting->line = MAX(lifting->line, line);
    text_add(out, "\n");
}

/* A copy of the program's code, with no names. */
static Program *stripped(const Program *program) {
    Diagnostics none = {0};
    Text plain = {0};
    for (int address = 0; address < program->length; address++) {
        format_instruction(&plain, &program->code[address]);
        text_add(&plain, "\n");
    }
    Program *const bare =
        checked(ghost_assemble(source_from_bytes("", plain.bytes, plain.length, &none), NULL, &none));
    text_free(&plain);
    return bare;
}

static void give_users_names(Program *lifted, const Program *original) {
    for (size_t i = 0; i < original->symbols.count; i++) {
        const Symbol *const symbol = &original->symbols.items[i];
        NameTarget target;
        if (symbol->author == BY_USER && name_target_of(symbol, &target))
            program_give_name(lifted, target, symbol->spelling, BY_USER);
    }
    program_respell(lifted);
}

void format_lifted_source(Text *out, const Program *original) {
    Program *const lifted = stripped(original);
    Flow *const flow = flow_analyse(lifted);
    Lifting lifting = {.original = original, .lifted = lifted, .flow = flow};
    lift_names(lifted, flow, original);
    give_users_names(lifted, original);
    add_variables(&lifting);
    for (int address = 0; address < lifted->length; address++)
        add_instruction(&lifting, address);
    add_label(&lifting, lifted->length);
    copy_comments(&lifting, source_line_count(original->source) + 1);
    text_add(out, text_string(&lifting.out));
    text_free(&lifting.out);
    free(flow);
    program_free(lifted);
}
