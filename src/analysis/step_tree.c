/* A step lies in a chain of calls, as in a backtrace. Within each call, its address lies in some loops and
 * uses of macros, which the program alone decides. Those are called stretches here. */
#include "analysis/step_tree.h"

#include <string.h>

#include "analysis/calls.h"
#include "analysis/loops.h"

enum { MAX_ROWS = 14, NAME_WIDTH = 44, DEEPEST_INDENT = 8, NO_PC = SET_END - 1 };

typedef struct {
    Region region; /* with no parent and no counts */
    int head;      /* of a loop: where each turn begins */
} Stretch;

typedef struct {
    const Flow *flow;
    LIST(Stretch) stretches; /* the larger first, so an outer one is before those inside it */
    StepTree tree;
    LIST(bool) is_turn_pending; /* by region */
} TreeBuilder;

/* For each instruction of `code`, those that it leads to without leaving `code` or its own call. */
static void find_reaches(const Flow *flow, const Set *code, Set *reaches) {
    FOR_EACH(pc, code)
        reaches[pc] =
            set_has(&flow->unresolved, pc) ? (Set){{0}} : set_common(flow_next_in_frame(flow, pc), code);
    FOR_EACH(through, code) /* Warshall's closure */
        FOR_EACH(pc, code)
            if (set_has(&reaches[pc], through))
                set_join(&reaches[pc], &reaches[through]);
}

/* The first instruction by which the loop is entered. */
static int head_of(const Flow *flow, const Set *body) {
    Set entries = set_of(0);
    FOR_EACH(pc, &flow->reachable)
        if (pc < flow->program->length && !set_has(body, pc) && !set_has(&flow->unresolved, pc)) {
            const Set next = flow_next_in_frame(flow, pc);
            set_join(&entries, &next);
            if (set_has(&flow->calls, pc))
                set_join(&entries, &flow->successors[pc]);
        }
    entries = set_common(entries, body);
    return set_next(set_size(&entries) ? &entries : body, 0);
}

/* A loop is a set of instructions that all lead to one another. Without its head, what still loops is inside
 * it. */
static void add_loops(TreeBuilder *builder, Set code) {
    Set *const reaches = xcalloc(MAX_INSTRUCTIONS, sizeof(Set));
    find_reaches(builder->flow, &code, reaches);
    for (int first; (first = set_next(&code, 0)) != SET_END;) {
        Set body = {{0}};
        FOR_EACH(pc, &reaches[first])
            if (set_has(&reaches[pc], first))
                set_add(&body, pc);
        set_remove(&code, first);
        code = set_without(code, &body);
        if (!set_size(&body))
            continue;
        const Loop loop = loop_of(builder->flow->program, &body, 0);
        const int head = head_of(builder->flow, &body);
        PUSH(builder->stretches,
             (Stretch){{.kind = REGION_LOOP, .code = body, .span = loop.span, .last_line = loop.last_line},
                       head});
        set_remove(&body, head);
        add_loops(builder, body);
    }
    free(reaches);
}

static void add_macro_uses(TreeBuilder *builder) {
    const Program *const program = builder->flow->program;
    for (int pc = 0; pc < program->length; pc++)
        for (int level = program_macro_depth(program, program_span(program, pc).site); level > 0; level--) {
            const int index = program_site_at_level(program, pc, level);
            const Site *const site = &program->sites.items[index];
            Region use = {
                .kind = REGION_MACRO, .name = site->name, .span = site->span, .last_line = site->span.line};
            for (int other = 0; other < program->length; other++)
                if (program_is_in_site(program, other, index))
                    set_add(&use.code, other);
            if (set_next(&use.code, 0) == pc)
                PUSH(builder->stretches, (Stretch){use});
        }
}

/* An insertion sort, since stretches of one size must keep their order. */
static void sort_stretches(TreeBuilder *builder) {
    Stretch *const items = builder->stretches.items;
    for (size_t i = 1; i < builder->stretches.count; i++)
        for (size_t j = i; j > 0 && set_size(&items[j].region.code) > set_size(&items[j - 1].region.code);
             j--) {
            const Stretch moved = items[j];
            items[j] = items[j - 1];
            items[j - 1] = moved;
        }
}

static bool is_same_region(const Region *a, const Region *b) {
    if (a->kind != b->kind)
        return false;
    if (a->kind == REGION_LOOP)
        return same_line(a->span, b->span) && a->last_line == b->last_line;
    return a->kind == REGION_MACRO ? same_name(token_of(a->name), token_of(b->name)) : a->entry == b->entry;
}

