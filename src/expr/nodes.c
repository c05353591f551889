#include "expr/nodes.h"

void expr_free(Expr *expr) {
    if (!expr)
        return;
    for (size_t i = 0; i < COUNT(expr->parts); i++)
        expr_free(expr->parts[i]);
    if (expr->distances)
        distances_free(expr->distances);
    free(expr->distances);
    free(expr);
}

/* A convenience variable counts as part of the world: it belongs to no ghost, and a guard's table of cells
 * cannot depend on it. */
Expr *leaf(NodeKind kind, int64_t value) {
    Expr *const expr = xcalloc(1, sizeof *expr);
    *expr = (Expr){.kind = kind, .value = value, .source_value = value};
    if (kind == NODE_CELL)
        expr->uses = (Uses){.cells = set_of((int)value), .ghost = true};
    if (kind == NODE_TERM)
        expr->uses = (Uses){
            .ghost = terms[value].owner != OF_GAME, .run = terms[value].owner == OF_RUN, .world = true};
    if (kind == NODE_TERM && value == TERM_DISTANCE)
        expr->distances = xcalloc(1, sizeof *expr->distances);
    expr->uses.assigns = kind == NODE_ASSIGN || kind == NODE_POSTFIX;
    expr->uses.terms = kind == NODE_TERM;
    expr->uses.run_count = kind == NODE_TERM && value == TERM_RUNS;
    expr->uses.kept = kind == NODE_CONVENIENCE;
    expr->uses.world |= expr->uses.kept;
    return expr;
}

void attach(Expr *expr, Expr *part) {
    Uses *const uses = &expr->uses;
    Expr **slot = expr->parts;
    while (*slot)
        slot++;
    *slot = part;
    expr->depth = MAX(expr->depth, part->depth + 1);
    set_join(&uses->cells, &part->uses.cells);
    uses->any_memory |= part->uses.any_memory;
    uses->ghost |= part->uses.ghost;
    uses->run |= part->uses.run;
    uses->run_count |= part->uses.run_count;
    uses->world |= part->uses.world;
    uses->names |= part->uses.names;
    uses->terms |= part->uses.terms;
    uses->kept |= part->uses.kept;
    uses->assigns |= part->uses.assigns;
    uses->unset |= part->uses.unset;
}

Expr *replace(Expr *old, Expr *fresh) {
    fresh->uses.names = old->uses.names;
    expr_free(old);
    return fresh;
}

/* Replaces a node whose parts are constants by the number `value`. The node is evaluated a second time, on
 * its parts' source values, to give the number's own. */
static Expr *fold(Expr *expr, int64_t value) {
    Expr copy = *expr;
    Expr *const parts = xcalloc(COUNT(copy.parts), sizeof *parts);
    for (size_t i = 0; i < COUNT(copy.parts) && copy.parts[i]; i++) {
        parts[i] = *copy.parts[i];
        parts[i].value = parts[i].source_value;
        copy.parts[i] = &parts[i];
    }
    Expr *const number = leaf(NODE_NUMBER, value);
    number->source_value = expr_value(&copy, &(Evaluation){0});
    free(parts);
    return replace(expr, number);
}

/* Constants are worked out now, so that `[TABLE + 2]` is a plain cell to watch. */
Expr *simplify(Expr *expr) {
    const bool is_memory = expr->kind == NODE_MEMORY;
    if (!expr->uses.ghost && !expr->uses.world) {
        Evaluation evaluation = {0};
        const int64_t value = expr_value(is_memory ? expr->parts[0] : expr, &evaluation);
        if (!evaluation.error && !is_memory)
            return fold(expr, value);
        if (!evaluation.error && value >= 0 && value <= 255)
            return replace(expr, leaf(NODE_CELL, CELL_MEMORY + value));
    }
    if (is_memory || expr->kind == NODE_RANGE)
        expr->uses.any_memory = expr->uses.ghost = true;
    return expr;
}

Expr *expr_negate(Expr *expr) {
    Expr *const negation = leaf(NODE_NOT, 0);
    attach(negation, expr);
    return negation;
}

Expr *expr_at_address(int address, Expr *there, Expr *elsewhere) {
    Expr *const test = leaf(NODE_OPERATOR, OPERATOR_EQUAL);
    Expr *const choice = leaf(NODE_CHOICE, 0);
    attach(test, leaf(NODE_TERM, TERM_PC));
    attach(test, leaf(NODE_NUMBER, address));
    attach(choice, test);
    attach(choice, there);
    attach(choice, elsewhere);
    return choice;
}
