/* The block is a graph. Its nodes are its entry, its clauses, its two parts and its end. A clause takes one
 * branch, and a part takes its own lines. Each then needs a jump too, unless it can fall into the node that
 * is placed after it:
 *
 *   the entry   into the first clause
 *   a clause    into where it leads if it fails, when the CPU can branch on its comparison;
 *               or into where it leads if it holds, when the CPU can branch on the opposite
 *   a part      into the end or, in a loop, into the first clause
 *
 * So this searches for the most falls that one order of the nodes can have. The falls make chains. The
 * entry's chain is placed first and the end's last, so they can be one chain only if it holds every node.
 *
 * A part that is just a jump takes no place: branches go straight to its target. Nor does a part with no
 * code, whose labels and asserts stand at the end. */
#include "asm/layout.h"

#include "asm/branches.h"
#include "asm/items.h"

/* The clauses come first. TO_FALSE and TO_TRUE are the parts; a loop's TO_FALSE is empty. */
enum { ENTRY = TO_TRUE + 1, END, NODE_COUNT, WORK_FOR_A_TRY = 10 };

typedef enum { ABSENT, PLACED, EMPTY, LONE_JUMP } Presence;

typedef struct {
    Presence presence;
    int anchor;
    bool is_target;
    bool needs_sequel; /* control leaves it for another node */
    int falls[2];      /* the nodes that it may fall into, or NONE */
} Node;

/* Which node each falls into, or NONE. */
typedef struct {
    int after[NODE_COUNT];
    int jumps;
} Order;

typedef struct {
    Assembly *assembly;
    const OpenBlock *block;
    const Condition *condition;
    Part parts[2];
    int start;  /* the first clause or, if the condition is constant, the part that it chooses */
    int sequel; /* where a part goes on */
    Node nodes[NODE_COUNT];
    Order tried, best;
    bool is_fallen_into[NODE_COUNT];
} Layout;

Part take_part(Assembly *assembly, size_t first) {
    Pass *const pass = &assembly->pass;
    Part part = {.items = xcalloc(pass->items.count - first + 1, sizeof(Item)),
                 .count = pass->items.count - first};
    for (size_t i = 0; i < part.count; i++) {
        part.items[i] = pass->items.items[first + i];
        part.has_code |= part.items[i].kind == ITEM_INSTRUCTION;
    }
    part.falls = falls_through(assembly, part.items, LIST_END(part), PERHAPS);
    pass->items.count = first;
    return part;
}

void put_back(Assembly *assembly, Part part) {
    for (size_t i = 0; i < part.count; i++)
        PUSH(assembly->pass.items, part.items[i]);
    free(part.items);
}

static Part *part_of(Layout *layout, int node) {
    return &layout->parts[node - TO_FALSE];
}

static bool is_lone_jump(const OpenBlock *block, Part part) {
    return part.count == 1 && part.has_code && writes_pc(&part.items->instruction) &&
           part.items->position.span.site == block->opening.span.site;
}

bool is_lone_break(const OpenBlock *block, Part part) {
    return is_lone_jump(block, part) && part.items->position.form == FORM_BREAK &&
           !part.items->keeps_instruction;
}

/* This goes by the name and not by its value, which is unknown while a program is too long. A branch to
 * itself would fall through, so the label must not stand just above the `if`. */
static bool is_lone_jump_to_label(const Assembly *assembly, const OpenBlock *block, Part part) {
    if (!is_lone_jump(block, part) || part.items->position.form != FORM_WRITTEN)
        return false;
    const int label = part.items->position.symbols[1];
    if (label == NONE || name_at(assembly, label)->kind != SYMBOL_LABEL ||
        part.items->instruction.operands[1].kind == OPERAND_MEMORY)
        return false;
    const Item *const items = assembly->pass.items.items;
    for (size_t i = block->first_item; i-- > 0 && items[i].kind != ITEM_INSTRUCTION;)
        if (items[i].name == label)
            return false;
    return true;
}

/* The node that must come next for control to fall into that one, or NONE. */
static int landing_of(const Layout *layout, int node) {
    if (layout->nodes[node].presence == EMPTY)
        return END;
    return layout->nodes[node].presence == PLACED ? node : NONE;
}

static void add_clause_nodes(Layout *layout) {
    const Condition *const condition = layout->condition;
    for (int i = 0; layout->start == 0 && i < condition->count; i++)
        layout->nodes[i] =
            (Node){.presence = PLACED, .anchor = new_anchor(layout->assembly), .needs_sequel = true};
    for (int i = 0; layout->start == 0 && i < condition->count; i++) {
        const Clause *const clause = &condition->clauses[i];
        layout->nodes[i].falls[0] =
            jump_cost(clause->test) == 1 ? landing_of(layout, clause->next[false]) : NONE;
        layout->nodes[i].falls[1] =
            jump_cost(opposite_of(clause->test)) == 1 ? landing_of(layout, clause->next[true]) : NONE;
    }
}