/* Finds or adds that region inside the parent, and takes in its code and its lines. */
static int enter(TreeBuilder *builder, int parent, const Region *wanted) {
    for (size_t i = (size_t)parent + 1; i < builder->tree.count; i++) {
        Region *const region = &builder->tree.items[i];
        if (region->parent != parent || !is_same_region(region, wanted))
            continue;
        set_join(&region->code, &wanted->code);
        if (region->span.file == wanted->span.file) {
            region->span.line = MIN(region->span.line, wanted->span.line);
            region->last_line = MAX(region->last_line, wanted->last_line);
        }
        return (int)i;
    }
    PUSH(builder->tree, *wanted);
    PUSH(builder->is_turn_pending, false);
    builder->tree.items[builder->tree.count - 1].parent = parent;
    return (int)builder->tree.count - 1;
}

static Region subroutine_at(const Flow *flow, int entry, Span caller) {
    const Program *const program = flow->program;
    const int proc = program_position(program, entry)->proc;
    const Set reached = flow_reach_in_frame(flow, set_of(entry), &(Set){{0}});
    Region region = {.kind = REGION_SUBROUTINE, .entry = entry, .span = caller, .last_line = caller.line};
    for (int pc = 0; pc < program->length; pc++)
        if (program->positions[pc].proc == proc && (proc != NO_SYMBOL || set_has(&reached, pc)))
            set_add(&region.code, pc);
    return region;
}

/* A subroutine that calls itself, by a stack of its own, stays one region. */
static int enter_subroutine(TreeBuilder *builder, int run, int caller, int from, int entry) {
    int region = caller;
    while (region != NO_REGION && (builder->tree.items[region].kind != REGION_SUBROUTINE ||
                                   builder->tree.items[region].entry != entry))
        region = builder->tree.items[region].parent;
    if (region == NO_REGION) {
        const Region callee = subroutine_at(builder->flow, entry, program_span(builder->flow->program, from));
        region = enter(builder, caller, &callee);
    }
    builder->tree.items[region].times[run]++;
    return region;
}

/* A turn counts once it does more than test and jump, or comes round again. So the test that ends a loop is
 * none. */
static void count_turn(TreeBuilder *builder, int run, int region, const Stretch *loop, int pc,
                       bool has_entered) {
    const Instruction *const instruction = &builder->flow->program->code[pc];
    bool *const is_pending = &builder->is_turn_pending.items[region];
    int *const turns = &builder->tree.items[region].times[run];
    if (pc == loop->head || has_entered) {
        *turns += *is_pending && !has_entered;
        *is_pending = true;
    }
    if (*is_pending && !is_branch(instruction) &&
        (!writes_pc(instruction) || set_has(&builder->flow->calls, pc))) {
        ++*turns;
        *is_pending = false;
    }
}

/* Returns the innermost region of an address. `previous` is the address before it in the same call, or NO_PC.
 */
static int enter_stretches(TreeBuilder *builder, int run, int region, int pc, int previous) {
    for (size_t i = 0; i < builder->stretches.count; i++) {
        const Stretch *const stretch = &builder->stretches.items[i];
        if (!set_has(&stretch->region.code, pc))
            continue;
        const bool has_entered = !set_has(&stretch->region.code, previous);
        region = enter(builder, region, &stretch->region);
        if (stretch->region.kind == REGION_LOOP)
            count_turn(builder, run, region, stretch, pc, has_entered);
        else
            builder->tree.items[region].times[run] += has_entered;
    }
    return region;
}

/* What is known of a call that is being followed. */
typedef struct {
    int region;
    int previous; /* the address of its latest step */
} CallState;

static void add_run(TreeBuilder *builder, int run, const RunPath *path) {
    const Program *const program = builder->flow->program;
    int16_t frames[BUDGET];
    CallState calls[BUDGET + 1] = {{.region = 0, .previous = NO_PC}}; /* by 1 + the step that made it */
    flow_find_frames(builder->flow, path, frames);
    builder->tree.items[0].times[run] = 1;
    for (int step = 0, region = 0; step < path->steps; step++) {
        const int pc = path->addresses[step];
        CallState *const call = &calls[1 + frames[step]];
        const int from = step ? path->addresses[step - 1] : 0;
        const bool is_tail_call =
            step && program->positions[from].form == FORM_TAIL_CALL && writes_pc(&program->code[from]);
        if (step && (frames[step] == step - 1 || is_tail_call))
            *call = (CallState){enter_subroutine(builder, run, region, from, pc), NO_PC};
        region = enter_stretches(builder, run, call->region, pc, call->previous);
        call->previous = pc;
        for (int outer = region; outer != NO_REGION; outer = builder->tree.items[outer].parent)
            builder->tree.items[outer].steps[run]++;
    }
}

