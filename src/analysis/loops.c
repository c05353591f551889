/* The run is followed with its finished parts erased. When it comes to an address again, all that it did
 * since is one turn of a loop, and is folded into that address. When a call returns, all inside it is
 * dropped. What is left at the end is the direct way to the last step, with the loops along it. */
#include "analysis/loops.h"

#include "analysis/calls.h"
#include "asm/source_map.h"

enum { ABSENT = -1 };

/* An address on that way. It is the head of a loop if it has turns. */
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

static void cut(LoopPath *way, int count) {
    while (way->count > count)
        way->places[way->visits[--way->count].pc] = ABSENT;
}

/* A frame ends when control reaches its return point, as in a backtrace. */
static void leave_calls(LoopPath *way, int pc) {
    for (int i = way->count - 1; i-- > 0;) {
        const int call = way->visits[i].pc;
        const bool is_open = way->visits[i + 1].pc == fixed_jump_target(&way->flow->program->code[call]);
        if (set_has(&way->flow->return_points[call], pc) && is_open) {
            cut(way, i + 1);
            return;
        }
    }
}

static void visit(LoopPath *way, int pc, int step) {
    if (way->places[pc] == ABSENT) {
        way->places[pc] = way->count;
        way->visits[way->count++] = (Visit){.pc = pc, .first_step = step, .body = set_of(pc)};
        return;
    }
    Visit *const head = &way->visits[way->places[pc]];
    for (const Visit *inner = head + 1; inner < way->visits + way->count; inner++)
        set_join(&head->body, &inner->body);
    cut(way, way->places[pc] + 1);
    head->turns++;
    head->last_step = step;
    if (head->last_step - head->first_step > way->longest.last_step - way->longest.first_step)
        way->longest = *head;
}

/* Whether the run could go round that loop again, without first going round one outside it. If the way has
 * gone on into a call, that is asked of the call. */
static bool is_unfinished(const LoopPath *way, int place) {
    const Flow *const flow = way->flow;
    Set outside = {{0}};
    for (int i = 0; i < place; i++)
        set_add(&outside, way->visits[i].pc);
    int last = place;
    while (last + 1 < way->count) {
        const int pc = way->visits[last].pc;
        const int next = way->visits[last + 1].pc;
        if (set_has(&flow->calls, pc) && !set_has(&flow->return_points[pc], next) &&
            !set_has(&way->visits[place].body, next))
            break;
        last++;
    }
    const Set reach = flow_reach_in_frame(flow, set_of(way->visits[last].pc), &outside);
    return set_has(&way->visits[place].body, way->visits[last].pc) || set_has(&reach, way->visits[place].pc);
}

/* Of the unfinished loops, the innermost that took most of the run; or else the outermost, which took the
 * longest. */
static const Visit *choose_unfinished(const LoopPath *way) {
    const Visit *chosen = NULL;
    for (int place = 0; place < way->count; place++) {
        const Visit *const head = &way->visits[place];
        if (head->turns && (!chosen || head->first_step < BUDGET / 2) && is_unfinished(way, place))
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

Loop find_loop(const Flow *flow, const RunPath *path) {
    const uint8_t *const pcs = path->addresses;
    LoopPath way = {.flow = flow};
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
        way.places[pc] = ABSENT;
    for (int step = 0; step <= BUDGET && pcs[step] < flow->program->length; step++) {
        if (step && pcs[step] != pcs[step - 1] + 1)
            leave_calls(&way, pcs[step]);
        visit(&way, pcs[step], step);
    }
    const Visit *const unfinished = choose_unfinished(&way);
    if (unfinished)
        return loop_of(flow->program, &unfinished->body, unfinished->turns);
    Loop loop = way.longest.turns ? loop_of(flow->program, &way.longest.body, way.longest.turns)
                                  : (Loop){.head = NO_LOOP};
    loop.has_ended = true;
    return loop;
}
