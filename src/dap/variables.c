#include "dap/variables.h"

#include <string.h>
#include <strings.h>

#include "console/wording.h"
#include "dap/frames.h"
#include "debug/displays.h"
#include "debug/variables.h"
#include "game/trace.h"

/* A `variablesReference` is a frame's id * GROUPS_PER_FRAME + one of these groups. The group of an array is
 * GROUP_ARRAY + its first cell. The first five are the scopes; see answer_scopes(). */
typedef enum {
    GROUP_VARIABLES,
    GROUP_REGISTERS,
    GROUP_GHOST,
    GROUP_GAME,
    GROUP_MAZE,
    GROUP_MEMORY,
    GROUP_ARRAY,
    GROUPS_PER_FRAME = 512
} ReferenceGroup;

static int reference_to(const Adapter *adapter, int group) {
    return selected_frame(adapter) * GROUPS_PER_FRAME + group;
}

/* The length of the array that begins at a cell, or 0. */
static int array_length(const Program *program, int cell) {
    if (cell < 0 || cell >= CELL_COUNT || program->cell_symbols[cell] == NO_SYMBOL)
        return 0;
    const Symbol *const symbol = &program->symbols.items[program->cell_symbols[cell]];
    return operand_cell(symbol->value, NULL) == cell ? symbol->length : 0;
}

void describe_value(const Adapter *adapter, json_t *object, const char *key, const ShownValue *value) {
    const Session *const session = session_of(adapter);
    const bool is_array =
        value->length && array_length(session_program(session), value->cell) == value->length;
    Text text = {0};
    format_shown(&text, value, 'd');
    json_object_set_new(object, key, json_string(text.bytes));
    json_object_set_new(object, "variablesReference",
                        json_integer(is_array ? reference_to(adapter, GROUP_ARRAY + value->cell) : 0));
    if (value->cell >= CELL_MEMORY)
        json_object_set_new(object, "memoryReference",
                            address_json(session_selected(session), value->cell - CELL_MEMORY));
    text_free(&text);
}

/* The names of an expression's values, such as the directions for `$dir`, or null if it has none. */
static const char *const *value_names(const char *expression, int *count) {
    const Term term = *expression == '$' ? term_named(expression + 1) : TERM_COUNT;
    *count = term == TERM_VITALITY ? VITALITY_COUNT : DIRECTION_COUNT;
    if (term == TERM_VITALITY)
        return vitality_names;
    return term == TERM_DIR || term == TERM_LDIR || term == TERM_REQUEST ? direction_names : NULL;
}

static bool describe_expression(const Adapter *adapter, json_t *object, const char *expression) {
    ShownValue value;
    Text ignored = {0};
    int count = 0;
    const char *const *const words = value_names(expression, &count);
    const bool valid = session_inspect(session_of(adapter), expression, &value, &ignored);
    if (valid)
        describe_value(adapter, object, "value", &value);
    if (valid && words)
        json_object_set_new(object, "value", json_string(words[value.number]));
    text_free(&ignored);
    return valid;
}

static void add_variable(const Adapter *adapter, json_t *list, const char *name, const char *expression) {
    json_t *const variable =
        json_pack("{so so}", "name", json_text(name), "evaluateName", json_text(expression));
    if (describe_expression(adapter, variable, expression))
        json_array_append(list, variable);
    json_decref(variable);
}

/* The expression is spelt so as to mean the same in any frame. A constant is listed as the cell that it
 * names. */
static void add_named(const Adapter *adapter, json_t *list, const Variable *variable) {
    const bool is_address = variable->symbol->value.kind == OPERAND_CONSTANT;
    Text expression = {0};
    text_add(&expression, is_address ? "[" : "");
    format_qualified_symbol(&expression, session_program(session_of(adapter)), variable->symbol);
    text_add(&expression, is_address ? "]" : "");
    add_variable(adapter, list, variable->name, expression.bytes);
    text_free(&expression);
}

static void add_register(const Adapter *adapter, json_t *list, Operand operand) {
    Text name = {0};
    Text expression = {0};
    format_operand(&name, operand);
    format_qualified_operand(&expression, session_program(session_of(adapter)), operand);
    add_variable(adapter, list, name.bytes, expression.bytes);
    text_free(&name);
    text_free(&expression);
}

static bool has_row(const json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(string_in(json_array_get(list, i), "name"), name) == 0)
            return true;
    return false;
}

/* The parameters that the selected frame sees, the innermost first. One that was given its namesake among the
 * variables is left out, since two rows must not have one name. */