StepTree step_tree(const Flow *flow, const RunPath *const *runs, int run_count) {
    TreeBuilder builder = {.flow = flow};
    add_macro_uses(&builder);
    add_loops(&builder, set_common(set_range(0, flow->program->length - 1), &flow->reachable));
    sort_stretches(&builder);
    Region main_code = subroutine_at(flow, 0, program_span(flow->program, 0));
    main_code.parent = NO_REGION;
    PUSH(builder.tree, main_code);
    PUSH(builder.is_turn_pending, false);
    for (int run = 0; run < run_count; run++)
        add_run(&builder, run, runs[run]);
    free(builder.stretches.items);
    free(builder.is_turn_pending.items);
    return builder.tree;
}

typedef struct {
    const Program *program;
    StepTree tree;
    int run_count;
    bool *is_waiting; /* by region: it is to be shown, and has not been yet */
} TreeTable;

static int most_steps(const Region *region) {
    return MAX(region->steps[0], region->steps[1]);
}

/* A parent has at least the steps of its child, and comes before it, so it is chosen first. */
static void choose_rows(TreeTable *table) {
    const Region *const regions = table->tree.items;
    for (size_t row = 0; row < MIN(table->tree.count, MAX_ROWS); row++) {
        int best = NO_REGION;
        for (int i = 0; i < (int)table->tree.count; i++)
            if (!table->is_waiting[i] &&
                (best == NO_REGION || most_steps(&regions[i]) > most_steps(&regions[best])))
                best = i;
        table->is_waiting[best] = true;
    }
}

static void format_region_name(Text *out, const Program *program, const Region *region) {
    if (region->kind == REGION_SUBROUTINE)
        format_subroutine(out, program, region->entry);
    else
        text_add(out, region->kind == REGION_LOOP ? "loop" : region->name);
    if (region->parent == NO_REGION)
        return;
    const bool is_one_line = region->span.line == region->last_line;
    text_printf(out, ", line%s %s", is_one_line ? "" : "s", span_line_name(program, region->span).text);
    if (!is_one_line)
        text_printf(out, "-%d", region->last_line);
}

/* The children follow, those with the most steps in the last run first. */
static void format_region(Text *out, TreeTable *table, int index, int depth) {
    const Region *const regions = table->tree.items;
    const int last = table->run_count - 1;
    Text name = {0};
    text_printf(&name, "%*s", 2 * MIN(depth, DEEPEST_INDENT), "");
    format_region_name(&name, table->program, &regions[index]);
    text_printf(out, "%-*s %4d", NAME_WIDTH, name.bytes, set_size(&regions[index].code));
    text_free(&name);
    for (int run = 0; run <= last; run++)
        text_printf(out, " %10d", regions[index].steps[run]);
    text_printf(out, index ? " %6d\n" : "\n", regions[index].times[last]);
    for (;;) {
        int next = NO_REGION;
        for (int i = index + 1; i < (int)table->tree.count; i++)
            if (table->is_waiting[i] && regions[i].parent == index &&
                (next == NO_REGION || regions[i].steps[last] > regions[next].steps[last]))
                next = i;
        if (next == NO_REGION)
            return;
        table->is_waiting[next] = false;
        format_region(out, table, next, depth + 1);
    }
}

void format_step_tree(Text *out, const Flow *flow, const RunPath *const *runs, const char *const *headings,
                      int run_count) {
    TreeTable table = {
        .program = flow->program, .tree = step_tree(flow, runs, run_count), .run_count = run_count};
    table.is_waiting = xcalloc(table.tree.count, sizeof(bool));
    choose_rows(&table);
    text_printf(out, "%*s size", NAME_WIDTH, "");
    for (int run = 0; run < run_count; run++)
        text_printf(out, " %10s", headings[run]);
    text_add(out, "  times\n");
    format_region(out, &table, 0, 0);
    const size_t hidden = table.tree.count - MIN(table.tree.count, MAX_ROWS);
    if (hidden)
        text_printf(out, "%zu smaller part%s counted in the rows that hold %s.\n", hidden,
                    hidden == 1 ? " is" : "s are", hidden == 1 ? "it" : "them");
    free(table.is_waiting);
    free(table.tree.items);
}
