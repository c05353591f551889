#include "asm/size.h"

#include <ctype.h>

#include "asm/lexer.h"
#include "asm/source_map.h"

enum { MOST_SECTIONS = 8, WIDTH = 80, MEMORY_CELLS = CELL_COUNT - CELL_MEMORY };

static Cost *cost_of(Costs *costs, CostKind kind, const char *name, Span span) {
    for (size_t i = costs->count; i-- > 0;)
        if (costs->items[i].kind == kind && same_line(costs->items[i].span, span) &&
            same_name(token_of(costs->items[i].name), token_of(name)))
            return &costs->items[i];
    PUSH(*costs, (Cost){.kind = kind, .name = name, .span = span});
    return &costs->items[costs->count - 1];
}

/* The last label of the main file at or above the line that leads to an instruction, or null. */
static const Symbol *label_above(const Program *program, Span span) {
    const Symbol *found = NULL;
    while (span.site != NO_SITE)
        span = program->sites.items[span.site].span;
    for (const Symbol *label = program->symbols.items; label < LIST_END(program->symbols); label++)
        if (label->is_label && label->author == BY_SOURCE && label->span.site == NO_SITE &&
            label->span.line <= span.line)
            found = label;
    return found;
}

static void add_divisions(Costs *costs, const WideCode *wide) {
    const Program *const program = wide->program;
    bool has_procs = false;
    for (int pc = 0; pc < wide->length; pc++)
        has_procs |= wide->positions[pc].proc != NO_SYMBOL;
    for (int pc = 0; pc < wide->length; pc++) {
        const Position *const position = &wide->positions[pc];
        const Symbol *const label = has_procs ? NULL : label_above(program, position->span);
        if (position->proc != NO_SYMBOL)
            cost_of(costs, COST_PROC, program->symbols.items[position->proc].spelling,
                    program->symbols.items[position->proc].span)
                ->instructions++;
        else if (label)
            cost_of(costs, COST_SECTION, label->spelling, label->span)->instructions++;
        else
            cost_of(costs, COST_SECTION, "", wide->positions[0].span)->instructions++;
    }
}

static bool is_recursive_use(const Site *sites, const Site *site) {
    for (int outer = site->span.site; site->kind == SITE_MACRO && outer != NO_SITE;
         outer = sites[outer].span.site)
        if (same_name(token_of(sites[outer].name), token_of(site->name)))
            return true;
    return false;
}

/* A use of a macro costs all that it brings in. A recursive use is counted with the outer one. */
static void add_expansions(Costs *costs, const WideCode *wide) {
    const Site *const sites = wide->program->sites.items;
    int *const totals = xcalloc(wide->program->sites.count + 1, sizeof(int));
    for (int pc = 0; pc < wide->length; pc++)
        for (int site = wide->positions[pc].span.site; site != NO_SITE; site = sites[site].span.site)
            totals[site]++;
    for (size_t i = 0; i < wide->program->sites.count; i++) {
        const Site *const site = &sites[i];
        if (!totals[i] || site->kind == SITE_INCLUDE || is_recursive_use(sites, site))
            continue;
        Cost *const cost = site->kind == SITE_MACRO ? cost_of(costs, COST_MACRO, site->name, site->definition)
                                                    : cost_of(costs, COST_REPT, "", site->span);
        cost->instructions += totals[i];
        cost->uses++;
    }
    free(totals);
}

static bool is_expansion(const Cost *cost) {
    return cost->kind == COST_MACRO || cost->kind == COST_REPT;
}

static int costliest_first(const void *left, const void *right) {
    const Cost *const a = left;
    const Cost *const b = right;
    if (is_expansion(a) != is_expansion(b))
        return is_expansion(a) - is_expansion(b);
    return a->instructions != b->instructions ? b->instructions - a->instructions
                                              : a->span.line - b->span.line;
}

/* A program may have a label every few lines, so only the largest sections are kept. One that is the whole
 * says nothing. */
Costs find_costs(const WideCode *wide) {
    Costs costs = {0};
    add_divisions(&costs, wide);
    add_expansions(&costs, wide);
    if (costs.count)
        qsort(costs.items, costs.count, sizeof(Cost), costliest_first);
    for (size_t i = costs.count; i-- > 0;) {
        const Cost *const cost = &costs.items[i];
        if (cost->kind == COST_SECTION && (cost->instructions == wide->length ||
                                           (i >= MOST_SECTIONS && costs.items[0].kind == COST_SECTION &&
                                            costs.items[1].kind == COST_SECTION)))
            REMOVE(costs, i);
    }
    return costs;
}

