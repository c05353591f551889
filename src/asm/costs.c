#include "asm/costs.h"

#include "asm/errors.h"
#include "asm/items.h"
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
    PUSH(*costs, (Cost){kind, name, span});
    return &costs->items[costs->count - 1];
}

static Cost *cost_of_site(Costs *costs, const Assembly *assembly, const Site *site) {
    for (size_t i = 0; site->kind == SITE_MACRO && i < assembly->pass.macros.count; i++)
        if (same_name(assembly->pass.macros.items[i].name, token_of(site->name)))
            return cost_of(costs, KEY_MACRO, site->name, assembly->pass.macros.items[i].span);
    return cost_of(costs, KEY_REPT, "", site->span);
}

/* A use costs all that it brings in. One of a macro within itself is counted with the outer one. */
static Costs count_costs(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    const Site *const sites = assembly->program->sites.items;
    int *const totals = pass_allocate(assembly, assembly->program->sites.count + 1, sizeof(int));
    Costs costs = {0};
    for (const Item *item = pass->items.items; item < pass->items.items + pass->items.count; item++) {
        if (item->kind != ITEM_INSTRUCTION)
            continue;
        if (item->position.proc != NONE)
            cost_of(&costs, KEY_PROC, name_at(assembly, item->position.proc)->spelling,
                    name_at(assembly, item->position.proc)->span)
                ->instructions++;
        for (int site = item->position.span.site; site != NO_SITE; site = sites[site].span.site)
            totals[site]++;
    }
    for (size_t site = 0; site < assembly->program->sites.count; site++) {
        bool counts = totals[site] && sites[site].kind != SITE_INCLUDE;
        for (int outer = sites[site].span.site; counts && outer != NO_SITE; outer = sites[outer].span.site)
            counts = sites[site].kind == SITE_REPT ||
                     !same_name(token_of(sites[outer].name), token_of(sites[site].name));
        Cost *const cost = counts ? cost_of_site(&costs, assembly, &sites[site]) : NULL;
        if (cost) {
            cost->instructions += totals[site];
            cost->uses++;
        }
    }
    return costs;
}

static int dearest_first(const void *left, const void *right) {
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
    const char *const least = pass->ran_away ? "at least " : "";
    complain_at(assembly, first->position.span, first->position.statement,
                "a ghost may have at most %d instructions; this one has %s%d, which is %s%d too many",
                MAX_INSTRUCTIONS, least, pass->instructions, least, pass->instructions - MAX_INSTRUCTIONS);
    if (!pass->noting)
        return;
    const Costs costs = count_costs(assembly);
    if (costs.count)
        qsort(costs.items, costs.count, sizeof(Cost), dearest_first);
    for (size_t i = 0; i < costs.count; i++)
        note_cost(assembly, &costs.items[i]);
    free(costs.items);
}
