/* Nothing is logged during play. To find what gave a cell its value, this traps the instructions that may
 * write the cell, and searches the timeline backwards for the last that did. That instruction's inputs then
 * become new links, to be traced in the same way. */
#include "debug/origin.h"

#include "debug/runs.h"
#include "debug/scores.h"
#include "debug/state.h"
#include "debug/values.h"
#include "timeline/effect.h"

enum { MAX_REPEATS = 2 };

typedef struct {
    Observer observer;
    Session *session;
    const Flow *flow;
    int ghost, cell;
    Code code;
    Moment write;
    OriginTree links;
} Tracer;

static const Code *choose_code(Observer *observer, const Game *game) {
    const Tracer *const tracer = (Tracer *)observer;
    const int ghost = game->status.running;
    return ghost == tracer->ghost
               ? &tracer->code
               : &tracer->session->loaded.timeline->codes[ghost % game->setup.program_count];
}

static void note_write(Observer *observer, const Game *game, Stride stride) {
    Tracer *const tracer = (Tracer *)observer;
    if (stride != STRIDE_TRAPPED)
        return;
    const Effect effect = effect_of(game, tracer->ghost);
    if (set_has(&effect.writes, tracer->cell)) {
        tracer->write = moment_of(game);
        observer->found = true;
    }
}

static const Change *latest_change(const Tracer *tracer, const Link *link) {
    const Timeline *const timeline = tracer->session->loaded.timeline;
    for (size_t i = timeline->changes.count; i-- > 0;) {
        const Change *const change = &timeline->changes.items[i];
        if (change->kind == CHANGE_CELL && change->ghost == tracer->ghost && change->cell == link->cell &&
            !is_before(link->needed, change->moment))
            return change;
    }
    return NULL;
}

/* The analysis knows nothing of the user's changes, so after one it cannot rule a write out. */
static bool search_for_write(Tracer *tracer, const Link *link, Moment floor) {
    const Program *const program = tracer->flow->program;
    Session *const session = tracer->session;
    Traps traps = {0};
    bool possible = false;
    for (int pc = 0; pc < program->length; pc++) {
        const Access access = instruction_access(&program->code[pc]);
        traps.at[pc] =
            !(link->skips_sums && opcode_sums(program->code[pc].opcode)) &&
            may_touch(access.writes, access.write_count, &(Uses){.cells = set_of(link->cell)}) &&
            (session->loaded.timeline->changes.count || set_has(&tracer->flow->writes[pc], link->cell));
        possible |= traps.at[pc];
    }
    code_decode(&tracer->code, program->code, program->length, &traps, (Printer){0});
    tracer->cell = link->cell;
    tracer->observer.found = false;
    Moment end = link->needed;
    return !possible || timeline_search_back(session->loaded.timeline, &session->loaded.scratch, &end, floor,
                                             &tracer->observer);
}

static bool trace(Tracer *tracer, Link *link) {
    Session *const session = tracer->session;
    const Change *const change = latest_change(tracer, link);
    if (!search_for_write(tracer, link, change ? change->moment : ORIGIN))
        return false;
    if (tracer->observer.found && (!change || !is_before(tracer->write, change->moment))) {
        timeline_seek(session->loaded.timeline, &session->loaded.scratch,
                      uninterruptible(at_moment(tracer->write)));
        link->kind = LINK_INSTRUCTION;
        link->made = tracer->write;
    } else if (change) {
        link->kind = LINK_USER;
        link->made = change->moment;
        link->value = (uint8_t)change->value;
    } else {
        link->kind = LINK_INITIAL;
        link->made = session_start(session);
        link->value = 0;
    }
    return true;
}

/* A counter leads back through itself for ever, and two inputs often share their past. */
static bool is_repeat(const Tracer *tracer, int index) {
    const Link *const links = tracer->links.items;
    int repeats = 0;
    for (int up = links[index].parent; up != NO_LINK; up = links[up].parent)
        repeats += links[up].step.pc == links[index].step.pc;
    for (int i = 0; i < (int)tracer->links.count; i++)
        if (i != index && (links[i].kind == LINK_INSTRUCTION || links[i].kind == LINK_SUM) &&
            same_moment(links[i].made, links[index].made))
            return true;
    return repeats >= MAX_REPEATS;
}

static Meaning role_in(const Instruction *instruction, int cell) {
    return instruction && instruction->opcode == OP_INT && cell <= CELL_B
               ? interrupts[instruction->operands[0].value].in[cell]
               : MEANS_NOTHING;
}

/* Whether the link's instruction is at least the third addition in a row to its cell. It moves the scratch
 * game. */
static bool ends_long_sum(Tracer *tracer, const Link *link) {
    enum { SHORTEST = 3 };
    Link earlier = *link;
    for (int count = 1; opcode_sums(tracer->flow->program->code[earlier.step.pc].opcode); count++) {
        if (count == SHORTEST)
            return true;
        earlier = (Link){.cell = link->cell, .needed = earlier.made};
        if (!trace(tracer, &earlier) || earlier.kind != LINK_INSTRUCTION)
            break;
        earlier.step.pc = tracer->session->loaded.scratch.game->ghosts[tracer->ghost].cpu.pc;
    }
    return false;
}

