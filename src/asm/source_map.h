/* Goes between a program's addresses and the places in its files. */
#pragma once

#include "asm/program.h"

int program_file_count(const Program *program);
Source *program_file(const Program *program, int file);
/* An address past the end belongs to the last instruction. */
Span program_span(const Program *program, int address);
int program_line(const Program *program, int address);
FileLine program_file_line(const Program *program, int address);

/* The first instruction of each use of a line, whether the line holds it or is a site that leads to it. */
Set program_addresses_on(const Program *program, FileLine line);
/* The same for the first line from this one on that has any, which `line` then becomes. */
Set program_addresses_from(const Program *program, FileLine *line);

/* For diagnostics. */
Place span_place(const Program *program, Span span);
Place program_place(const Program *program, int address);

/* `name.g:12`, without folders. */
void format_file_line(Text *out, const Program *program, int address);
/* The instruction as its author wrote it, without label or comment. */
void format_written(Text *out, const Program *program, int address);