static void list_arguments(const Adapter *adapter, json_t *list, const json_t *variables) {
    const Scope scope = session_scope(session_of(adapter));
    const Program *const program = scope.program;
    Text ignored = {0};
    for (size_t i = program->arguments.count; scope.site != NO_SITE && i-- > 0;) {
        const Argument *const argument = &program->arguments.items[i];
        char *const name = xformat("%s%s", argument->needs_backslash ? "\\" : "", argument->name);
        const bool is_listed = argument->has_value && scope_resolve(scope, name).argument == argument &&
                               !has_row(variables, name);
        char *const lasting = is_listed ? session_lasting_text(session_of(adapter), name, &ignored) : NULL;
        if (lasting)
            add_variable(adapter, list, name, lasting);
        free(lasting);
        free(name);
    }
    text_free(&ignored);
}

static void list_named(const Adapter *adapter, json_t *list) {
    const Variables variables = session_variables(session_of(adapter), false);
    json_t *const named = json_array();
    for (size_t i = 0; i < variables.count; i++)
        if (variables.items[i].cell != NO_CELL)
            add_named(adapter, named, &variables.items[i]);
    list_arguments(adapter, list, named);
    json_array_extend(list, named);
    json_decref(named);
    variables_free(variables);
}

static void list_cells(const Adapter *adapter, json_t *list, int first, int count) {
    for (int i = 0; i < count; i++) {
        char *const name = xformat("[%d]", i);
        char *const expression = xformat("[%d]", first + i - CELL_MEMORY);
        add_variable(adapter, list, name, expression);
        free(name);
        free(expression);
    }
}

static void list_terms(const Adapter *adapter, json_t *list, bool of_game) {
    for (Term term = 0; term < TERM_COUNT; term++)
        if ((terms[term].owner == OF_GAME) == of_game && terms[term].arguments <= 1 && term != TERM_PC) {
            char *const name = xformat("$%s", terms[term].name);
            add_variable(adapter, list, name, name);
            free(name);
        }
    if (!of_game)
        json_array_append_new(list, json_pack("{ss ss si so}", "name", "memory", "value", "256 bytes",
                                              "variablesReference", reference_to(adapter, GROUP_MEMORY),
                                              "memoryReference",
                                              address_json(session_selected(session_of(adapter)), 0)));
}

/* Lists the maze's rows. Their numbers are padded to one width, so that the rows line up. */
static void list_rows(const Adapter *adapter, json_t *list) {
    const Game *const game = session_game(session_of(adapter));
    const Maze *const maze = game->setup.maze;
    Text rows = {0};
    format_maze(&rows, game, session_selected(session_of(adapter)));
    for (int y = 0; y < maze->height; y++)
        json_array_append_new(list, json_pack("{so ss# si s{s[s]}}", "name",
                                              json_sprintf("%0*d", maze->height > 100 ? 3 : 2, y), "value",
                                              rows.bytes + (size_t)y * (size_t)(maze->width + 1), maze->width,
                                              "variablesReference", 0, "presentationHint", "attributes",
                                              "readOnly"));
    text_free(&rows);
}

/* Selects the frame too. The caller releases the list, which is null on errors. */
static json_t *list_variables(Adapter *adapter, int reference) {
    const int group = reference % GROUPS_PER_FRAME;
    if (reference < GROUPS_PER_FRAME) {
        text_set(&adapter->error, "There are no such variables.");
        return NULL;
    }
    if (!select_frame(adapter, reference / GROUPS_PER_FRAME))
        return NULL;
    json_t *const list = json_array();
    switch (group) {
    case GROUP_VARIABLES: list_named(adapter, list); break;
    case GROUP_GHOST:
    case GROUP_GAME: list_terms(adapter, list, group == GROUP_GAME); break;
    case GROUP_MAZE: list_rows(adapter, list); break;
    case GROUP_MEMORY: list_cells(adapter, list, CELL_MEMORY, 256); break;
    case GROUP_REGISTERS:
        for (int cell = 0; cell < REGISTER_COUNT; cell++)
            add_register(adapter, list, cell_operand(cell));
        add_register(adapter, list, (Operand){OPERAND_PC});
        break;
    default:
        list_cells(adapter, list, group - GROUP_ARRAY,
                   array_length(session_program(session_of(adapter)), group - GROUP_ARRAY));
    }
    return list;
}

