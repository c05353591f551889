#include "debug/origin.h"

#include "debug/explain.h"
#include "timeline/effect.h"

enum { MAX_LINKS = 24, MAX_REPEATS = 2 };

typedef enum { LINK_UNTRACED, LINK_INSTRUCTION, LINK_USER, LINK_INITIAL, LINK_REPEAT } LinkKind;

/* A cell's value as it was needed at some moment, and what gave it that value. */
typedef struct {
    int cell, parent;
    Meaning role; /* as an interrupt's input */
    Moment needed;
    LinkKind kind;
    Moment made;
    uint8_t value;
    Step step;
} Link;

typedef struct {
    Observer observer;
    Session *session;
    const Flow *flow;
    int ghost, cell;
    Code code;
    Moment write;
    LIST(Link) links;
} Tracer;

static const Code *choose_code(Observer *observer, const Game *game) {
    const Tracer *const tracer = (Tracer *)observer;
    const int ghost = game->status.running;
    return ghost == tracer->ghost ? &tracer->code
                                  : &tracer->session->timeline->codes[ghost % game->setup.program_count];
}

static void depart(Observer *observer, const Game *game, Stride stride) {
    Tracer *const tracer = (Tracer *)observer;
    if (stride != STRIDE_STEP)
        return;
    const Effect effect = effect_of(game, tracer->ghost);
    if (set_has(&effect.writes, tracer->cell)) {
        tracer->write = moment_of(game);
        observer->found = true;
    }
}

static const Change *latest_change(const Tracer *tracer, const Link *link) {
    const Timeline *const timeline = tracer->session->timeline;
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
        traps.at[pc] = may_touch(access.writes, access.write_count, &(Uses){.cells = set_of(link->cell)}) &&
                       (session->timeline->changes.count || set_has(&tracer->flow->writes[pc], link->cell));
        possible |= traps.at[pc];
    }
    code_decode(&tracer->code, program->code, program->length, &traps, (Printer){0});
    tracer->cell = link->cell;
    tracer->observer.found = false;
    Moment end = link->needed;
    return !possible ||
           timeline_search_back(session->timeline, &session->scratch, &end, floor, &tracer->observer);
}

static bool trace(Tracer *tracer, Link *link) {
    Session *const session = tracer->session;
    const Change *const change = latest_change(tracer, link);
    if (!search_for_write(tracer, link, change ? change->moment : ORIGIN))
        return false;
    if (tracer->observer.found && (!change || !is_before(tracer->write, change->moment))) {
        timeline_seek(session->timeline, &session->scratch, insisting(at_moment(tracer->write)));
        link->kind = LINK_INSTRUCTION;
        link->made = tracer->write;
    } else {
        link->kind = change ? LINK_USER : LINK_INITIAL;
        link->made = change ? change->moment : session->start;
        link->value = change ? (uint8_t)change->value : 0;
    }
    return true;
}

/* A counter leads back through itself for ever, and two inputs often share their past. */
static bool is_repeat(const Tracer *tracer, int index) {
    const Link *const links = tracer->links.items;
    int repeats = 0;
    for (int up = links[index].parent; up >= 0; up = links[up].parent)
        repeats += links[up].step.pc == links[index].step.pc;
    for (int i = 0; i < index; i++)
        if (links[i].kind == LINK_INSTRUCTION && same_moment(links[i].made, links[index].made))
            return true;
    return repeats >= MAX_REPEATS;
}

static Meaning role_in(const Instruction *instruction, int cell) {
    return instruction && instruction->opcode == OP_INT && cell <= CELL_B
               ? interrupts[instruction->operands[0].value].in[cell]
               : MEANS_NOTHING;
}

