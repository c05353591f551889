/* A location is [#N:][FILE:] and then LINE, LABEL, LABEL+OFFSET or *ADDRESS, as in `#1:lib.g:12`; or it is +N
 * or -N lines from the selected frame. Reading starts from the selected ghost's present line, and each part
 * that is given replaces some of that. */
#include "console/locations.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/escapes.h"
#include "base/file.h"
#include "console/arguments.h"
#include "console/output.h"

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

/* #N: chooses the Nth program. Returns the first index that holds that program, or -1. */
static int take_program(const Setup *setup, const char **cursor) {
    char *end = NULL;
    const long place = **cursor == '#' ? strtol(*cursor + 1, &end, 10) : -1;
    if (place < 0 || place >= setup->program_count || end == *cursor + 1 || *end != ':')
        return -1;
    *cursor = end + 1;
    return setup_first_use(setup, setup->programs[place]);
}

static bool take_path(const char **cursor, const Program *program, int file, bool whole) {
    const Source *const source = program_file(program, file);
    if (!whole)
        return take_name(cursor, source_basename(source));
    return take_name(cursor, source->name) || take_name(cursor, program_file_path(program, file));
}

static void choose_file(Location *location, const Setup *setup, int program, int file) {
    location_free(location);
    *location = location_of_line(setup->programs[program], program, (FileLine){file, 0});
}

/* Tries the files of one program, by their whole paths or by their base names. Returns how many fit; a whole
 * path takes only the first. */
static int take_file_of(const Setup *setup, int index, const char **cursor, Location *location, bool whole) {
    const char *const start = *cursor;
    int found = 0;
    for (int file = 0; file < program_file_count(setup->programs[index]); file++) {
        const char *end = start;
        if (!take_path(&end, setup->programs[index], file, whole))
            continue;
        choose_file(location, setup, index, file);
        *cursor = end;
        found++;
        if (whole)
            break;
    }
    return found;
}

/* A file's name may hold spaces, so this tries the programs' files rather than splitting the line. The
 * location's own program is tried first, in case several include the file. Returns how many fit. */
static int take_known_file(const Setup *setup, const char **cursor, Location *location, bool any_program) {
    const int first = location->program;
    int found = 0;
    for (int whole = 1; whole >= 0; whole--)
        for (int turn = 0; !found && turn <= (any_program ? setup->program_count : 0); turn++) {
            const int index = turn ? setup_first_use(setup, setup->programs[turn - 1]) : first;
            found = take_file_of(setup, index, cursor, location, whole);
        }
    return found;
}

/* Puts the location in that file, if a program has it. */
static bool choose_by_path(const Setup *setup, const char *path, Location *location, bool any_program) {
    const int first = location->program;
    for (int turn = 0; turn <= (any_program ? setup->program_count : 0); turn++) {
        const int index = turn ? setup_first_use(setup, setup->programs[turn - 1]) : first;
        for (int file = 0; file < program_file_count(setup->programs[index]); file++) {
            const Source *const source = program_file(setup->programs[index], file);
            if (source->provenance == FROM_FILE && file_same(path, source->name)) {
                choose_file(location, setup, index, file);
                return true;
            }
        }
    }
    return false;
}

/* Any other path to a known file, such as an absolute one. It may hold colons too, so each is tried as its
 * end. */
static bool take_other_path(const Setup *setup, const char **cursor, Location *location, bool any_program) {
    const size_t quoted = **cursor == '"' || **cursor == '\'';
    bool found = false;
    for (const char *colon = strchr(*cursor, ':'); colon && colon - *cursor < PATH_MAX && !found;
         colon = strchr(colon + 1, ':')) {
        const size_t length = (size_t)(colon - *cursor);
        char *const path = xstrndup(*cursor + quoted, length - MIN(2 * quoted, length));
        found = file_has_content(path) && choose_by_path(setup, path, location, any_program);
        if (found)
            *cursor = colon + 1;
        free(path);
    }
    return found;
}

/* A name in double quotes need not be known, so that a saved session keeps a stop whose file has gone. */
static bool take_quoted_file(Console *console, const char **cursor, Location *location) {
    char *const path = read_quoted(cursor, &console->error);
    free(location->file);
    location->file = path;
    if (!path)
        return false;
    return *(*cursor)++ == ':' || reject(console, "Expected ':' and a line after the file's name.");
}

