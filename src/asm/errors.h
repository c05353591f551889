/* Private to the assembler: reports errors, each with the macro uses and includes that led to it.
 * Those that return a bool return false. */
#pragma once

#include "asm/assembly.h"

__attribute__((format(printf, 4, 5))) bool complain_at(Assembly *assembly, Span span, int statement,
                                                       const char *format, ...);
/* Reports an error at a token of the present line. */
__attribute__((format(printf, 3, 4))) bool complain(Assembly *assembly, const Token *token,
                                                    const char *format, ...);
bool complain_expected(Assembly *assembly, const Token *token, const char *what);
/* Complains unless the token ends the line. */
bool expect_end(Assembly *assembly, const Token *token);
/* Records a likely mistake for the checks to report. The program still assembles. */
__attribute__((format(printf, 4, 5))) void add_remark(Assembly *assembly, RemarkKind kind, const Token *token,
                                                      const char *format, ...);
/* Adds a note to the latest error. */
__attribute__((format(printf, 3, 4))) void add_note(Assembly *assembly, Place place, const char *format, ...);
/* Whether an error would be shown now, so that it is worth looking for a hint. */
bool is_reporting(const Assembly *assembly);
