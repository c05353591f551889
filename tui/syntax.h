/* Colours for a line of ghost source. */
#pragma once

#include "asm/program.h"
#include "tui/canvas.h"

/* Gives each byte of the line a Style. Returns the length of the line without its comment. */
size_t colour_line(const Program *program, const char *line, uint8_t *styles);
