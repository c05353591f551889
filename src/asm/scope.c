#include "asm/scope.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "asm/source_map.h"
#include "asm/vocabulary.h"

const char *bare_name(const char *spelling) {
    return spelling + is_sigil(*spelling);
}

const char *unprefixed_name(const char *name) {
    const size_t length = strlen(GLOBAL_PREFIX);
    return strncmp(name, GLOBAL_PREFIX, length) == 0 ? name + length : name;
}

bool prefers_definition(const char *name) {
    return *name == '%' || *name == '$';
}

bool is_ambiguous(Token name, Token label, Token definition) {
    const Token passed_over = prefers_definition(name.start) ? label : definition;
    return !prefers_definition(definition.start) && passed_over.length == name.length &&
           strncasecmp(passed_over.start, name.start, (size_t)name.length) == 0;
}

static bool is_named(const char *spelling, const char *name) {
    return strcasecmp(bare_name(spelling), bare_name(name)) == 0;
}

bool symbol_is_local(const Symbol *symbol) {
    return symbol->proc != NO_SYMBOL || symbol->site != NO_SITE;
}

static int proc_index(Scope scope) {
    return scope.address == NO_ADDRESS ? NO_SYMBOL : program_position(scope.program, scope.address)->proc;
}

const Symbol *scope_proc(Scope scope) {
    return proc_index(scope) == NO_SYMBOL ? NULL : &scope.program->symbols.items[proc_index(scope)];
}

bool scope_sees(Scope scope, const Symbol *symbol) {
    if (symbol->site != NO_SITE)
        return site_is_within(scope.program, scope.site, symbol->site);
    return symbol->proc == NO_SYMBOL || symbol->proc == proc_index(scope);
}

/* Sites are numbered as they are entered, so a higher one is further in. */
static bool is_further_in(const Symbol *symbol, const Symbol *other) {
    return symbol->site != other->site ? symbol->site > other->site : symbol->proc > other->proc;
}

/* The innermost symbol of that name that the scope sees, or the local whose qualified spelling it is. */
static const Symbol *find_seen(Scope scope, const char *name, bool is_label) {
    const Symbol *found = NULL;
    for (size_t i = 0; i < scope.program->symbols.count; i++) {
        const Symbol *const symbol = &scope.program->symbols.items[i];
        if (symbol->is_label != is_label)
            continue;
        if (symbol_is_local(symbol) && is_named(symbol->spelling, name))
            return symbol;
        if (is_named(symbol->local, name) && scope_sees(scope, symbol) &&
            (!found || is_further_in(symbol, found)))
            found = symbol;
    }
    return found;
}

/* Where to look for a name that the scope does not see. */
typedef enum {
    UNSEEN_EXPORTED, /* what a macro defines, which the source may use outside it too */
    UNSEEN_DEFINITIONS,
    UNSEEN_LABELS,
} Unseen;

static bool is_among(Scope scope, const Symbol *symbol, Unseen group) {
    if (group == UNSEEN_EXPORTED)
        return !symbol->is_label && symbol->site != NO_SITE &&
               (symbol->proc == NO_SYMBOL || symbol->proc == proc_index(scope));
    return symbol->is_label == (group == UNSEEN_LABELS);
}

/* Whether either symbol will do. The copies of a label in several uses of a macro count as one, but
 * definitions must have the same value. */
static bool is_alike(const Symbol *symbol, const Symbol *other) {
    return symbol->is_label ? same_line(symbol->span, other->span)
                            : same_operand(symbol->value, other->value);
}

/* The first symbol of that name in the group. Null if there is none, or if several differ. */
static const Symbol *find_unseen(Scope scope, const char *name, Unseen group) {
    const Symbol *found = NULL;
    for (size_t i = 0; i < scope.program->symbols.count; i++) {
        const Symbol *const symbol = &scope.program->symbols.items[i];
        if (!is_among(scope, symbol, group) || !is_named(symbol->local, name))
            continue;
        if (found && !is_alike(found, symbol))
            return NULL;
        if (!found)
            found = symbol;
    }
    return found;
}

