/* Private to the assembler: declares names in their scopes, and finds what a word means. */
#pragma once

#include "asm/assembly.h"

enum { MAX_NAMES = 4096, MAX_NAME_LENGTH = 255 };

/* Where a word stands, which decides between a label, a definition and a built-in name. */
typedef enum {
    USE_VALUE,
    USE_TARGET, /* of a branch, jmp or call */
    USE_PC,     /* the source of `mov pc` */
    USE_INTERRUPT
} Usage;

/* Returns the name, or NONE after an error. Declaring a name twice in a pass is an error, unless the kind is
 * the same and `again` is not null; `*again` is then set. */
int name_declare(Assembly *assembly, const Token *word, SymbolKind kind, bool *again);
void name_assign(Assembly *assembly, int index, OperandValue value);
/* Records which -Ds the name's value depends on. */
void name_depend(Assembly *assembly, int index, const Set *defines);
void complain_of_twice(Assembly *assembly, const Token *word, int first);

/* The name that a word stands for, or NONE. It complains only if the word is ambiguous. */
int name_find(Assembly *assembly, const Token *word, Usage usage);
/* The same, for the `.x` of `look.x`. */
int name_find_local(Assembly *assembly, int proc, const Token *word, Usage usage);
/* The value of a name, which then counts as used. */
OperandValue name_use(Assembly *assembly, int index, const Token *word, Usage usage);
/* Complains if a word means the local name or parameter `inner`, but is spelt exactly like an outer name. */
void check_hiding(Assembly *assembly, const Token *word, Token inner, bool is_jumped_to);
/* Remarks if a word means the program's name `own`, but is spelt exactly like a built-in constant. */
void remark_on_builtin(Assembly *assembly, const Token *word, Token own);
/* Whether the name was declared by this pass or the one before. */
bool name_is_alive(const Assembly *assembly, const Name *name);

/* Counts it as a change if the previous pass declared a name and this one did not. */
void names_end_pass(Assembly *assembly);
/* Makes the program's symbols, and makes its positions refer to them. */
void names_publish(Assembly *assembly, Position *positions, int count);
void names_free(NameTable *names);
/* Notes that a word stands in lines that are not assembled, so that no name of that spelling is called
 * unused. */
void name_mention(Assembly *assembly, const Token *word);
/* Asks for another pass, because something of this name has changed. */
void name_note_change(Assembly *assembly, int index);
