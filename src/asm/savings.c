#include "asm/saving_search.h"

#include <string.h>

#include "asm/source_map.h"

/* The line at which an instruction is seen from outside every macro use and rept that is wholly unreachable.
 */
static Span dead_span(const SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    Span span = wide->positions[pc].span;
    for (; span.site != NO_SITE; span = wide->program->sites.items[span.site].span) {
        if (wide->program->sites.items[span.site].kind == SITE_INCLUDE)
            break;
        for (int other = 0; other < wide->length; other++)
            if (search->map.facts[other].is_reachable &&
                site_is_within(wide->program, wide->positions[other].span.site, span.site))
                return span;
    }
    return span;
}

static void propose_for_unreachable(SavingSearch *search) {
    const WideCode *const wide = search->wide;
    for (int first = 0, last = 0; first < wide->length; first = ++last) {
        if (search->map.facts[first].is_reachable || wide->positions[first].form == FORM_GLUE)
            continue;
        Span span = dead_span(search, first);
        int last_line = span.line;
        for (; last + 1 < wide->length && !search->map.facts[last + 1].is_reachable; last++) {
            const Span next = dead_span(search, last + 1);
            if (next.site != span.site || wide->positions[last + 1].proc != wide->positions[first].proc)
                break;
            span.line = MIN(span.line, next.line);
            last_line = MAX(last_line, next.line);
        }
        const int proc = wide->positions[first].proc;
        const bool is_whole_proc = proc != NO_SYMBOL &&
                                   (first == 0 || wide->positions[first - 1].proc != proc) &&
                                   (last + 1 == wide->length || wide->positions[last + 1].proc != proc);
        Proposal *proposal;
        if (is_whole_proc) {
            span = wide->program->symbols.items[proc].span;
            proposal = propose(search, first, last, last - first + 1, "nothing calls %s; delete it",
                               wide->program->symbols.items[proc].local);
        } else if (last_line > span.line) {
            proposal = propose(search, first, last, last - first + 1,
                               "nothing reaches the code from here to line %d; delete it", last_line);
        } else {
            proposal = propose(search, first, last, last - first + 1, "nothing reaches this line; delete it");
        }
        proposal->saving.span = span;
    }
}

/* How many copies macros, repts and includes have made of a line that has code. */
static int count_copies(const WideCode *wide, Span line) {
    const Site *const sites = wide->program->sites.items;
    bool *const is_counted = xcalloc(wide->program->sites.count + 1, sizeof(bool)); /* by 1 + its site */
    int copies = 0;
    for (int pc = 0; pc < wide->length; pc++) {
        Span span = wide->positions[pc].span;
        while (!same_line(span, line) && span.site != NO_SITE)
            span = sites[span.site].span;
        if (same_line(span, line) && !is_counted[1 + span.site]) {
            is_counted[1 + span.site] = true;
            copies++;
        }
    }
    free(is_counted);
    return copies;
}

/* One edit changes every copy of its line, so it must suit them all. A proposal that is dropped is left with
 * no copies. */
static void join_copies(SavingSearch *search) {
    Proposal *const end = LIST_END(search->proposals);
    for (Proposal *proposal = search->proposals.items; proposal < end; proposal++) {
        for (Proposal *other = proposal + 1; proposal->copies && other < end; other++) {
            if (!other->copies || !same_line(other->saving.span, proposal->saving.span) ||
                strcmp(other->saving.text, proposal->saving.text) != 0)
                continue;
            proposal->saving.instructions += other->saving.instructions;
            proposal->copies += other->saving.span.site != proposal->saving.span.site;
            for (size_t i = 0; i < other->needs.count; i++)
                PUSH(proposal->needs, other->needs.items[i]);
            other->copies = 0;
        }
        if (proposal->copies && proposal->copies < count_copies(search->wide, proposal->saving.span))
            proposal->copies = 0;
    }
}

/* Of equal savings, one that keeps the moves comes first. */
static int largest_first(const void *left, const void *right) {
    const Proposal *const a = left;
    const Proposal *const b = right;
    if (a->saving.instructions != b->saving.instructions)
        return b->saving.instructions - a->saving.instructions;
    if (a->saving.changes_moves != b->saving.changes_moves)
        return a->saving.changes_moves - b->saving.changes_moves;
    if (a->needs.items[0].first != b->needs.items[0].first)
        return a->needs.items[0].first - b->needs.items[0].first;
    return strcmp(a->saving.text, b->saving.text);
}

typedef enum { UNCLAIMED, RELIED_ON, CHANGED } Claim;

/* Takes the instructions that a proposal needs, if all are free. */
static bool claim(const SavingSearch *search, const Proposal *proposal, Claim *claims) {
    const AddressRange *const end = LIST_END(proposal->needs);
    if (proposal->relies_on >= 0 && claims[proposal->relies_on] == CHANGED)
        return false;
    for (const AddressRange *range = proposal->needs.items; range < end; range++)
        for (int pc = range->first; pc <= range->last; pc++)
            if (claims[pc] != UNCLAIMED || search->map.facts[pc].is_pinned)
                return false;
    if (proposal->relies_on >= 0)
        claims[proposal->relies_on] = RELIED_ON;
    for (const AddressRange *range = proposal->needs.items; range < end; range++)
        for (int pc = range->first; pc <= range->last; pc++)
            claims[pc] = CHANGED;
    return true;
}

static char *describe_limit(SavingSearch *search) {
    const int jump = search->map.unknown_jump;
    if (jump >= 0 && search->map.has_numbers)
        return xformat("no savings were sought, since jumps go by number and %s works out an address",
                       lines_phrase(search, jump, jump));
    if (jump >= 0)
        return xformat("%s works out an address, so no savings were sought in code that it may count on",
                       lines_phrase(search, jump, jump));
    return search->map.has_numbers
               ? xstrdup("jumps go by number, so give them labels before you edit; 'ghostdbg lift' does that")
               : NULL;
}

Savings find_savings(const WideCode *wide) {
    SavingSearch search = {.map = map_code(wide), .wide = wide};
    Savings savings = {.limit = describe_limit(&search)};
    const bool can_search = search.map.unknown_jump < 0 || !search.map.has_numbers;
    propose_for_unreachable(&search);
    for (int pc = 0; can_search && pc < wide->length; pc++)
        if (search.map.facts[pc].is_reachable) {
            propose_for_jumps(&search, pc);
            propose_for_cells(&search, pc);
            propose_for_repeats(&search, pc);
        }
    join_copies(&search);
    if (search.proposals.count)
        qsort(search.proposals.items, search.proposals.count, sizeof(Proposal), largest_first);
    Claim *const claims = xcalloc((size_t)wide->length, sizeof(Claim));
    for (Proposal *proposal = search.proposals.items; proposal < LIST_END(search.proposals); proposal++) {
        if (proposal->copies && claim(&search, proposal, claims))
            PUSH(savings.list, proposal->saving);
        else
            free(proposal->saving.text);
        free(proposal->needs.items);
    }
    for (size_t i = 0; i < COUNT(search.phrases); i++)
        text_free(&search.phrases[i]);
    free(claims);
    free(search.proposals.items);
    free(search.map.facts);
    return savings;
}

void savings_free(Savings *savings) {
    for (size_t i = 0; i < savings->list.count; i++)
        free(savings->list.items[i].text);
    free(savings->list.items);
    free(savings->limit);
}
