#include "command/locations.h"

#include <string.h>

#include "command/arguments.h"
#include "command/output.h"

/* Moves the cursor past NAME: with or without quotes round the name. */
static bool take_name(const char **cursor, const char *name) {
    const size_t quoted = **cursor == '"' || **cursor == '\'';
    const size_t length = strlen(name);
    if (strncmp(*cursor + quoted, name, length) != 0 || (quoted && (*cursor)[1 + length] != **cursor) ||
        (*cursor)[length + 2 * quoted] != ':')
        return false;
    *cursor += length + 2 * quoted + 1;
    return true;
}

/* #N: chooses a program by its place. Returns that, or -1. */
static int take_program(const Setup *setup, const char **cursor) {
    char *end = NULL;
    const long place = **cursor == '#' ? strtol(*cursor + 1, &end, 10) : -1;
    if (place < 0 || place >= setup->program_count || end == *cursor + 1 || *end != ':')
        return -1;
    *cursor = end + 1;
    return setup_first_use(setup, setup->programs[place]);
}

/* A file's name may hold spaces, so this tries the programs' names rather than splitting the line.
 * Returns whether the text chose a program. */
static bool take_file(const Setup *setup, const char **cursor, Location *location) {
    const int chosen = take_program(setup, cursor);
    for (int whole = 1; whole >= 0; whole--)
        for (int i = MAX(chosen, 0); i < (chosen < 0 ? setup->program_count : chosen + 1); i++)
            for (int file = 0; file < program_file_count(setup->programs[i]); file++) {
                const Source *const source = program_file(setup->programs[i], file);
                if (take_name(cursor, whole ? source->name : source_basename(source))) {
                    *location = (Location){LOCATION_ADDRESS, i, file};
                    return true;
                }
            }
    if (chosen >= 0)
        *location = (Location){LOCATION_ADDRESS, chosen, MAIN_FILE};
    return chosen >= 0;
}

static bool take_label(Console *console, const char **cursor, Location *location, bool named_file) {
    const char *const start = *cursor;
    const bool quoted = *start == '\'' && strchr(start + 1, '\'');
    const size_t length = quoted ? strcspn(start + 1, "'") : strcspn(start, " \t,+");
    const Program *const program = session_match(console->session)->programs[location->program];
    char *const word = xstrndup(start + quoted, length);
    int64_t line = 0;
    *cursor = skip_spaces(start + length + (quoted ? 2 : 0));
    if (!quoted && parse_number(word, 1, INT32_MAX, &line) &&
        (line <= source_line_count(program_file(program, location->file)) ||
         !program_symbol(program, word, true))) {
        *location = (Location){LOCATION_LINE, location->program, location->file, NULL, (int)line};
        free(word);
        return true;
    }
    *location = (Location){LOCATION_LABEL,
                           named_file ? location->program
                                      : session_program_with_label(console->session, word, location->program),
                           MAIN_FILE, word, 0};
    if (strchr(word, ':'))
        return reject(console, "No ghost has the file '%.*s'.", (int)strcspn(word, ":"), word);
    if (!*word)
        return reject(console, "Expected a label, a line, FILE:LINE or *ADDRESS.");
    return **cursor != '+' ||
           take_number(console, cursor, "The offset", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

bool take_location(Console *console, const char **cursor, Location *location) {
    const Location here = session_present_line(console->session, ANY_GHOST);
    *location = (Location){LOCATION_ADDRESS, here.program, here.file};
    const bool named_file = take_file(&session_match(console->session)->setup, cursor, location);
    if (**cursor != '*')
        return take_label(console, cursor, location, named_file);
    ++*cursor;
    return take_number(console, cursor, "The address", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

bool take_addresses(Console *console, const char **cursor, int *program, Set *addresses) {
    const Session *const session = console->session;
    *program = session_program_index(session, session_selected(session));
    *addresses = set_of(MIN(session_cpu(session)->pc, session_program(session)->length - 1));
    if (!**cursor)
        return true;
    Location location = {0};
    const bool found = take_location(console, cursor, &location) &&
                       location_addresses(&location, session_match(session)->programs[location.program],
                                          addresses, &console->error);
    *program = location.program;
    free(location.label);
    return found;
}

bool take_address(Console *console, const char **cursor, int *program, int *address) {
    Set addresses;
    const bool found = take_addresses(console, cursor, program, &addresses);
    *address = set_next(&addresses, 0);
    return found;
}

/* Unlike an address, a line need not hold an instruction. */
bool take_line(Console *console, const char **cursor, int *program, FileLine *line) {
    const char *const start = *cursor;
    Location location = {0};
    const bool is_line =
        *start && take_location(console, cursor, &location) && location.kind == LOCATION_LINE;
    free(location.label);
    *program = location.program;
    *line = (FileLine){location.file, location.number};
    if (is_line)
        return true;
    *cursor = start;
    int address = 0;
    if (!take_address(console, cursor, program, &address))
        return false;
    *line = program_file_line(session_match(console->session)->programs[*program], address);
    return true;
}

void format_location(Text *out, const Location *location) {
    if (location->kind == LOCATION_LABEL)
        text_printf(out, "'%s'", location->label);
    if (location->kind == LOCATION_LABEL && location->number)
        text_printf(out, "+%d", location->number);
    if (location->kind != LOCATION_LABEL)
        text_printf(out, "%s%d", location->kind == LOCATION_ADDRESS ? "*" : "", location->number);
}