static bool leads_to(const Order *order, int node, int goal) {
    while (node != NONE && node != goal)
        node = order->after[node];
    return node == goal;
}

static bool is_possible(const Layout *layout, const Order *order) {
    for (int node = 0; leads_to(order, ENTRY, END) && node < NODE_COUNT; node++)
        if (layout->nodes[node].presence == PLACED && !leads_to(order, ENTRY, node))
            return false;
    return true;
}

/* Tries each fall of this node and of those after it. The entry chooses last, so that of orders with as few
 * jumps, the first to be found has its jump outside the loop. */
static void search(Layout *layout, int node) {
    Order *const order = &layout->tried;
    *layout->assembly->work += WORK_FOR_A_TRY;
    if (order->jumps >= layout->best.jumps)
        return;
    if (node == END) {
        if (is_possible(layout, order))
            layout->best = *order;
        return;
    }
    const Node *const here = &layout->nodes[node];
    const bool needs_sequel = here->presence == PLACED && here->needs_sequel;
    for (int way = 2; needs_sequel && way-- > 0;) {
        const int next = here->falls[way];
        if (next == NONE || layout->is_fallen_into[next] || leads_to(order, next, node))
            continue;
        order->after[node] = next;
        layout->is_fallen_into[next] = true;
        search(layout, node + 1);
        layout->is_fallen_into[next] = false;
        order->after[node] = NONE;
    }
    order->jumps += needs_sequel;
    search(layout, node + 1);
    order->jumps -= needs_sequel;
}

static int anchor_of(Layout *layout, int node) {
    layout->nodes[node].is_target = true;
    return layout->nodes[node].anchor;
}

/* Adds no instruction if control falls there, but a fall to the end must still skip the asserts of an empty
 * part. A lone jump keeps its own line. */
static void add_way(Layout *layout, int from, int to, Position position) {
    const Presence presence = layout->nodes[to].presence;
    const bool falls = presence != LONE_JUMP && layout->best.after[from] == landing_of(layout, to);
    if (falls && presence == PLACED && to != END)
        return;
    position.form = FORM_GLUE;
    Item jump =
        presence == LONE_JUMP ? *part_of(layout, to)->items : jump_item(position, anchor_of(layout, to));
    if (falls)
        jump.kind = ITEM_EMPTY_JUMP;
    add_item(layout->assembly, jump);
}

/* Makes the branch that has just been added do a lone jump. */
static void absorb_jump(Assembly *assembly, const Item *jump) {
    Item *const branch = &assembly->pass.items.items[assembly->pass.items.count - 1];
    const int operand = branch->operand;
    branch->anchor = jump->anchor;
    branch->instruction.operands[operand] = jump->instruction.operands[1];
    branch->is_label_value[operand] = jump->is_label_value[1];
    branch->position.symbols[operand] = jump->position.symbols[1];
    branch->position.jump_span = jump->position.span;
    branch->position.jump_statement = jump->position.statement;
}

/* Each clause shows its own part of the line, as in `... b < 2 ...`. */
static Position clause_position(const Layout *layout, int index) {
    const Condition *const condition = layout->condition;
    Position position = layout->block->opening;
    position.clause = index + 1;
    if (condition->count > 1)
        position.written =
            program_keep(layout->assembly->program,
                         xformat("%s %s%s", index ? "..." : keywords[layout->block->keyword].name,
                                 condition->clauses[index].text, index + 1 < condition->count ? " ..." : ""));
    return position;
}

static void add_clause(Layout *layout, int index) {
    Assembly *const assembly = layout->assembly;
    const Clause *const clause = &layout->condition->clauses[index];
    const Position position = clause_position(layout, index);
    const int after = layout->best.after[index];
    bool branches_if = jump_cost(clause->test) == 1 && !always_holds(clause->test);
    if (after != NONE)
        branches_if = after != layout->nodes[index].falls[1];
    const int target = clause->next[branches_if];
    add_jump_if(assembly, branches_if ? clause->test : opposite_of(clause->test), clause->test.sign, position,
                anchor_of(layout, target));
    if (layout->nodes[target].presence == LONE_JUMP && !assembly->pass.over_budget)
        absorb_jump(assembly, part_of(layout, target)->items);
    add_way(layout, index, clause->next[!branches_if], position);
}

static void add_node(Layout *layout, int node) {
    Assembly *const assembly = layout->assembly;
    const OpenBlock *const block = layout->block;
    if (node == ENTRY) {
        add_way(layout, node, layout->start, block->opening);
        return;
    }
    add_anchor(assembly, layout->nodes[node].anchor);
    if (node == layout->start && block->continue_anchor != NONE)
        add_anchor(assembly, block->continue_anchor);
    if (node < TO_FALSE) {
        add_clause(layout, node);
        return;
    }
    put_back(assembly, *part_of(layout, node));
    if (layout->nodes[node].needs_sequel)
        add_way(layout, node, layout->sequel,
                node == TO_TRUE && block->has_else ? block->middle : position_here(assembly, FORM_GLUE));
}

