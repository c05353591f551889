/* What a name means at a place in a program. Everything that takes a name from the user asks here.
 *
 * A scope is that of a frame or a breakpoint. An address alone is not enough, because the use of a macro and
 * its first instruction share one, so a scope also has the site of its line.
 *
 * Every name also has a qualified spelling, which means the same in any scope: `look.n` for a local name, and
 * `::n` for a global one that something hides. Whatever outlasts a frame holds qualified spellings. Scopes
 * and resolutions borrow from their program. */
#pragma once

#include "asm/program.h"

#define GLOBAL_PREFIX "::"

enum { NO_ADDRESS = -1 };

typedef struct {
    const Program *program;
    int address; /* NO_ADDRESS outside every proc and macro */
    int site;    /* the macro use, rept or include that the line is in, or NO_SITE */
} Scope;

static inline Scope global_scope(const Program *program) {
    return (Scope){program, NO_ADDRESS, NO_SITE};
}

/* `span` is one of the lines that led to the address. */
static inline Scope scope_at(const Program *program, int address, Span span) {
    return (Scope){program, address, span.site};
}

/* A name without its sigil. */
const char *bare_name(const char *spelling);
/* A name without GLOBAL_PREFIX. */
const char *unprefixed_name(const char *name);

/* A label and a definition may share a name. With % or $ the definition is meant, and otherwise the label. */
bool prefers_definition(const char *name);
/* Whether the name is spelt, sigil and all, like the one of the two that prefers_definition() passes over, so
 * that either may have been meant. A definition with % or $ is never ambiguous: its sigil tells it apart. */
bool is_ambiguous(Token name, Token label, Token definition);

bool symbol_is_local(const Symbol *symbol);
/* Whether the symbol belongs to this scope or to one around it. An inner name may still hide it. */
bool scope_sees(Scope scope, const Symbol *symbol);
/* The proc that the scope is in, or null. */
const Symbol *scope_proc(Scope scope);

typedef enum {
    RESOLVED_NOTHING,
    RESOLVED_AMBIGUOUS, /* see is_ambiguous() */
    RESOLVED_SYMBOL,
    RESOLVED_BUILTIN,  /* a register or a built-in constant */
    RESOLVED_ARGUMENT, /* a parameter or a counter that stands for something other than a plain name */
} ResolutionKind;

typedef struct {
    ResolutionKind kind;
    const Symbol *symbol;     /* for RESOLVED_SYMBOL */
    const Argument *argument; /* if the name is a parameter or a counter, whatever the kind */
    Operand builtin;
} Resolution;

/* What the name would mean as an operand on the scope's line. If it means nothing there, it may be a name
 * inside a macro that the line uses, or else the only local of that name in the program. */
Resolution scope_resolve(Scope scope, const char *name);
/* The same, but a name in quotes is never a register. */
Resolution scope_resolve_quoted(Scope scope, const char *name);
/* The symbol that the name resolves to, or null. */
const Symbol *scope_symbol(Scope scope, const char *name);
/* What the name would mean as the target of a jump, or null. */
const Symbol *scope_label(Scope scope, const char *name);
/* The same, outside every proc and macro. */
const Symbol *program_label(const Program *program, const char *name);

/* Whether a local name or a parameter, anywhere in the program, is spelt like this global or built-in one. */
bool is_hidden_somewhere(const Program *program, const char *name);
/* These add a qualified spelling, as an expression reads it. */
void format_qualified_symbol(Text *out, const Program *program, const Symbol *symbol);
void format_qualified_operand(Text *out, const Program *program, Operand operand);
