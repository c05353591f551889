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

/* Returns the name, or NONE after an error. If this pass has it already, that is an error unless `again` is
 * given. */
int name_declare(Assembly *assembly, const Token *word, SymbolKind kind, bool *again);
void name_assign(Assembly *assembly, int index, OperandValue value);
/* Says which -Ds its value depends on. */
void name_depend(Assembly *assembly, int index, const Set *defines);
void complain_of_twice(Assembly *assembly, const Token *word, int first);

/* The name that a word stands for, or NONE. It complains only of a word that could be either of two. */
int name_find(Assembly *assembly, const Token *word, Usage usage);
/* `look.x`. */
int name_find_local(Assembly *assembly, int proc, const Token *word, Usage usage);
/* The value of a name, which then counts as used. */
OperandValue name_use(Assembly *assembly, int index, const Token *word, Usage usage);
/* For a word that has come to mean a local name or a parameter, but is spelt like something outside instead.
 */
void check_hiding(Assembly *assembly, const Token *word, Token inner, bool is_jumped_to);
void remark_on_builtin(Assembly *assembly, const Token *word, Token own);
/* Whether the name was declared by this pass or the one before. */
bool name_is_alive(const Assembly *assembly, const Name *name);

void names_end_pass(Assembly *assembly);
/* Makes the program's symbols, and makes its positions refer to them. */
void names_publish(Assembly *assembly);
void names_free(NameTable *names);
