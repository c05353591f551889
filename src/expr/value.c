#include "expr/expr.h"

#include <strings.h>

const TermInfo terms[TERM_COUNT] = {
    {"ghost", OF_GHOST, "the selected ghost's index"},
    {"x", OF_GHOST, "its column"},
    {"y", OF_GHOST, "its row"},
    {"dir", OF_GHOST, "its direction"},
    {"vitality", OF_GHOST, "0 standard, 1 fright, 2 invisible"},
    {"runs", OF_GHOST, "how many runs it has begun"},
    {"request", OF_RUN, "the direction that it is asking for"},
    {"steps", OF_RUN, "the instructions done in this run"},
    {"pc", OF_RUN, "the same as pc"},
    {"tick", OF_GAME, "the game's clock"},
    {"score", OF_GAME, "Lambda-Man's score"},
    {"lives", OF_GAME, "his lives"},
    {"lx", OF_GAME, "his column"},
    {"ly", OF_GAME, "his row"},
    {"square", OF_GAME, "$square(X,Y) is what int 7 would read there"},
};

Term term_named(const char *name) {
    Term term = 0;
    while (term < TERM_COUNT && strcasecmp(name, terms[term].name) != 0)
        term++;
    return term;
}

KeptValue *kept_value_named(const KeptValues *kept, const char *name) {
    for (size_t i = 0; i < kept->named.count; i++)
        if (strcasecmp(kept->named.items[i].name, name) == 0)
            return &kept->named.items[i];
    return NULL;
}

bool expr_same(const Expr *expr, const Expr *other) {
    if (!expr || !other)
        return expr == other;
    for (size_t i = 0; i < COUNT(expr->parts); i++)
        if (!expr_same(expr->parts[i], other->parts[i]))
            return false;
    return expr->kind == other->kind && expr->value == other->value;
}

bool expr_is_comparison(const Expr *expr) {
    return expr->kind == NODE_OPERATOR && operators[expr->value].compares;
}

static int64_t failure(Evaluation *evaluation, const char *error) {
    evaluation->error = error;
    return 0;
}

static int64_t read_cell(const Evaluation *evaluation, int cell) {
    if (evaluation->touched)
        set_add(evaluation->touched, cell);
    return evaluation->cells[cell];
}

static int64_t read_square(const Expr *expr, Evaluation *evaluation) {
    const uint64_t x = (uint64_t)expr_value(expr->parts[0], evaluation);
    const uint64_t y = (uint64_t)expr_value(expr->parts[1], evaluation);
    return x < MAX_SIDE && y < MAX_SIDE ? evaluation->game->view.squares[y][x] : SQUARE_WALL;
}

static int64_t read_term(const Expr *expr, Evaluation *evaluation) {
    const Game *const game = evaluation->game;
    const Ghost *const ghost = &game->ghosts[evaluation->ghost];
    const Pose *const pose = &game->view.ghosts[evaluation->ghost];
    switch (expr->value) {
    case TERM_GHOST: return evaluation->ghost;
    case TERM_X: return pose->x;
    case TERM_Y: return pose->y;
    case TERM_DIR: return pose->direction;
    case TERM_VITALITY: return pose->vitality;
    case TERM_RUNS: return ghost->runs;
    case TERM_REQUEST: return ghost->cpu.request;
    case TERM_STEPS: return ghost->cpu.steps;
    case TERM_PC: return ghost->cpu.pc;
    case TERM_TICK: return game_end_tick_number(game);
    case TERM_SCORE: return game->status.score;
    case TERM_LIVES: return game->status.lives;
    case TERM_LX: return game->view.lambdaman.x;
    case TERM_LY: return game->view.lambdaman.y;
    default: return read_square(expr, evaluation);
    }
}

static int64_t operate(const Expr *expr, Evaluation *evaluation) {
    const int64_t first = expr_value(expr->parts[0], evaluation);
    switch (expr->kind) {
    case NODE_MEMORY:
        return first >= 0 && first <= 255 ? read_cell(evaluation, CELL_MEMORY + (int)first)
                                          : failure(evaluation, "A memory address must be from 0 to 255.");
    case NODE_NOT: return !first;
    case NODE_COMPLEMENT: return ~first;
    case NODE_CHOICE: return expr_value(expr->parts[first ? 1 : 2], evaluation);
    case NODE_AND: return first && expr_value(expr->parts[1], evaluation);
    case NODE_OR: return first || expr_value(expr->parts[1], evaluation);
    default:
        return operator_apply((Operator)expr->value, first, expr_value(expr->parts[1], evaluation),
                              &evaluation->error);
    }
}

int64_t expr_value(const Expr *expr, Evaluation *evaluation) {
    if (expr->kind == NODE_NUMBER)
        return expr->value;
    if (expr->kind == NODE_CELL || expr->kind == NODE_ARRAY)
        return read_cell(evaluation, (int)expr->value);
    return expr->kind == NODE_TERM ? read_term(expr, evaluation) : operate(expr, evaluation);
}

bool may_touch(const Operand *operands, int count, const Uses *uses) {
    const bool in_memory = uses->any_memory || set_next(&uses->cells, CELL_MEMORY) != SET_END;
    for (int i = 0; i < count; i++)
        if (operands[i].kind == OPERAND_INDIRECT
                ? in_memory
                : set_has(&uses->cells, operand_cell(operands[i], NULL)) ||
                      (uses->any_memory && operands[i].kind == OPERAND_MEMORY))
            return true;
    return false;
}
