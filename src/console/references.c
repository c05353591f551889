#include "console/references.h"

#include <string.h>

#include "asm/source_map.h"

static bool begins_word(const char *row, const char *place) {
    return place == row || strchr(" (", place[-1]);
}

/* Reads up to nine digits, which always fit. */
static bool read_digits(const char **cursor, int *number) {
    const size_t length = strspn(*cursor, "0123456789");
    if (!length || length > 9)
        return false;
    *number = (int)strtol(*cursor, NULL, 10);
    *cursor += length;
    return true;
}

static bool read_moment(const char *cursor, Moment *moment) {
    int parts[3];
    for (size_t i = 0; i < COUNT(parts); i++)
        if ((i && *cursor++ != ':') || !read_digits(&cursor, &parts[i]))
            return false;
    *moment = (Moment){parts[0], parts[1], parts[2]};
    return true;
}

static bool read_line_of(const char *cursor, const Setup *setup, int program, int file,
                         Reference *reference) {
    *reference = (Reference){.program = program, .line.file = file};
    return read_digits(&cursor, &reference->line.line) && reference->line.line >= 1 &&
           reference->line.line <= source_line_count(program_file(setup->programs[program], file));
}

/* FILE:LINE, by any of the names that a file is shown by. */
static bool read_file_line(const char *cursor, const Setup *setup, int program, Reference *reference) {
    const Program *const own = setup->programs[program];
    for (int file = 0; file < program_file_count(own); file++) {
        const char *const names[] = {program_file(own, file)->name, program_file_path(own, file),
                                     source_basename(program_file(own, file))};
        for (size_t i = 0; i < COUNT(names); i++) {
            const size_t length = strlen(names[i]);
            if (strncmp(cursor, names[i], length) == 0 && cursor[length] == ':')
                return read_line_of(cursor + length + 1, setup, program, file, reference);
        }
    }
    return false;
}

/* A row of the profile has a count, and then a line. */
static const char *after_count(const char *row) {
    const size_t indent = strspn(row, " ");
    const size_t digits = strspn(row + indent, "0123456789-");
    return indent && digits && strncmp(row + indent + digits, "  ", 2) == 0
               ? skip_spaces(row + indent + digits)
               : "";
}

static bool read_line(const char *place, const Setup *setup, int program, Reference *reference) {
    static const char *const words[] = {"line ", "lines "};
    for (size_t i = 0; i < COUNT(words); i++)
        if (strncmp(place, words[i], strlen(words[i])) == 0 &&
            read_line_of(place + strlen(words[i]), setup, program, MAIN_FILE, reference))
            return true;
    if (read_file_line(place, setup, program, reference))
        return true;
    for (int other = 0; other < setup->program_count; other++)
        if (setup_first_use(setup, setup->programs[other]) == other &&
            read_file_line(place, setup, other, reference))
            return true;
    return false;
}

bool find_reference(const char *row, const Setup *setup, int program, Reference *reference) {
    *reference = (Reference){.is_moment = true};
    for (const char *place = row; *place; place++)
        if (begins_word(row, place) && read_moment(place, &reference->moment))
            return true;
    if (program >= setup->program_count)
        return false;
    for (const char *place = row; *place; place++)
        if (begins_word(row, place) && read_line(place, setup, program, reference))
            return true;
    return read_line_of(after_count(row), setup, program, MAIN_FILE, reference);
}
