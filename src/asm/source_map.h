/* Maps a program's addresses to the places in its files, and back.
 *
 * An instruction that comes from a macro has several lines, called levels. Level 0 is its own line, level 1
 * is the use of the macro that holds it, level 2 the use of the macro that holds that, and so on. */
#pragma once

#include "asm/lexer.h"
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
/* How many uses of macros there are among a site and those around it. */
int program_macro_depth(const Program *program, int site);
/* The use of a macro at a level from 1 on, or NO_SITE. */
int program_site_at_level(const Program *program, int address, int level);
/* The level must exist. */
Span program_span_at_level(const Program *program, int address, int level);
/* The level at which an instruction is seen from the site `other`: outside every use that `other` is not
 * in. */
int program_level_beside(const Program *program, int address, int other);
/* The level at which an instruction is shown on arrival from the one before: outside the uses that it
 * begins. */
int program_entry_level(const Program *program, int address);

/* Every instruction that a line holds, or brings in by using a macro. */
Set program_code_on(const Program *program, FileLine line);
/* Where a breakpoint on a line goes: the first instruction of each use of the line, whether the line holds
 * that or is a site that leads to it. FORM_GLUE is left out: the jump at an `else` belongs to the lines
 * above. */
Set program_addresses_on(const Program *program, FileLine line);
/* The same for the first line from `*line` on that has code. `*line` becomes that line. */
Set program_addresses_from(const Program *program, FileLine *line);
/* The branches that do the jump on that line, which runs only when one of them is taken. */
Set program_branches_for(const Program *program, FileLine line);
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
/* An operand as it stands in its line of the source, with a macro's parameters not put in. */
Token written_operand(const Program *program, const Position *position, int index);

/* False for a test whose comparison is not on its line, as in `if x`, or comes from a macro's argument. */
static inline bool has_written_sides(const Position *position) {
    return position->form != FORM_TEST || position->columns[1] != position->columns[2];
}
