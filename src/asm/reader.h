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
/* The macro that a line uses, or NONE. In the body of a macro that has a built-in word's name, that word
 * means the built-in again. */
int reader_macro(const Assembly *assembly, const Token *head);

SourceInput *reader_input(const Assembly *assembly);
/* Pushes the lines that the present statement brings in, and makes their site. */
void reader_enter(Assembly *assembly, SourceInput input, SiteKind kind, const char *name);
/* Leaves every macro and rept, after a limit was passed. */
void reader_give_up(Assembly *assembly);
/* Looks ahead in the present input for the matching `closer` or `middle`, and returns its line, or 0.
 * `depends_on_define` says that a -D leaves those lines out; any other -D that they mention then counts as
 * used. */
int reader_find(Assembly *assembly, Keyword opener, Keyword middle, Keyword closer, bool depends_on_define);

/* Memory that lasts until the pass ends. */
void *pass_allocate(Assembly *assembly, size_t count, size_t size);
/* Copies a phrase into that memory. */
Phrase pass_keep(Assembly *assembly, Phrase phrase);