static void add_chain(Layout *layout, int node) {
    for (; node != NONE && node != END; node = layout->best.after[node])
        add_node(layout, node);
}

/* There is an anchor at the end only if control can come there, so that a block may end a proc. */
static void add_end(Layout *layout) {
    Assembly *const assembly = layout->assembly;
    for (int node = TO_FALSE; node <= TO_TRUE; node++) {
        if (layout->nodes[node].presence == LONE_JUMP)
            free(part_of(layout, node)->items);
        if (layout->nodes[node].presence != EMPTY)
            continue;
        const bool is_reached = layout->nodes[node].is_target || part_of(layout, node)->count;
        if (is_reached)
            add_anchor(assembly, layout->nodes[node].anchor);
        put_back(assembly, *part_of(layout, node));
        Item skip = jump_item(layout->block->opening, layout->nodes[END].anchor);
        skip.kind = ITEM_EMPTY_JUMP;
        if (is_reached)
            add_item(assembly, skip);
        layout->nodes[END].is_target |= is_reached;
    }
    if (layout->block->break_anchor != NONE)
        add_anchor(assembly, layout->block->break_anchor);
    if (layout->nodes[END].is_target)
        add_anchor(assembly, layout->nodes[END].anchor);
}

static bool begins_chain(const Layout *layout, int node) {
    for (int other = 0; other < NODE_COUNT; other++)
        if (layout->best.after[other] == node)
            return false;
    return layout->nodes[node].presence == PLACED;
}

/* The caller has set the parts, their presence, `start` and `sequel`. */
static void lay_out_block(Layout *layout) {
    Node *const nodes = layout->nodes;
    add_clause_nodes(layout);
    nodes[END] = (Node){.presence = PLACED, .anchor = new_anchor(layout->assembly)};
    nodes[ENTRY] =
        (Node){.presence = PLACED, .needs_sequel = true, .falls = {NONE, landing_of(layout, layout->start)}};
    for (int node = TO_FALSE; node <= TO_TRUE; node++) {
        const Part *const part = part_of(layout, node);
        nodes[node].anchor = new_anchor(layout->assembly);
        nodes[node].needs_sequel = part->falls;
        nodes[node].falls[0] = NONE;
        /* An empty loop keeps its jump, or its branch could lead to itself, and so fall through. */
        nodes[node].falls[1] = part->has_code ? layout->sequel : NONE;
        layout->assembly->pass.instructions -= nodes[node].presence == LONE_JUMP;
    }
    for (int node = 0; node < NODE_COUNT; node++)
        layout->tried.after[node] = NONE;
    layout->best.jumps = NODE_COUNT;
    search(layout, 0);
    add_chain(layout, ENTRY);
    for (int is_last = 0; is_last <= 1; is_last++)
        for (int node = 0; node < ENTRY; node++)
            if (begins_chain(layout, node) && leads_to(&layout->best, node, END) == is_last)
                add_chain(layout, node);
    add_end(layout);
}

static int start_of(const Condition *condition) {
    if (condition_outcome(condition) == TEST_UNDECIDED)
        return 0;
    return condition_outcome(condition) == TEST_HOLDS ? TO_TRUE : TO_FALSE;
}

void lay_out_if(Assembly *assembly, const OpenBlock *block, Part then, Part otherwise) {
    Layout layout = {.assembly = assembly,
                     .block = block,
                     .condition = block->condition,
                     .parts = {otherwise, then},
                     .start = start_of(block->condition),
                     .sequel = END};
    for (int node = TO_FALSE; node <= TO_TRUE; node++) {
        const Part part = *part_of(&layout, node);
        if (is_lone_break(block, part) || is_lone_jump_to_label(assembly, block, part))
            layout.nodes[node].presence = LONE_JUMP;
        else
            layout.nodes[node].presence = part.has_code ? PLACED : EMPTY;
    }
    lay_out_block(&layout);
}

/* A loop that is never entered is assembled only if a macro opened it. Its body then leads to the end. */
void lay_out_while(Assembly *assembly, const OpenBlock *block, Part body) {
    const int start = start_of(block->condition);
    Layout layout = {.assembly = assembly,
                     .block = block,
                     .condition = block->condition,
                     .parts = {{0}, body},
                     .start = start,
                     .sequel = start == TO_FALSE ? END : start};
    layout.nodes[TO_FALSE].presence = EMPTY;
    layout.nodes[TO_TRUE].presence = PLACED;
    lay_out_block(&layout);
    if (start == TO_FALSE && block->continue_anchor != NONE)
        add_anchor(assembly, block->continue_anchor);
}
