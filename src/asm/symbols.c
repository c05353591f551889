#include "asm/symbols.h"

#include <string.h>
#include <strings.h>

#include "asm/source_map.h"

const char *bare_name(const char *spelling) {
    return spelling + is_sigil(*spelling);
}

bool prefers_definition(const char *name) {
    return *name == '%' || *name == '$';
}

bool is_in_doubt(Token name, Token label, Token definition) {
    const Token passed_over = prefers_definition(name.start) ? label : definition;
    return !prefers_definition(definition.start) && passed_over.length == name.length &&
           strncasecmp(passed_over.start, name.start, (size_t)name.length) == 0;
}

bool symbol_is_local(const Symbol *symbol) {
    return symbol->proc != NO_SYMBOL || symbol->site != NO_SITE;
}

bool symbol_is_seen(const Program *program, const Symbol *symbol, int address) {
    if (address == NO_ADDRESS || !symbol_is_local(symbol))
        return !symbol_is_local(symbol);
    if (symbol->site != NO_SITE)
        return program_is_in_site(program, address, symbol->site);
    return program_position(program, address)->proc == symbol->proc;
}

static bool is_named(const char *spelling, const char *name) {
    return strcasecmp(bare_name(spelling), bare_name(name)) == 0;
}

/* Sites are numbered as they are entered, so a higher one is further in. */
static bool is_further_in(const Symbol *symbol, const Symbol *other) {
    return symbol->site != other->site ? symbol->site > other->site : symbol->proc > other->proc;
}

/* The uses of a macro each have their own labels, which stand for one another. Their cells do not. */
static bool is_alike(const Symbol *symbol, const Symbol *other) {
    return symbol->is_label ? same_line(symbol->span, other->span)
                            : same_operand(symbol->value, other->value);
}

const Symbol *program_symbol_at(const Program *program, const char *name, bool label, int address) {
    const Symbol *seen = NULL;
    const Symbol *unseen = NULL;
    bool ambiguous = false;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label != label)
            continue;
        if (symbol_is_local(symbol) && is_named(symbol->spelling, name))
            return symbol;
        if (!is_named(symbol->local, name))
            continue;
        if (!symbol_is_seen(program, symbol, address)) {
            ambiguous |= unseen && !is_alike(unseen, symbol);
            unseen = unseen ? unseen : symbol;
        } else if (!seen || is_further_in(symbol, seen)) {
            seen = symbol;
        }
    }
    return seen || ambiguous ? seen : unseen;
}

const Symbol *program_symbol(const Program *program, const char *name, bool label) {
    return program_symbol_at(program, name, label, NO_ADDRESS);
}

const Symbol *program_lookup(const Program *program, const char *name, int address) {
    const bool label_first = !prefers_definition(name);
    const Symbol *const first = program_symbol_at(program, name, label_first, address);
    const Symbol *const second = program_symbol_at(program, name, !label_first, address);
    if (!first || !second)
        return first ? first : second;
    const bool seen = symbol_is_seen(program, first, address);
    if (seen != symbol_is_seen(program, second, address))
        return seen ? first : second;
    return is_further_in(second, first) && strcasecmp(second->local, name) == 0 ? second : first;
}

const Argument *program_argument(const Program *program, const char *name, int address) {
    for (size_t i = address == NO_ADDRESS ? 0 : program->arguments.count; i-- > 0;) {
        const Argument *const argument = &program->arguments.items[i];
        if (is_named(argument->name, name) && program_is_in_site(program, address, argument->site))
            return argument;
    }
    return NULL;
}

bool program_doubts(const Program *program, const char *name, int address) {
    const Symbol *const label = program_symbol_at(program, name, true, address);
    const Symbol *const definition = program_symbol_at(program, name, false, address);
    return label && definition && label->proc == definition->proc && label->site == definition->site &&
           is_in_doubt(token_of(name), token_of(label->local), token_of(definition->local));
}

void program_suggest(Text *out, const Program *program, const char *name, bool only_labels) {
    enum { MOST_LISTED = 6 };
    Nearest nearest = {.wanted = bare_name(name)};
    const Symbol *best = NULL;
    int locals = 0;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (is_named(symbol->local, name) && (symbol->is_label || !only_labels) && locals++ < MOST_LISTED)
            text_printf(out, "%s'%s'", locals > 1 ? " or " : " Did you mean ", symbol->spelling);
        nearest_offer(&nearest, bare_name(symbol->spelling));
        best = nearest.best == bare_name(symbol->spelling) ? symbol : best;
    }
    if (locals)
        text_add(out, "?");
    else if (best && (best->is_label || !only_labels))
        text_printf(out, " Did you mean '%s'?", best->spelling);
}

static bool names_address(const Program *program, const Symbol *label, int address) {
    if (label->kind == SYMBOL_PROC)
        return program_position(program, address)->proc == label - program->symbols.items;
    return label->address == address || (label->address < address && symbol_is_seen(program, label, address));
}

/* Of several at one address, the user's says the most, then a proc, and a name that is local to a macro the
 * least. */
static int label_rank(const Symbol *label) {
    return 5 * label->address +
           (label->author == BY_USER ? 3 : (label->kind == SYMBOL_PROC) + (label->site == NO_SITE));
}

const Symbol *program_label_before(const Program *program, int address) {
    const Symbol *best = NULL;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label &&
            (!best || label_rank(symbol) + (symbol->author == BY_USER) > label_rank(best)) &&
            names_address(program, symbol, address))
            best = symbol;
    }
    return best;
}

const Symbol *program_label_at(const Program *program, int address) {
    const Symbol *const label = program_label_before(program, address);
    return label && label->address == address ? label : NULL;
}

void format_cell(Text *out, const Program *program, int cell) {
    if (cell < CELL_MEMORY || program->cell_symbols[cell] == NO_SYMBOL) {
        format_operand(out, cell_operand(cell));
        return;
    }
    const Symbol *const symbol = &program->symbols.items[program->cell_symbols[cell]];
    text_printf(out, symbol->value.kind == OPERAND_CONSTANT ? "[%s]" : "%s", symbol->spelling);
    if (symbol->length)
        text_printf(out, "[%d]", cell - operand_cell(symbol->value, NULL));
}

void format_address(Text *out, const Program *program, int address) {
    const Symbol *const label = program_label_before(program, address);
    if (!label)
        text_printf(out, "*%d", address);
    else if (label->address == address)
        text_add(out, label->spelling);
    else
        text_printf(out, "%s+%d", label->spelling, address - label->address);
}

bool symbol_is_listed_label(const Program *program, const Symbol *symbol) {
    return symbol->is_label &&
           (symbol->author == BY_SOURCE || symbol == program_label_at(program, symbol->address));
}
