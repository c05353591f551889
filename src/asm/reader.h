/* Private to the assembler: reads lines from a stack of files, macro bodies and repts, and puts in the
 * arguments. */
#pragma once

#include "asm/assembly.h"

enum { MAX_NESTING = 256, MAX_EXPANDED = 2000000 };

/* Reads the next line into the pass. Returns false at the end of the source. */
bool reader_next(Assembly *assembly);
/* The token after a line's labels. */
const Token *skip_labels(const Token *token);
/* Whether the tokens are like `name = 7`, which is a definition whatever the name. */
bool begins_definition(const Token *head);
/* The program's own macro that a line uses, or NONE. Within its own body, a built-in word means itself again.
 */
int reader_macro(const Assembly *assembly, const Token *head);
/* The keyword that a line's statement is, unless the program has taken it for something else. */
Keyword reader_keyword(const Assembly *assembly, const Token *head);

SourceInput *reader_input(const Assembly *assembly);
/* Goes on with lines that the present statement brings in. The input's site is made here. */
void reader_enter(Assembly *assembly, SourceInput input, SiteKind kind, const char *name);
/* Leaves every macro and rept, after a limit was passed. */
void reader_give_up(Assembly *assembly);
/* The later line of the present input that has the matching `closer` or `middle`, or 0. Nothing moves.
 * `is_switched` says that a -D leaves those lines out, so that another -D which they mention is no slip. */
int reader_find(Assembly *assembly, Keyword opener, Keyword middle, Keyword closer, bool is_switched);

/* Memory that lasts until the pass ends. */
void *pass_allocate(Assembly *assembly, size_t count, size_t size);
Phrase pass_keep(Assembly *assembly, Phrase phrase);
