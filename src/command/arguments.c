/* Reads the parts that commands have in common. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "asm/lexer.h"
#include "command/commands.h"

Scope console_scope(const Console *console) {
    return (Scope){session_program(console->session), &console->variables};
}

bool take_word(const char **cursor, const char *word) {
    const size_t length = strlen(word);
    if (strncasecmp(*cursor, word, length) != 0 || isalnum((unsigned char)(*cursor)[length]) ||
        (*cursor)[length] == '_')
        return false;
    *cursor = skip_spaces(*cursor + length);
    return true;
}

bool at_end(Console *console, const char *cursor) {
    if (*cursor == '=')
        return reject(console, "To compare, use ==. To change a value, use 'set var'.");
    return !*cursor || reject(console, "Did not expect '%.40s'.", cursor);
}

bool take_value(Console *console, const char **cursor, int64_t *value) {
    Expr *const expr = expr_parse(cursor, console_scope(console), &console->error);
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_of(session_game(console->session), console->session->selected);
    *value = expr_value(expr, &evaluation);
    expr_free(expr);
    return !evaluation.error || reject(console, "%s", evaluation.error);
}

bool take_number(Console *console, const char **cursor, const char *what, int64_t lowest, int64_t highest,
                 int *number) {
    int64_t value = 0;
    if (!**cursor)
        return reject(console, "%s is missing.", what);
    if (!take_value(console, cursor, &value))
        return false;
    if (value < lowest || value > highest)
        return reject(console, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64 ".", what, lowest,
                      highest, value);
    *number = (int)value;
    return true;
}

/* The number is one word, or in `place ghost 0 %x,1` the % would mean remainder. */
bool take_ghost(Console *console, const char **cursor, int *ghost) {
    char *const word = xstrndup(*cursor, strcspn(*cursor, " \t,"));
    const char *rest = word;
    *cursor = skip_spaces(*cursor + strlen(word));
    const bool valid = take_number(console, &rest, "The ghost's number", 0,
                                   session_game(console->session)->view.ghost_count - 1, ghost) &&
                       at_end(console, rest);
    free(word);
    return valid;
}

/* A file's name may hold spaces, so this tries the programs' names rather than splitting the line. */
static int take_file(const Console *console, const char **cursor) {
    const Setup *const setup = &console->session->match->setup;
    const size_t quoted = **cursor == '"' || **cursor == '\'';
    char *end = NULL;
    const long place = **cursor == '#' ? strtol(*cursor + 1, &end, 10) : -1;
    if (place >= 0 && place < setup->program_count && end > *cursor + 1 && *end == ':') {
        *cursor = end + 1;
        return setup_first_use(setup, setup->programs[place]);
    }
    for (int whole = 1; whole >= 0; whole--)
        for (int i = 0; i < setup->program_count; i++) {
            const Source *const source = setup->programs[i]->source;
            const char *const name = whole ? source->name : source_basename(source);
            const size_t length = strlen(name);
            if (strncmp(*cursor + quoted, name, length) == 0 &&
                (!quoted || (*cursor)[1 + length] == **cursor) && (*cursor)[length + 2 * quoted] == ':') {
                *cursor += length + 2 * quoted + 1;
                return i;
            }
        }
    return -1;
}

static int program_with_label(const Console *console, const char *label, int preferred) {
    const Setup *const setup = &console->session->match->setup;
    for (int i = 0; i < setup->program_count && !program_symbol(setup->programs[preferred], label, true); i++)
        if (program_symbol(setup->programs[i], label, true))
            return i;
    return preferred;
}

