/* This follows the run's path, and erases its finished parts. When the run comes to an address again, all
 * that it did since is one turn of a loop, and is folded into that address. When a call returns, all inside
 * it is dropped. What is left at the end is the direct path to the last step, with the loops along it. So 0 1
 * 2 3 1 2 3 1 2 leaves 0 1 2, where 1 has two turns and the body 1 2 3. */
#include "analysis/loops.h"

#include "analysis/calls.h"
#include "asm/source_map.h"

enum { ABSENT = -1 };

/* An address on the direct path. It is the head of a loop if it has turns. */
typedef struct {
    int pc;
    int first_step, last_step; /* at which the run came to it */
    int turns;
    Set body;
} Visit;

typedef struct {
    const Flow *flow;
    Visit visits[MAX_INSTRUCTIONS];
    int count;
    int places[MAX_INSTRUCTIONS]; /* of each address among those, or ABSENT */
    Visit longest;                /* of all loops so far, even those that are erased */
} LoopPath;

static void cut(LoopPath *path, int count) {
    while (path->count > count)
        path->places[path->visits[--path->count].pc] = ABSENT;
}

/* A frame ends when control reaches its return point, as in a backtrace. */
static void leave_calls(LoopPath *path, int pc) {
    for (int i = path->count - 1; i-- > 0;) {
        const int call = path->visits[i].pc;
        const bool is_open = path->visits[i + 1].pc == fixed_jump_target(&path->flow->program->code[call]);
        if (set_has(&path->flow->return_points[call], pc) && is_open) {
            cut(path, i + 1);
            return;
        }
    }
}

static void visit(LoopPath *path, int pc, int step) {
    if (path->places[pc] == ABSENT) {
        path->places[pc] = path->count;
        path->visits[path->count++] = (Visit){.pc = pc, .first_step = step, .body = set_of(pc)};
        return;
    }
    Visit *const head = &path->visits[path->places[pc]];
    for (const Visit *inner = head + 1; inner < path->visits + path->count; inner++)
        set_join(&head->body, &inner->body);
    cut(path, path->places[pc] + 1);
    head->turns++;
    head->last_step = step;
    if (head->last_step - head->first_step > path->longest.last_step - path->longest.first_step)
        path->longest = *head;
}

/* Whether the run could go round that loop again, without first going round one outside it. If the path ends
 * inside a call made from the loop, the search starts from that call. */
static bool is_unfinished(const LoopPath *path, int place) {
    const Flow *const flow = path->flow;
    Set outside = {{0}};
    for (int i = 0; i < place; i++)
        set_add(&outside, path->visits[i].pc);
    int last = place;
    while (last + 1 < path->count) {
        const int pc = path->visits[last].pc;
        const int next = path->visits[last + 1].pc;
        if (set_has(&flow->calls, pc) && !set_has(&flow->return_points[pc], next) &&
            !set_has(&path->visits[place].body, next))
            break;
        last++;
    }
    const Set reach = flow_reach_in_frame(flow, set_of(path->visits[last].pc), &outside);
    return set_has(&path->visits[place].body, path->visits[last].pc) ||
           set_has(&reach, path->visits[place].pc);
}

/* Of the unfinished loops, the innermost that took most of the run; or else the outermost, which took the
 * longest. */
static const Visit *choose_unfinished(const LoopPath *path) {
    const Visit *chosen = NULL;
    for (int place = 0; place < path->count; place++) {
        const Visit *const head = &path->visits[place];
        if (head->turns && (!chosen || head->first_step < BUDGET / 2) && is_unfinished(path, place))
            chosen = head;
    }
    return chosen;
}

Loop loop_of(const Program *program, const Set *body, int turns) {
    Loop loop = {.head = set_next(body, 0), .turns = turns};
    int site = program_span(program, loop.head).site;
    FOR_EACH(pc, body)
        while (!program_is_in_site(program, pc, site))
            site = program->sites.items[site].span.site;
    FOR_EACH(pc, body) {
        Span span = program_span(program, pc);
        while (span.site != site)
            span = program->sites.items[span.site].span;
        if (pc == loop.head || span.line < loop.span.line)
            loop.span = span;
        loop.last_line = MAX(loop.last_line, span.line);
    }
    return loop;
}

Loop find_loop(const Flow *flow, const RunPath *run) {
    const uint8_t *const pcs = run->addresses;
    LoopPath path = {.flow = flow};
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
        path.places[pc] = ABSENT;
    for (int step = 0; step <= BUDGET && pcs[step] < flow->program->length; step++) {
        if (step && pcs[step] != pcs[step - 1] + 1)
            leave_calls(&path, pcs[step]);
        visit(&path, pcs[step], step);
    }
    const Visit *const unfinished = choose_unfinished(&path);
    if (unfinished)
        return loop_of(flow->program, &unfinished->body, unfinished->turns);
    Loop loop = path.longest.turns ? loop_of(flow->program, &path.longest.body, path.longest.turns)
                                   : (Loop){.head = NO_LOOP};
    loop.has_ended = true;
    return loop;
}