bool answer_scopes(Adapter *adapter, const json_t *arguments, json_t *body) {
    static const char *const names[] = {"Variables", "Registers", "Ghost", "Game", "Maze"};
    static const char *const hints[COUNT(names)] = {"locals", "registers"};
    if (integer_in(arguments, "frameId") != adapter->stale_frame) /* the client has selected another */
        adapter->stale_frame = 0;
    if (!select_frame(adapter, integer_in(arguments, "frameId")))
        return false;
    json_t *const scopes = json_array();
    for (int group = 0; group < (adapter->has_extension ? GROUP_MAZE : (int)COUNT(names)); group++)
        json_array_append_new(scopes, json_pack("{ss ss* si sb}", "name", names[group], "presentationHint",
                                                hints[group], "variablesReference",
                                                reference_to(adapter, group), "expensive", false));
    json_object_set_new(body, "scopes", scopes);
    return true;
}

bool answer_variables(Adapter *adapter, const json_t *arguments, json_t *body) {
    json_t *const list = list_variables(adapter, integer_in(arguments, "variablesReference"));
    return list && json_object_set_new(body, "variables", list) == 0;
}

/* The expression of the variable that a request names. Without a `variablesReference`, the name is the
 * expression. The caller frees the result, which is null on errors. */
static char *expression_of(Adapter *adapter, const json_t *arguments) {
    const char *const name = string_in(arguments, "name");
    if (!integer_in(arguments, "variablesReference"))
        return select_frame(adapter, integer_in(arguments, "frameId")) ? xstrdup(name) : NULL;
    json_t *const list = list_variables(adapter, integer_in(arguments, "variablesReference"));
    char *expression = NULL;
    for (size_t i = 0; i < json_array_size(list) && !expression; i++)
        if (strcmp(string_in(json_array_get(list, i), "name"), name) == 0)
            expression =
                copy_text(json_string_value(json_object_get(json_array_get(list, i), "evaluateName")));
    if (list && !expression)
        text_set(&adapter->error, "'%s' is not a value that can be set or watched.", name);
    json_decref(list);
    return expression;
}

/* The name of a value, such as `up`, means that value even if the program has a label of the same name. The
 * caller frees the result. */
static char *assignment_text(const char *expression, const char *text) {
    int count = 0;
    const char *const *const names = value_names(expression, &count);
    for (int value = 0; names && value < count; value++)
        if (strcasecmp(text, names[value]) == 0)
            return xformat("%s = %d", expression, value);
    return xformat("(%s) = (%s)", expression, text);
}

static bool assign(Adapter *adapter, const char *expression, const char *text, json_t *body) {
    ShownValue value;
    if (!session_inspect(session_of(adapter), expression, &value, &adapter->error))
        return false;
    if (value.length)
        return refuse_request(adapter, "Set an array's cells one by one.");
    char *const line = assignment_text(expression, text);
    const bool assigned = session_evaluate_all(session_of(adapter), line, &value, &adapter->error);
    free(line);
    return assigned && describe_expression(adapter, body, expression);
}

bool answer_set_variable(Adapter *adapter, const json_t *arguments, json_t *body) {
    char *const expression = expression_of(adapter, arguments);
    const bool assigned = expression && assign(adapter, expression, string_in(arguments, "value"), body);
    free(expression);
    return assigned;
}

bool answer_set_expression(Adapter *adapter, const json_t *arguments, json_t *body) {
    return select_frame(adapter, integer_in(arguments, "frameId")) &&
           assign(adapter, string_in(arguments, "expression"), string_in(arguments, "value"), body);
}

/* The id is GHOST:EXPRESSION, spelt so as to mean the same in any frame and after a restart. */
bool answer_data_breakpoint_info(Adapter *adapter, const json_t *arguments, json_t *body) {
    char *const expression = expression_of(adapter, arguments);
    const Session *const session = session_of(adapter);
    ShownValue value;
    char *lasting = NULL;
    if (expression && session_inspect(session, expression, &value, &adapter->error))
        lasting = session_lasting_text(session, expression, &adapter->error);
    if (lasting) {
        json_object_set_new(body, "dataId", json_sprintf("%d:%s", session_selected(session), lasting));
        json_object_set_new(body, "description",
                            json_sprintf("%s of ghost %d", expression, session_selected(session)));
        json_object_set_new(body, "accessTypes",
                            value.cell == NO_CELL ? json_pack("[s]", "write")
                                                  : json_pack("[sss]", "write", "read", "readWrite"));
        json_object_set_new(body, "canPersist", json_true());
    } else {
        json_object_set_new(body, "dataId", json_null());
        json_object_set_new(body, "description", json_text(text_string(&adapter->error)));
    }
    text_clear(&adapter->error);
    free(lasting);
    free(expression);
    return true;
}
