#include "asm/source_map.h"

int program_file_count(const Program *program) {
    return 1 + (int)program->includes.count;
}

Source *program_file(const Program *program, int file) {
    return file == MAIN_FILE ? program->source : program->includes.items[file - 1];
}

Span program_span(const Program *program, int address) {
    return program->positions[MIN(address, program->length - 1)].span;
}

int program_line(const Program *program, int address) {
    return program_span(program, address).line;
}

FileLine program_file_line(const Program *program, int address) {
    const Span span = program_span(program, address);
    return (FileLine){span.file, span.line};
}

/* Of the spans that led to an address, the first in its file from that line on. Its line is 0 if there is
 * none. */
static Span nearest_span(const Program *program, int address, FileLine from) {
    Span nearest = {0};
    for (Span span = program_span(program, address);; span = program->sites.items[span.site].span) {
        if (span.file == from.file && span.line >= from.line && (!nearest.line || span.line <= nearest.line))
            nearest = span;
        if (span.site == NO_SITE)
            return nearest;
    }
}

Set program_addresses_on(const Program *program, FileLine line) {
    Set addresses = {{0}};
    Span previous = {0};
    for (int address = 0; address < program->length; address++) {
        const Span span = nearest_span(program, address, line);
        if (span.line == line.line && (previous.line != span.line || previous.site != span.site))
            set_add(&addresses, address);
        previous = span;
    }
    return addresses;
}

Set program_addresses_from(const Program *program, FileLine *line) {
    int nearest = 0;
    for (int address = 0; address < program->length; address++) {
        const int found = nearest_span(program, address, *line).line;
        if (found && (!nearest || found < nearest))
            nearest = found;
    }
    if (!nearest)
        return (Set){{0}};
    line->line = nearest;
    return program_addresses_on(program, *line);
}

Place span_place(const Program *program, Span span) {
    const Source *const source = program_file(program, span.file);
    return (Place){source->name, span.line, span.column, source_line(source, span.line)};
}

Place program_place(const Program *program, int address) {
    return span_place(program, program_span(program, address));
}

void format_file_line(Text *out, const Program *program, int address) {
    const Span span = program_span(program, address);
    text_printf(out, "%s:%d", source_basename(program_file(program, span.file)), span.line);
}

void format_written(Text *out, const Program *program, int address) {
    const Place place = program_place(program, address);
    const char *cursor = place.text + place.column - 1;
    const char *const end = cursor + program->positions[address].span.length;
    while (cursor < end) {
        const bool space = space_length(cursor);
        text_append(out, space ? " " : cursor, 1);
        cursor = space ? skip_spaces(cursor) : cursor + 1;
    }
}
