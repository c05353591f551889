#include "asm/costs.h"

#include "asm/errors.h"
#include "asm/reader.h"
#include "asm/source_map.h"

typedef struct {
    Keyword kind;
    const char *name;
    Span span; /* of its definition */
    int instructions, uses;
} Cost;

typedef LIST(Cost) Costs;

static Cost *cost_of(Costs *costs, Keyword kind, const char *name, Span span) {
    for (size_t i = costs->count; i-- > 0;)
        if (costs->items[i].kind == kind && same_line(costs->items[i].span, span) &&
            same_name(token_of(costs->items[i].name), token_of(name)))
            return &costs->items[i];
    PUSH(*costs, (Cost){.kind = kind, .name = name, .span = span});
    return &costs->items[costs->count - 1];
}

static Cost *cost_of_site(Costs *costs, const Assembly *assembly, const Site *site) {
    for (size_t i = 0; site->kind == SITE_MACRO && i < assembly->pass.macros.count; i++)
        if (same_name(assembly->pass.macros.items[i].name, token_of(site->name)))
            return cost_of(costs, KEY_MACRO, site->name, assembly->pass.macros.items[i].span);
    return cost_of(costs, KEY_REPT, "", site->span);
}

static bool is_recursive_use(const Site *sites, const Site *site) {
    for (int outer = site->span.site; site->kind == SITE_MACRO && outer != NO_SITE;
         outer = sites[outer].span.site)
        if (same_name(token_of(sites[outer].name), token_of(site->name)))
            return true;
    return false;
}

/* A use of a macro costs all that it brings in. A recursive use is counted with the outer one. */
static Costs count_costs(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    const Site *const sites = assembly->program->sites.items;
    int *const totals = pass_allocate(assembly, assembly->program->sites.count + 1, sizeof(int));
    Costs costs = {0};
    for (const Item *item = pass->items.items; item < pass->items.items + pass->items.count; item++) {
        if (item->kind != ITEM_INSTRUCTION)
            continue;
        if (item->position.proc != NONE) {
            const Name *const proc = name_at(assembly, item->position.proc);
            cost_of(&costs, KEY_PROC, proc->spelling, proc->span)->instructions++;
        }
        for (int site = item->position.span.site; site != NO_SITE; site = sites[site].span.site)
            totals[site]++;
    }
    for (size_t site = 0; site < assembly->program->sites.count; site++) {
        if (!totals[site] || sites[site].kind == SITE_INCLUDE || is_recursive_use(sites, &sites[site]))
            continue;
        Cost *const cost = cost_of_site(&costs, assembly, &sites[site]);
        cost->instructions += totals[site];
        cost->uses++;
    }
    return costs;
}

static int costliest_first(const void *left, const void *right) {
    const Cost *const a = left;
    const Cost *const b = right;
    return a->instructions != b->instructions ? b->instructions - a->instructions
                                              : a->span.line - b->span.line;
}

static void note_cost(Assembly *assembly, const Cost *cost) {
    Place place = span_place(assembly->program, cost->span);
    Text uses = {0};
    place.text = NULL;
    if (cost->uses)
        text_printf(&uses, ", in %d %s%s", cost->uses, cost->kind == KEY_REPT ? "turn" : "use",
                    plural((uint64_t)cost->uses));
    add_note(assembly, place, "%s%s%s takes %d instruction%s%s", keywords[cost->kind].name,
             *cost->name ? " " : "", cost->name, cost->instructions, plural((uint64_t)cost->instructions),
             text_string(&uses));
    text_free(&uses);
}

void complain_of_length(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    const Item *first = pass->items.items;
    while (first->kind != ITEM_INSTRUCTION || first->address < MAX_INSTRUCTIONS)
        first++;
    const char *const least = pass->truncated ? "at least " : "";
    complain_at(assembly, first->position.span, first->position.statement,
                "a ghost may have at most %d instructions; this one has %s%d, which is %s%d too many",
                MAX_INSTRUCTIONS, least, pass->instructions, least, pass->instructions - MAX_INSTRUCTIONS);
    if (!pass->last_error_shown)
        return;
    const Costs costs = count_costs(assembly);
    if (costs.count)
        qsort(costs.items, costs.count, sizeof(Cost), costliest_first);
    for (size_t i = 0; i < costs.count; i++)
        note_cost(assembly, &costs.items[i]);
    free(costs.items);
}
