#include "expr/expr.h"

bool expr_same(const Expr *expr, const Expr *other) {
    if (!expr || !other)
        return expr == other;
    for (size_t i = 0; i < COUNT(expr->parts); i++)
        if (!expr_same(expr->parts[i], other->parts[i]))
            return false;
    return expr->kind == other->kind && expr->value == other->value && expr->length == other->length;
}

bool expr_is_comparison(const Expr *expr) {
    return expr->kind == NODE_OPERATOR && operators[expr->value].compares;
}

bool expr_is_lvalue(const Expr *expr) {
    return expr->kind == NODE_CELL || expr->kind == NODE_MEMORY || expr->kind == NODE_TERM ||
           expr->kind == NODE_CONVENIENCE;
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

static int64_t read_term(const Expr *expr, Evaluation *evaluation) {
    int64_t arguments[MAX_TERM_ARGUMENTS] = {0};
    for (int i = 0; i < MAX_TERM_ARGUMENTS && expr->parts[i]; i++)
        arguments[i] = expr_value(expr->parts[i], evaluation);
    const bool names_ghost = expr->parts[0] && terms[expr->value].owner == OF_GHOST;
    if (names_ghost && (arguments[0] < 0 || arguments[0] >= evaluation->game->view.ghost_count))
        return failure(evaluation, "There is no ghost of that number.");
    return term_value((Term)expr->value, evaluation->game,
                      names_ghost ? (int)arguments[0] : evaluation->ghost, arguments, expr->distances);
}

static int64_t read_kept(const Expr *expr, Evaluation *evaluation) {
    const ConvenienceVariable *const kept = &expr->kept->named.items[expr->value];
    return kept->is_set ? kept->value : failure(evaluation, "A convenience variable has no value yet.");
}

static int memory_cell(int64_t address, Evaluation *evaluation) {
    if (address < 0 || address > 255)
        address = failure(evaluation, "A memory address must be from 0 to 255.");
    return CELL_MEMORY + (int)address;
}

/* Of a cell, an array or memory. */
static int first_cell(const Expr *expr, Evaluation *evaluation) {
    return expr->kind == NODE_MEMORY ? memory_cell(expr_value(expr->parts[0], evaluation), evaluation)
                                     : (int)expr->value;
}

static Extent range_extent(const Expr *expr, Evaluation *evaluation) {
    const int first = first_cell(expr->parts[0], evaluation);
    const int64_t length = expr_value(expr->parts[1], evaluation);
    const bool fits = length >= 1 && length <= CELL_COUNT - first;
    return (Extent){first, (int)(fits ? length : failure(evaluation, RANGE_ERROR))};
}

Extent expr_extent(const Expr *expr, Evaluation *evaluation) {
    if (expr->kind == NODE_CELL || expr->kind == NODE_ARRAY || expr->kind == NODE_MEMORY)
        return (Extent){first_cell(expr, evaluation), expr->length};
    return expr->kind == NODE_RANGE ? range_extent(expr, evaluation) : (Extent){NO_CELL};
}

static void store(const Expr *target, int64_t value, Evaluation *evaluation) {
    if (target->kind != NODE_CONVENIENCE) {
        evaluation->error = evaluation->assign(evaluation->context, target, value);
        return;
    }
    target->kept->named.items[target->value].value = value;
    target->kept->named.items[target->value].is_set = true;
}

/* The target's own parts are worked out once, since they may assign too. A cell wraps round, as a byte does
 * in C. */
static int64_t assign(const Expr *expr, Evaluation *evaluation) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an assignment has both its parts
    Expr target = *expr->parts[0];
    Expr *const numbers = xcalloc(MAX_TERM_ARGUMENTS, sizeof *numbers);
    int64_t value = expr_value(expr->parts[1], evaluation);
    for (int i = 0; i < MAX_TERM_ARGUMENTS && target.parts[i]; i++) {
        numbers[i].value = expr_value(target.parts[i], evaluation);
        target.parts[i] = &numbers[i];
    }
    const bool is_plain = expr->value == NO_OPERATOR;
    const int64_t old = is_plain && target.kind == NODE_CONVENIENCE ? 0 : expr_value(&target, evaluation);
    if (!is_plain)
        value = operator_apply((Operator)expr->value, old, value, &evaluation->error);
    if (!is_plain && (target.kind == NODE_CELL || target.kind == NODE_MEMORY))
        value = (uint8_t)value;
    if (evaluation->assigns && !evaluation->error) {
        store(&target, value, evaluation);
        value = evaluation->error ? 0 : expr_value(&target, evaluation);
    }
    free(numbers);
    return expr->kind == NODE_POSTFIX ? old : value;
}

static int64_t operate(const Expr *expr, Evaluation *evaluation) {
    const int64_t first = expr_value(expr->parts[0], evaluation);
    switch (expr->kind) {
    case NODE_MEMORY: return read_cell(evaluation, memory_cell(first, evaluation));
    case NODE_NOT: return !first;
    case NODE_COMPLEMENT: return ~first;
    case NODE_ABS: return first < 0 ? (int64_t)(0 - (uint64_t)first) : first;
    case NODE_CHOICE: return expr_value(expr->parts[first ? 1 : 2], evaluation);
    case NODE_AND: return first && expr_value(expr->parts[1], evaluation);
    case NODE_OR: return first || expr_value(expr->parts[1], evaluation);
    default: break;
    }
    const int64_t second = expr_value(expr->parts[1], evaluation);
    return expr->kind == NODE_MIN ? MIN(first, second) : MAX(first, second);
}

/* It is kept out of line, so that expr_value() saves few registers. */
__attribute__((noinline)) static int64_t node_value(const Expr *expr, Evaluation *evaluation) {
    switch (expr->kind) {
    case NODE_NUMBER: return expr->value;
    case NODE_CELL:
    case NODE_ARRAY: return read_cell(evaluation, (int)expr->value);
    case NODE_RANGE: return read_cell(evaluation, range_extent(expr, evaluation).cell);
    case NODE_TERM: return read_term(expr, evaluation);
    case NODE_CONVENIENCE: return read_kept(expr, evaluation);
    case NODE_ASSIGN:
    case NODE_POSTFIX: return assign(expr, evaluation);
    default: return operate(expr, evaluation);
    }
}

static inline int64_t operand_of(const Expr *part, Evaluation *evaluation) {
    if (part->kind == NODE_CELL)
        return read_cell(evaluation, (int)part->value);
    return part->kind == NODE_NUMBER ? part->value : expr_value(part, evaluation);
}

/* A condition may be tested millions of times, and is mostly operators on cells and numbers. */
int64_t expr_value(const Expr *expr, Evaluation *evaluation) {
    if (expr->kind != NODE_OPERATOR)
        return node_value(expr, evaluation);
    const int64_t left = operand_of(expr->parts[0], evaluation);
    const int64_t right = operand_of(expr->parts[1], evaluation);
    return operator_apply((Operator)expr->value, left, right, &evaluation->error);
}

bool may_touch(const Operand *operands, int count, const Uses *uses) {
    const bool in_memory = uses->any_memory || set_next(&uses->cells, CELL_MEMORY) != SET_END;
    for (int i = 0; i < count; i++) {
        if (operands[i].kind == OPERAND_INDIRECT) {
            if (in_memory)
                return true;
        } else if (set_has(&uses->cells, operand_cell(operands[i], NULL)) ||
                   (uses->any_memory && operands[i].kind == OPERAND_MEMORY)) {
            return true;
        }
    }
    return false;
}