static void expand(Tracer *tracer, int index) {
    Link *const link = &tracer->links.items[index];
    Game *const game = tracer->session->scratch.game;
    const Effect effect = effect_of(game, tracer->ghost);
    const Moment made = link->made;
    link->step = record_step(tracer->session->timeline, game);
    link->value = link->cell <= CELL_B ? link->step.answers[link->cell] : link->step.result;
    const Instruction *const instruction = &tracer->flow->program->code[link->step.pc];
    if (is_repeat(tracer, index)) {
        link->kind = set_size(&effect.reads) ? LINK_REPEAT : LINK_INSTRUCTION;
        return;
    }
    FOR_EACH(cell, &effect.reads)
        PUSH(tracer->links,
             (Link){.cell = cell, .parent = index, .role = role_in(instruction, cell), .needed = made});
}

static void format_link(Text *out, const Tracer *tracer, const Link *link, int indent) {
    const Program *const program = tracer->flow->program;
    text_printf(out, "%*s", 2 * indent, "");
    format_cell(out, program, link->cell);
    if (link->kind != LINK_UNTRACED)
        text_printf(out, " = %d", link->value);
    if (link->role)
        text_printf(out, ", used as %s,", meaning_names[link->role]);
    if (link->kind == LINK_UNTRACED) {
        text_printf(out, " goes further back: goto %s and ask again\n", moment_name(link->needed).text);
    } else if (link->kind == LINK_INITIAL) {
        text_add(out, " has not been written since the game began\n");
    } else if (link->kind == LINK_USER) {
        text_printf(out, " was set by you at %s\n", moment_name(link->made).text);
    } else {
        const Instruction *const instruction = &program->code[link->step.pc];
        const Meaning given = instruction->opcode == OP_INT
                                  ? interrupts[instruction->operands[0].value].out[link->cell]
                                  : MEANS_NOTHING;
        text_printf(out, " %s%s from '", given ? "is " : "comes", given ? meaning_names[given] : "");
        format_written(out, program, link->step.pc);
        text_printf(out, "' on line %d, at %s (", program_line(program, link->step.pc),
                    moment_name(link->made).text);
        explain_step(out, tracer->flow, &link->step);
        text_add(out, link->kind == LINK_REPEAT ? "), and so on\n" : ")\n");
    }
}

static void format_tree(Text *out, const Tracer *tracer, int parent, int indent) {
    for (size_t i = 0; i < tracer->links.count; i++)
        if (tracer->links.items[i].parent == parent) {
            format_link(out, tracer, &tracer->links.items[i], indent);
            format_tree(out, tracer, (int)i, indent + 1);
        }
}

bool explain_origin(Text *out, Session *session, const Expr *expr, Text *error) {
    Set cells = {{0}};
    Evaluation evaluation = evaluation_of(session_game(session), session->selected);
    evaluation.touched = &cells;
    expr_value(expr, &evaluation);
    if (evaluation.error)
        return fail_with(error, "%s", evaluation.error);
    if (!set_size(&cells))
        return fail_with(error, "Only registers and memory have an origin. For a ghost's move, try 'why'.");
    Tracer tracer = {.observer = {.choose_code = choose_code, .depart = depart},
                     .session = session,
                     .ghost = session->selected,
                     .flow = session_flow(session, session_program_index(session, session->selected))};
    const Game *const game = session_game(session);
    const Instruction *const next = is_running(game, tracer.ghost)
                                        ? &session_program(session)->code[game->ghosts[tracer.ghost].cpu.pc]
                                        : NULL;
    FOR_EACH(cell, &cells)
        PUSH(tracer.links,
             (Link){.cell = cell, .parent = -1, .role = role_in(next, cell), .needed = session_now(session)});
    bool finished = true;
    for (size_t i = 0; i < MIN(tracer.links.count, MAX_LINKS) && finished; i++) {
        finished = trace(&tracer, &tracer.links.items[i]);
        if (tracer.links.items[i].kind == LINK_INSTRUCTION)
            expand(&tracer, (int)i);
    }
    format_tree(out, &tracer, -1, 0);
    free(tracer.links.items);
    return finished || fail_with(error, "Interrupted.");
}
