/* `name`, which gives a name to a cell, an array or an address, and `save source`, which writes the names
 * out. */
#include "command/handlers.h"

#include <string.h>

#include "base/file.h"
#include "console/arguments.h"
#include "console/locations.h"
#include "console/output.h"
#include "debug/names.h"
#include "debug/values.h"
#include "match/lifted_source.h"

static bool is_location(const Console *console, const char *text) {
    const Symbol *const symbol = scope_symbol(session_scope(console->session), text);
    if (symbol)
        return symbol->is_label;
    return strchr("*#0123456789", *text) || strchr(unprefixed_name(text), ':');
}

static bool read_target(Console *console, const char *text, int *program, NameTarget *target) {
    target->is_address = is_location(console, text);
    if (target->is_address)
        return take_address(console, &text, program, &target->number) && at_end(console, text);
    Expr *const expr = session_parse_all(console->session, text, &console->error);
    if (!expr)
        return false;
    const bool is_cell = expr->kind == NODE_CELL || expr->kind == NODE_ARRAY;
    target->length = expr->length;
    target->number = (int)expr->value;
    expr_free(expr);
    return is_cell ||
           reject(console, "Name a cell such as [14], an array such as [64]@4, or an address such as *118.");
}

bool run_name(Console *console, const Command *command, const char *arguments) {
    const char *name = arguments + strlen(arguments);
    while (name > arguments && !space_length(name - 1))
        name--;
    const char *end = name;
    while (end > arguments && space_length(end - 1))
        end--;
    if (end == arguments)
        return reject_usage(console, command);
    char *const text = xstrndup(arguments, (size_t)(end - arguments));
    int program = session_program_index(console->session, session_selected(console->session));
    NameTarget target = {0};
    const bool named =
        read_target(console, text, &program, &target) &&
        session_name(console->session, program, target, name, console->script.is_session, &console->error);
    free(text);
    return named;
}

/* It never replaces a file, because that may be the ghost's own. */
bool save_named_source(Console *console, const Command *command, const char *arguments) {
    (void)command;
    char *const path = read_path(console, arguments);
    Text source = {0};
    format_lifted_source(&source, session_program(console->session));
    const bool saved = path && file_create(path, &source, &console->error);
    if (saved)
        say(console, "Saved the source, with its names, to %s.\n", path);
    text_free(&source);
    free(path);
    return saved;
}
