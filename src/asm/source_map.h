/* Goes between a program's addresses and the places in its files. */
#pragma once

#include "asm/program.h"

enum { NO_FILE = -1 };

int program_file_count(const Program *program);
Source *program_file(const Program *program, int file);
/* The path of a file from the folder of the main one, which does not depend on where ghostdbg was started. */
const char *program_file_path(const Program *program, int file);
/* The file with that path, or NO_FILE. */
int program_file_at(const Program *program, const char *path);

/* An address past the end belongs to the last instruction. */
const Position *program_position(const Program *program, int address);
Span program_span(const Program *program, int address);
/* The line of the main file that holds the instruction, or leads to it from outside any macro. */
int program_main_line(const Program *program, int address);
/* Whether a site is `outer`, or is inside it. Everything is inside NO_SITE. */
bool site_is_within(const Program *program, int site, int outer);
bool program_is_in_site(const Program *program, int address, int site);
/* Whether the instruction is that statement's own, or was brought in by it. */
bool program_is_in_statement(const Program *program, int address, int statement);
/* The innermost use of a macro among a site and those around it, or NO_SITE. */
int program_macro_site(const Program *program, int site);
/* How many of those there are. */
int program_macro_depth(const Program *program, int site);
/* An instruction's levels are its own line, which is level 0, and then each use of a macro that led to it.
 * This gives the use at a level from 1 on, or NO_SITE. */
int program_site_at_level(const Program *program, int address, int level);
/* The level must exist. */
Span program_span_at_level(const Program *program, int address, int level);
/* The instruction's lowest level that is in no macro use which the `other` site is outside. */
int program_level_beside(const Program *program, int address, int other);
/* The level at which an instruction is shown when the one before it leads there: outside the uses that it
 * begins. */
int program_entry_level(const Program *program, int address);

/* Every instruction that a line holds, or brings in by using a macro. */
Set program_code_on(const Program *program, FileLine line);
/* Where a breakpoint on a line goes: the first instruction of each use of it, whether the line holds that or
 * is a site that leads to it. The jump at an `else` belongs to the lines above, and so is left out with all
 * its kind. */
Set program_addresses_on(const Program *program, FileLine line);
/* The same for the first line from this one on that has any, which `line` then becomes. */
Set program_addresses_from(const Program *program, FileLine *line);
/* The first instruction of each use of a macro. */
Set program_uses_of(const Program *program, const char *macro);

static inline FileLine line_of(Span span) {
    return (FileLine){span.file, span.line};
}

static inline bool is_on_line(Span span, FileLine line) {
    return span.file == line.file && span.line == line.line;
}

static inline bool same_line(Span span, Span other) {
    return is_on_line(span, line_of(other));
}

/* For diagnostics. */
Place span_place(const Program *program, Span span);
/* Adds a note for each macro use, rept and include that led to the span. */
void report_sites(Diagnostics *diagnostics, const Program *program, Span span);

typedef struct {
    char text[300];
} LineName;

/* `12`, or `lib.g:12` in an included file. */
LineName span_line_name(const Program *program, Span span);
LineName program_line_name(const Program *program, int address);
/* `name.g:12`, without the main file's folders. */
void format_span(Text *out, const Program *program, Span span);
/* The instruction's statement, without label or comment. */
const char *program_written(const Program *program, int address);