static bool take_label(Console *console, const char **cursor, Location *location, bool named_file) {
    const char *const start = *cursor;
    const bool quoted = *start == '\'' && strchr(start + 1, '\'');
    const size_t length = quoted ? strcspn(start + 1, "'") : strcspn(start, " \t,+");
    const Program *const program = console->session->match->programs[location->program];
    char *const word = xstrndup(start + quoted, length);
    int64_t line = 0;
    *cursor = skip_spaces(start + length + (quoted ? 2 : 0));
    if (!quoted && parse_number(word, 1, INT32_MAX, &line) &&
        (line <= source_line_count(program->source) || !program_symbol(program, word, true))) {
        *location = (Location){LOCATION_LINE, location->program, NULL, (int)line};
        free(word);
        return true;
    }
    *location = (Location){
        LOCATION_LABEL, named_file ? location->program : program_with_label(console, word, location->program),
        word, 0};
    if (strchr(word, ':'))
        return reject(console, "No ghost has the file '%.*s'.", (int)strcspn(word, ":"), word);
    if (!*word)
        return reject(console, "Expected a label, a line, FILE:LINE or *ADDRESS.");
    return **cursor != '+' ||
           take_number(console, cursor, "The offset", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

bool take_location(Console *console, const char **cursor, Location *location) {
    const Session *const session = console->session;
    const int file = take_file(console, cursor);
    *location = (Location){LOCATION_ADDRESS,
                           file >= 0 ? file : session_program_index(session, session->selected), NULL, 0};
    if (**cursor != '*')
        return take_label(console, cursor, location, file >= 0);
    ++*cursor;
    return take_number(console, cursor, "The address", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

char *read_path(Console *console, const char *arguments) {
    const size_t length = strlen(arguments);
    const char *const home = getenv("HOME");
    if (length == 0) {
        text_set(&console->error, "A file's name is missing.");
        return NULL;
    }
    if (*arguments == '"') {
        char *const path = read_quoted(&arguments, &console->error);
        if (path && at_end(console, arguments))
            return path;
        free(path);
        return NULL;
    }
    if (length > 2 && *arguments == '\'' && arguments[length - 1] == '\'')
        return xstrndup(arguments + 1, length - 2);
    return home && strncmp(arguments, "~/", 2) == 0 ? xformat("%s%s", home, arguments + 1)
                                                    : xstrdup(arguments);
}

bool take_format(Console *console, const char **cursor, char *format, int *count) {
    *format = 'd';
    if (**cursor != '/')
        return true;
    const char *next = *cursor + 1;
    if (count && isdigit((unsigned char)*next)) {
        char *end = NULL;
        const long number = strtol(next, &end, 10);
        *count = (int)MIN(number, 256);
        next = end;
    }
    for (; isalnum((unsigned char)*next); next++) {
        if (!strchr(count ? "duxotcDb" : "duxotcD", *next))
            return reject(console, "The formats are d, u, x, o, t (binary), c and D (a direction), not '%c'.",
                          *next);
        if (*next != 'b')
            *format = *next;
    }
    *cursor = skip_spaces(next);
    return true;
}

bool take_range(Console *console, const char **cursor, int *first, int *last) {
    char *end = NULL;
    const long low = strtol(*cursor, &end, 10);
    const long high = end > *cursor && *end == '-' ? strtol(end + 1, &end, 10) : low;
    if (end == *cursor || low < 1 || high < low || high > INT32_MAX || (*end && !space_length(end)))
        return reject(console, "Expected a number, or a range such as 2-4, not '%.40s'.", *cursor);
    *first = (int)low;
    *last = (int)high;
    *cursor = skip_spaces(end);
    return true;
}

bool take_address(Console *console, const char **cursor, int *program, int *address) {
    const Session *const session = console->session;
    *program = session_program_index(session, session->selected);
    *address =
        MIN(session_game(session)->ghosts[session->selected].cpu.pc, session_program(session)->length - 1);
    if (!**cursor)
        return true;
    Location location = {0};
    const bool found =
        take_location(console, cursor, &location) &&
        location_address(&location, session->match->programs[location.program], address, &console->error);
    *program = location.program;
    free(location.label);
    return found;
}

/* Unlike an address, a line need not hold an instruction. */
bool take_line(Console *console, const char **cursor, int *program, int *line) {
    const char *const start = *cursor;
    Location location = {0};
    const bool is_line =
        *start && take_location(console, cursor, &location) && location.kind == LOCATION_LINE;
    free(location.label);
    *program = location.program;
    *line = location.number;
    if (is_line)
        return true;
    *cursor = start;
    int address = 0;
    if (!take_address(console, cursor, program, &address))
        return false;
    *line = program_line(console->session->match->programs[*program], address);
    return true;
}