void format_cost_name(Text *out, const Cost *cost) {
    static const char *const kinds[] = {[COST_SECTION] = "the code at ",
                                        [COST_PROC] = "proc ",
                                        [COST_MACRO] = "macro ",
                                        [COST_REPT] = "rept"};
    if (cost->kind == COST_SECTION && !*cost->name)
        text_add(out, "the main code");
    else
        text_printf(out, "%s%s", kinds[cost->kind], cost->name);
}

void format_cost_uses(Text *out, const Cost *cost) {
    if (cost->uses)
        text_printf(out, ", in %d %s%s", cost->uses, cost->kind == COST_REPT ? "turn" : "use",
                    plural((uint64_t)cost->uses));
}

static void format_costs(Text *out, const WideCode *wide) {
    const Costs costs = find_costs(wide);
    int rest = wide->length;
    for (size_t i = 0; i <= costs.count; i++) {
        const Cost *const cost = i < costs.count ? &costs.items[i] : NULL;
        if (rest && (!cost || is_expansion(cost))) {
            if (i)
                text_printf(out, "%5d  the rest\n", rest);
            rest = 0;
        }
        if (!cost)
            break;
        if (is_expansion(cost) && (i == 0 || !is_expansion(cost - 1)))
            text_add(out, "Of those:\n");
        rest -= is_expansion(cost) ? 0 : cost->instructions;
        text_printf(out, "%5d  ", cost->instructions);
        format_cost_name(out, cost);
        text_printf(out, ", line %s", span_line_name(wide->program, cost->span).text);
        format_cost_uses(out, cost);
        text_add(out, "\n");
    }
    free(costs.items);
}

static void format_memory(Text *out, const Program *program) {
    Set used = program->chosen_cells;
    bool has_pointer = false;
    for (const Symbol *symbol = program->symbols.items; symbol < LIST_END(program->symbols); symbol++)
        for (int i = 0;
             symbol->kind == SYMBOL_VARIABLE && symbol->author == BY_SOURCE && i < MAX(symbol->length, 1);
             i++)
            set_add(&used, direct_cell(symbol->value) + i);
    for (int pc = 0; pc < program->length; pc++) {
        const Access access = instruction_access(&program->code[pc]);
        for (int i = 0; i < access.read_count + access.write_count; i++) {
            const int cell = operand_cell(
                i < access.read_count ? access.reads[i] : access.writes[i - access.read_count], NULL);
            has_pointer |= cell == NO_CELL;
            if (cell != NO_CELL)
                set_add(&used, cell);
        }
    }
    const Set memory = set_range(CELL_MEMORY, CELL_COUNT - 1);
    const Set cells = set_common(used, &memory);
    text_printf(out, "Memory: %d of %d cells; %d free%s.\n", set_size(&cells), MEMORY_CELLS,
                MEMORY_CELLS - set_size(&cells), has_pointer ? ", unless a pointer reaches them" : "");
    const Set idle = set_without(set_range(0, REGISTER_COUNT - 1), &used);
    FOR_EACH(cell, &idle)
        text_printf(out, "%s%c%s", cell == set_next(&idle, 0) ? "Unused registers: " : " ", 'a' + cell,
                    cell == set_last(&idle) ? ".\n" : "");
}

static void format_savings(Text *out, const WideCode *wide) {
    Savings savings = find_savings(wide);
    int total = 0;
    int by_ties = 0;
    for (size_t i = 0; i < savings.list.count; i++) {
        total += savings.list.items[i].instructions;
        by_ties += savings.list.items[i].changes_moves ? savings.list.items[i].instructions : 0;
    }
    if (by_ties)
        text_printf(out, "These edits would save %d, or %d without changing how ties go:\n", total,
                    total - by_ties);
    else if (total)
        text_printf(out, "These edits would save %d:\n", total);
    else if (!savings.limit)
        text_add(out, "No saving was found in its tests, jumps, calls, macros, stores or tails.\n");
    for (const Saving *saving = savings.list.items; saving < LIST_END(savings.list); saving++) {
        text_printf(out, "%5d  line %s: %s\n", saving->instructions,
                    span_line_name(wide->program, saving->span).text, saving->text);
    }
    if (savings.limit) {
        *savings.limit = (char)toupper((unsigned char)*savings.limit);
        text_add_wrapped(out, savings.limit, 0, WIDTH - 1);
        text_add(out, ".\n");
    }
    savings_free(&savings);
}

void format_size(Text *out, const Program *program) {
    const WideCode wide = wide_code(program);
    text_printf(out, "%s: %d of %d instructions; %d free.\n", program->source->name, program->length,
                MAX_INSTRUCTIONS, MAX_INSTRUCTIONS - program->length);
    format_costs(out, &wide);
    format_memory(out, program);
    format_savings(out, &wide);
}