static void add_addends(Tracer *tracer, int index) {
    const Link sum = tracer->links.items[index];
    const Recording *const run = session_recording(tracer->session, tracer->ghost, sum.run);
    const ScoreTerms addends = terms_of(run, sum.made.step, ONLY_SUMS);
    for (size_t i = 1; i < addends.count; i++) {
        const int step = addends.items[i].step;
        const int cell = run->steps[step].operands[1].cell;
        if (cell != NO_CELL)
            PUSH(tracer->links,
                 (Link){.cell = cell, .parent = index, .is_addend = true, .needed = step_moment(run, step)});
    }
    free(addends.items);
}

static void expand(Tracer *tracer, int index) {
    Link *const link = &tracer->links.items[index];
    Game *const game = tracer->session->loaded.scratch.game;
    const Effect effect = effect_of(game, tracer->ghost);
    const Moment made = link->made;
    const Cpu before = game->ghosts[tracer->ghost].cpu;
    link->run = game->ghosts[tracer->ghost].runs;
    link->step = session_recording(tracer->session, tracer->ghost, link->run)->steps[made.step];
    link->value = link->cell <= CELL_B ? link->step.answers[link->cell] : link->step.result;
    const Instruction *const instruction = &tracer->flow->program->code[link->step.pc];
    if (is_repeat(tracer, index)) {
        link->kind = set_size(&effect.reads) ? LINK_REPEAT : LINK_INSTRUCTION;
        return;
    }
    if (ends_long_sum(tracer, link)) {
        link->kind = LINK_SUM;
        const Link start = {
            .cell = link->cell, .parent = index, .is_copied = true, .skips_sums = true, .needed = made};
        PUSH(tracer->links, start);
        add_addends(tracer, index);
        return;
    }
    const int copied =
        instruction->opcode == OP_MOV ? operand_cell(instruction->operands[1], before.cells) : NO_CELL;
    FOR_EACH(cell, &effect.reads)
        PUSH(tracer->links, (Link){.cell = cell,
                                   .parent = index,
                                   .role = role_in(instruction, cell),
                                   .is_copied = cell == copied,
                                   .needed = made});
}

static bool follow(Tracer *tracer, int index) {
    const bool finished = trace(tracer, &tracer->links.items[index]);
    if (tracer->links.items[index].kind == LINK_INSTRUCTION)
        expand(tracer, index);
    return finished;
}

static int copied_link(const OriginTree *links, int parent) {
    for (size_t i = (size_t)parent + 1; i < links->count; i++)
        if (links->items[i].parent == parent && links->items[i].is_copied)
            return (int)i;
    return NO_LINK;
}

/* Where the first value began is the main answer, so the chain of copies that leads there is traced first. */
static bool grow_tree(Tracer *tracer, int most) {
    const OriginTree *const links = &tracer->links;
    bool finished = true;
    int traced = 0;
    for (int link = 0; links->items && link != NO_LINK && finished && traced < MAX_LINKS;
         link = copied_link(links, link), traced++)
        finished = follow(tracer, link);
    for (size_t i = 0; links->items && i < links->count && finished && traced < most; i++)
        if (links->items[i].kind == LINK_UNTRACED && (!links->items[i].is_addend || most > FEW_LINKS)) {
            finished = follow(tracer, (int)i);
            traced++;
        }
    for (size_t i = links->count; i-- > 0;) {
        const int copied = copied_link(links, (int)i);
        links->items[i].source = copied == NO_LINK || links->items[i].kind == LINK_SUM ||
                                         links->items[copied].kind == LINK_UNTRACED
                                     ? (int)i
                                     : links->items[copied].source;
    }
    return finished;
}

bool session_origin(Session *session, const char *text, int most, OriginTree *origin, Text *error) {
    Expr *const expr = session_parse_all(session, text, error);
    *origin = (OriginTree){0};
    if (!expr)
        return false;
    Set cells = {{0}};
    Evaluation evaluation = evaluation_of(session_game(session), session->selected);
    evaluation.touched = &cells;
    expr_value(expr, &evaluation);
    if (expr->kind == NODE_ARRAY)
        cells = expr->uses.cells;
    expr_free(expr);
    if (evaluation.error)
        return fail_with(error, "%s", evaluation.error);
    if (!set_size(&cells))
        return fail_with(error, "Only registers and memory have an origin. For a ghost's move, try 'why'.");
    Tracer tracer = {.observer = {.choose_code = choose_code, .before_stride = note_write},
                     .session = session,
                     .ghost = session->selected,
                     .flow = session_flow(session, session_program_index(session, session->selected))};
    const Game *const game = session_game(session);
    const Instruction *const next = is_running(game, tracer.ghost)
                                        ? &session_program(session)->code[game->ghosts[tracer.ghost].cpu.pc]
                                        : NULL;
    FOR_EACH(cell, &cells)
        PUSH(tracer.links, (Link){.cell = cell,
                                  .parent = NO_LINK,
                                  .role = role_in(next, cell),
                                  .needed = session_now(session)});
    const bool finished = grow_tree(&tracer, most);
    *origin = tracer.links;
    return finished || fail_with(error, "Interrupted.");
}