const Symbol *scope_label(Scope scope, const char *name) {
    if (unprefixed_name(name) != name)
        return find_seen(global_scope(scope.program), unprefixed_name(name), true);
    const Symbol *const seen = find_seen(scope, name, true);
    return seen ? seen : find_unseen(scope, name, UNSEEN_LABELS);
}

const Symbol *program_label(const Program *program, const char *name) {
    return scope_label(global_scope(program), name);
}

/* The assembler puts an argument in only where the word is the parameter's own, sigil and all. */
static bool is_parameter(const Argument *argument, const char *name) {
    if (*name == '\\')
        return strcasecmp(argument->name, name + 1) == 0;
    return !argument->needs_backslash && strcasecmp(argument->name, name) == 0;
}

static bool is_like_parameter(const Argument *argument, const char *name) {
    return is_named(argument->name, name + (*name == '\\'));
}

static const Argument *argument_of_site(const Program *program, int site, const char *name,
                                        bool (*matches)(const Argument *, const char *)) {
    const Site *const use = &program->sites.items[site];
    for (int i = use->first_argument; i < use->first_argument + use->argument_count; i++)
        if (matches(&program->arguments.items[i], name))
            return &program->arguments.items[i];
    return NULL;
}

/* A macro's body sees its own parameters and those around its definition, but not its caller's. */
static const Argument *find_argument(Scope scope, const char *name) {
    const Argument *found = NULL;
    for (int site = scope.site; site != NO_SITE && !found; site = scope.program->sites.items[site].written_in)
        found = argument_of_site(scope.program, site, name, is_parameter);
    return found;
}

/* The scope of the instruction's own line, inside every macro that leads to it. */
static Scope innermost(Scope scope) {
    if (scope.address != NO_ADDRESS)
        scope.site = program_span(scope.program, scope.address).site;
    return scope;
}

/* A parameter of any use that leads to the scope's address, whether or not its line can see it. */
static const Argument *find_nearby_argument(Scope scope, const char *name) {
    const Argument *found = NULL;
    for (int site = innermost(scope).site; site != NO_SITE && !found;
         site = scope.program->sites.items[site].span.site)
        found = argument_of_site(scope.program, site, name, is_like_parameter);
    return found;
}

static Resolution as_symbol(const Symbol *symbol) {
    return (Resolution){.kind = symbol ? RESOLVED_SYMBOL : RESOLVED_NOTHING, .symbol = symbol};
}

static Resolution as_argument(const Program *program, const Argument *argument) {
    if (argument->symbol == NO_SYMBOL)
        return (Resolution){.kind = RESOLVED_ARGUMENT, .argument = argument};
    return (Resolution){
        .kind = RESOLVED_SYMBOL, .symbol = &program->symbols.items[argument->symbol], .argument = argument};
}

/* Decides between a label and a definition, either of which may be null, as choose() in names.c does. */
static Resolution choose(const char *name, const Symbol *label, const Symbol *definition) {
    if (!label || !definition)
        return as_symbol(label ? label : definition);
    const Symbol *const inner = is_further_in(label, definition) ? label : definition;
    const bool are_level = label->proc == definition->proc && label->site == definition->site;
    if (!are_level && strcasecmp(inner->local, name) == 0)
        return as_symbol(inner);
    if (is_ambiguous(token_of(name), token_of(label->local), token_of(definition->local)))
        return (Resolution){.kind = RESOLVED_AMBIGUOUS};
    return as_symbol(prefers_definition(name) ? definition : label);
}

static Resolution resolve_as_source(Scope scope, const char *name, bool is_quoted) {
    const Argument *const argument = find_argument(scope, name);
    Operand literal;
    if (argument)
        return as_argument(scope.program, argument);
    if (!is_quoted && token_literal(token_of(name), &literal))
        return (Resolution){.kind = RESOLVED_BUILTIN, .builtin = literal};
    Resolution found = choose(name, find_seen(scope, name, true), find_seen(scope, name, false));
    if (found.kind == RESOLVED_NOTHING)
        found = as_symbol(find_unseen(scope, name, UNSEEN_EXPORTED));
    const int constant = builtin_constant(token_of(name));
    if (found.kind == RESOLVED_NOTHING && constant >= 0)
        return (Resolution){.kind = RESOLVED_BUILTIN, .builtin = {OPERAND_CONSTANT, (uint8_t)constant}};
    return found;
}