static bool take_file(Console *console, const char **cursor, Location *location, bool *named) {
    const Setup *const setup = &session_match(console->session)->setup;
    const int chosen = take_program(setup, cursor);
    if (chosen >= 0)
        choose_file(location, setup, chosen, MAIN_FILE);
    if (chosen >= 0 && **cursor == '"' && console->script.is_session)
        return *named = take_quoted_file(console, cursor, location);
    const int found = take_known_file(setup, cursor, location, chosen < 0);
    *named = found || take_other_path(setup, cursor, location, chosen < 0) || chosen >= 0;
    return found <= 1 ||
           reject(console, "Several files have that name; give its folder too, as in '%s'.", location->file);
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
        (location->file || line <= source_line_count(program->source) || !program_label(program, word))) {
        if (!named_file && line > source_line_count(program_file(program, location_file(location, program))))
            choose_file(location, &session_match(console->session)->setup, location->program, MAIN_FILE);
        location->kind = LOCATION_LINE;
        location->number = (int)line;
        free(word);
        return true;
    }
    session_find_label(console->session, location, word, !named_file);
    free(word);
    if (strchr(unprefixed_name(location->label), ':'))
        return reject(console, "No ghost has the file '%.*s'.", (int)strcspn(location->label, ":"),
                      location->label);
    if (!*location->label)
        return reject(console, "Expected a label, a line, FILE:LINE or *ADDRESS.");
    return **cursor != '+' ||
           take_number(console, cursor, "The offset", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

/* Whether the ghost stands at address 0 in code that fills a table. That table is often a library's, so a
 * bare line number is then taken to be in the main file. */
static bool begins_with_table(const Session *session) {
    const Program *const program = session_program(session);
    if (program_position(program, session_cpu(session)->pc)->form != FORM_FILL)
        return false;
    for (int address = 0; address < program->length; address++)
        if (program->positions[address].span.file == MAIN_FILE)
            return session_cpu(session)->pc == 0;
    return false;
}

/* `+2` and `-2` count lines from that of the selected frame. */
static bool take_offset(Console *console, const char **cursor, Location *location) {
    int offset = 0;
    if (!take_number(console, cursor, "The offset", 1 - location->number, INT32_MAX - location->number,
                     &offset))
        return false;
    location->number += offset;
    return true;
}

/* As in gdb, a bare line is in the file that was listed last, or else in the present one. */
bool take_location(Console *console, const char **cursor, Location *location) {
    bool named_file = false;
    location_free(location);
    *location = session_present_line(console->session, ANY_GHOST);
    if ((**cursor == '+' || **cursor == '-') && isdigit((unsigned char)(*cursor)[1]))
        return take_offset(console, cursor, location);
    if (begins_with_table(console->session))
        choose_file(location, &session_match(console->session)->setup, location->program, MAIN_FILE);
    const Listing listing = console_listing(console);
    if (listing.last && listing.program == location->program)
        choose_file(location, &session_match(console->session)->setup, location->program, listing.file);
    if (!take_file(console, cursor, location, &named_file))
        return false;
    if (**cursor != '*')
        return take_label(console, cursor, location, named_file);
    ++*cursor;
    location->kind = LOCATION_ADDRESS;
    return take_number(console, cursor, "The address", 0, MAX_INSTRUCTIONS - 1, &location->number);
}

bool take_addresses(Console *console, const char **cursor, int *program, Set *addresses, Set *if_taken) {
    const Session *const session = console->session;
    *if_taken = (Set){{0}};
    *program = session_program_index(session, session_selected(session));
    *addresses = set_of(MIN(session_cpu(session)->pc, session_program(session)->length - 1));
    if (!**cursor)
        return true;
    Location location = {0};
    const bool found = take_location(console, cursor, &location) &&
                       location_addresses(&location, session_match(session)->programs[location.program],
                                          addresses, &console->error);
    *program = location.program;
    if (found)
        *if_taken = location_branches(&location, session_match(session)->programs[location.program]);
    location_free(&location);
    return found;
}

bool take_address(Console *console, const char **cursor, int *program, int *address) {
    Set addresses;
    Set if_taken;
    const bool found = take_addresses(console, cursor, program, &addresses, &if_taken);
    *address = set_next(&addresses, 0);
    return found;
}

/* Unlike an address, a line need not hold an instruction. */
bool take_line(Console *console, const char **cursor, int *program, FileLine *line) {
    Location location = session_present_line(console->session, ANY_GHOST);
    Set addresses = {{0}};
    bool found = !**cursor || take_location(console, cursor, &location);
    const Program *const chosen = session_match(console->session)->programs[location.program];
    *program = location.program;
    *line = (FileLine){location_file(&location, chosen), location.number};
    if (found && (location.kind != LOCATION_LINE || line->file == NO_FILE)) {
        found = location_addresses(&location, chosen, &addresses, &console->error);
        const int address = set_next(&addresses, 0);
        if (found)
            *line = line_of(location_span(&location, chosen, address));
    }
    location_free(&location);
    return found;
}

void format_location(Text *out, const Location *location) {
    if (location->kind == LOCATION_LINE && location->file) {
        text_add_quoted(out, location->file);
        text_add(out, ":");
    }
    if (location->kind == LOCATION_LABEL)
        text_printf(out, "'%s'", location->label);
    if (location->kind == LOCATION_LABEL && location->number)
        text_printf(out, "+%d", location->number);
    if (location->kind != LOCATION_LABEL)
        text_printf(out, "%s%d", location->kind == LOCATION_ADDRESS ? "*" : "", location->number);
}