static bool has_local(const Program *program, const char *name) {
    for (size_t i = 0; i < program->symbols.count; i++)
        if (symbol_is_local(&program->symbols.items[i]) && is_named(program->symbols.items[i].local, name))
            return true;
    return false;
}

static Resolution resolve(Scope scope, const char *name, bool is_quoted) {
    if (unprefixed_name(name) != name)
        return resolve_as_source(global_scope(scope.program), unprefixed_name(name), is_quoted);
    const Resolution found = resolve_as_source(scope, name, is_quoted);
    if (found.kind != RESOLVED_NOTHING)
        return found;
    const Argument *const nearby = find_nearby_argument(scope, name);
    if (nearby)
        return has_local(scope.program, name) ? found : as_argument(scope.program, nearby);
    const Resolution inner =
        choose(name, find_seen(innermost(scope), name, true), find_seen(innermost(scope), name, false));
    if (inner.kind != RESOLVED_NOTHING)
        return inner;
    return choose(name, find_unseen(scope, name, UNSEEN_LABELS),
                  find_unseen(scope, name, UNSEEN_DEFINITIONS));
}

Resolution scope_resolve(Scope scope, const char *name) {
    return resolve(scope, name, false);
}

Resolution scope_resolve_quoted(Scope scope, const char *name) {
    return resolve(scope, name, true);
}

const Symbol *scope_symbol(Scope scope, const char *name) {
    return scope_resolve(scope, name).symbol;
}

bool is_hidden_somewhere(const Program *program, const char *name) {
    for (size_t i = 0; i < program->arguments.count; i++)
        if (is_parameter(&program->arguments.items[i], name))
            return true;
    return !token_literal(token_of(name), &(Operand){0}) && has_local(program, name);
}

static bool needs_quotes(const char *name) {
    return strpbrk(name, "-<>!$") || isdigit((unsigned char)*name) ||
           token_literal(token_of(name), &(Operand){0});
}

/* Where a label and a definition share a name, a sigil tells which is meant. */
void format_qualified_symbol(Text *out, const Program *program, const Symbol *symbol) {
    char *name = xstrdup(symbol->spelling);
    if (scope_resolve_quoted(global_scope(program), name).symbol != symbol) {
        free(name);
        name = xformat("%c%s", symbol->is_label ? '@' : '%', bare_name(symbol->spelling));
    }
    const char *const quote = needs_quotes(name) ? "'" : "";
    const bool is_hidden = !symbol_is_local(symbol) && is_hidden_somewhere(program, name);
    text_printf(out, "%s%s%s%s", quote, is_hidden ? GLOBAL_PREFIX : "", name, quote);
    free(name);
}

/* A variable goes by its name, because an edit may move it. */
void format_qualified_operand(Text *out, const Program *program, Operand operand) {
    const int owner =
        operand.kind == OPERAND_MEMORY ? program->cell_symbols[CELL_MEMORY + operand.value] : NO_SYMBOL;
    const Symbol *const variable = owner == NO_SYMBOL ? NULL : &program->symbols.items[owner];
    if (owner != NO_SYMBOL && (variable->kind == SYMBOL_VARIABLE || variable->kind == SYMBOL_TABLE)) {
        format_qualified_symbol(out, program, variable);
        if (variable->length)
            text_printf(out, "[%d]", operand.value - variable->value.value);
        return;
    }
    const bool is_indirect = operand.kind == OPERAND_INDIRECT;
    Text plain = {0};
    format_operand(&plain, is_indirect ? (Operand){OPERAND_REGISTER, operand.value} : operand);
    text_printf(out, is_indirect ? "[%s%s]" : "%s%s",
                is_hidden_somewhere(program, plain.bytes) ? GLOBAL_PREFIX : "", plain.bytes);
    text_free(&plain);
}
