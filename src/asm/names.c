/* The assembler's hash table of names. An entry is found by its spelling, ignoring case and sigil, by its
 * scope, and by whether it is a label: a label and a definition may share a name.
 *
 * Entries outlast their pass, which is how a name can be used above its definition. A name is alive if this
 * pass or the previous one declared it. Any difference from the previous pass calls name_note_change(), which
 * asks for another.
 *
 * A word is looked up from the inside out: in the macro uses and repts around the place where it was written,
 * then in the present proc, then globally, and last among the definitions inside any macro. scope.c gives the
 * same answers for an assembled program. */
#include "asm/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "asm/errors.h"
#include "asm/scope.h"
#include "asm/source_map.h"
#include "base/random.h"

static uint64_t hash_name(Token word) {
    uint64_t hash = HASH_START;
    word = without_sigil(word);
    for (int i = 0; i < MIN(word.length, MAX_NAME_LENGTH); i++)
        hash = hash * 31 + (uint64_t)tolower((unsigned char)word.start[i]);
    return hash;
}

static uint64_t scope_of_proc(const Assembly *assembly, int proc) {
    if (proc == NONE)
        return GLOBAL_SCOPE;
    const Name *const name = name_at(assembly, proc);
    return hash_bytes(hash_name(token_of(name->spelling)), &name->scope, sizeof name->scope);
}

/* The innermost site that is a scope. An include is not one. */
static int scope_site(const Assembly *assembly, int site) {
    while (site != NO_SITE && assembly->program->sites.items[site].kind == SITE_INCLUDE)
        site = assembly->program->sites.items[site].span.site;
    return site;
}

static int outer_site(const Assembly *assembly, int site) {
    return scope_site(assembly, assembly->program->sites.items[site].span.site);
}

static bool is_called(const Name *name, const Token *word, bool label) {
    return is_label_kind(name->kind) == label && same_name(token_of(name->spelling), *word);
}

static int first_in_bucket(const Assembly *assembly, const Token *word) {
    return assembly->names.buckets[hash_name(*word) % NAME_BUCKETS];
}

static int next_in_bucket(const Assembly *assembly, int index) {
    ++*assembly->work;
    return name_at(assembly, index)->next;
}

static int entry_in(const Assembly *assembly, int index, const Token *word, bool label, uint64_t scope) {
    while (index != NONE &&
           (name_at(assembly, index)->scope != scope || !is_called(name_at(assembly, index), word, label)))
        index = next_in_bucket(assembly, index);
    return index;
}

bool name_is_alive(const Assembly *assembly, const Name *name) {
    return name->declared >= assembly->pass_number - 1;
}

void name_note_change(Assembly *assembly, int index) {
    assembly->pass.changed = true;
    assembly->changing = index;
}

void complain_of_twice(Assembly *assembly, const Token *word, int first) {
    static const char *const states[] = {[SYMBOL_LABEL] = "a label",
                                         [SYMBOL_PROC] = "a proc",
                                         [SYMBOL_DEFINITION] = "defined with another value",
                                         [SYMBOL_SETTING] = "given by 'set'",
                                         [SYMBOL_VARIABLE] = "a variable",
                                         [SYMBOL_TABLE] = "a table"};
    const Name *const name = name_at(assembly, first);
    complain(assembly, word, "'%.*s' is already %s on line %d%s", SHOWN(*word), states[name->kind],
             name->span.line,
             is_spelt(*word, name->spelling) ? "" : "; case and sigil do not tell names apart");
    add_note(assembly, span_place(assembly->program, name->span),
             same_line(name->span, assembly->pass.span) ? "'%s' was defined by an earlier use of this line"
                                                        : "'%s' is first defined here",
             name->spelling);
}

static int add_entry(Assembly *assembly, const Token *word, uint64_t scope) {
    int *const bucket = &assembly->names.buckets[hash_name(*word) % NAME_BUCKETS];
    PUSH(assembly->names.all, (Name){.scope = scope, .next = *bucket, .declared = NONE});
    *bucket = (int)assembly->names.all.count - 1;
    return *bucket;
}

static bool has_room(Assembly *assembly, const Token *word) {
    if (word->length > MAX_NAME_LENGTH)
        return complain(assembly, word, "a name may have at most %d characters", MAX_NAME_LENGTH);
    if (assembly->names.declared.count < MAX_NAMES)
        return true;
    if (!assembly->pass.truncated)
        complain(assembly, word, "a ghost may have at most %d labels and definitions", MAX_NAMES);
    assembly->pass.truncated = true;
    return false;
}

int name_declare(Assembly *assembly, const Token *word, SymbolKind kind, bool *again) {
    Pass *const pass = &assembly->pass;
    const int site = kind == SYMBOL_SETTING ? NO_SITE : scope_site(assembly, word->site);
    const int proc = kind == SYMBOL_SETTING ? NONE : pass->proc;
    const uint64_t proc_scope = scope_of_proc(assembly, proc);
    const uint64_t scope = site == NO_SITE ? proc_scope : pass->site_keys.items[site];
    int index = entry_in(assembly, first_in_bucket(assembly, word), word, is_label_kind(kind), scope);
    if (index != NONE && name_at(assembly, index)->declared == assembly->pass_number) {
        if (again && name_at(assembly, index)->kind == kind) {
            *again = true;
            return index;
        }
        complain_of_twice(assembly, word, index);
        return NONE;
    }
    if (!has_room(assembly, word))
        return NONE;
    if (index == NONE)
        index = add_entry(assembly, word, scope);
    Name *const name = name_at(assembly, index);
    const bool fresh = !name_is_alive(assembly, name) || name->kind != kind || name->proc_scope != proc_scope;
    if (fresh)
        name_note_change(assembly, index);
    free(name->spelling);
    *name = (Name){.spelling = xstrndup(word->start, (size_t)word->length),
                   .kind = kind,
                   .scope = scope,
                   .proc_scope = proc_scope,
                   .next = name->next,
                   .value = fresh ? UNKNOWN : name->value,
                   .cell = fresh ? NONE : name->cell,
                   .returned = !fresh && name->returned,
                   .declared = assembly->pass_number,
                   .mentioned = name->mentioned,
                   .used = name->used,
                   .used_as_value = name->used_as_value,
                   .span = pass->span,
                   .statement = pass->statement,
                   .proc = proc,
                   .site = site,
                   .defines = name->defines};
    name->span.column = word->column;
    name->span.length = word->length;
    PUSH(assembly->names.declared, index);
    return index;
}

void name_assign(Assembly *assembly, int index, OperandValue value) {
    Name *const name = name_at(assembly, index);
    const OperandValue old = name->value;
    const bool same = old.known == value.known && old.kind == value.kind && old.number == value.number &&
                      old.length == value.length && old.from_chosen_cell == value.from_chosen_cell &&
                      old.from_label == value.from_label && old.from_address_of == value.from_address_of;
    if (!same && name->kind != SYMBOL_SETTING) /* a setting cannot be used above its `set` */
        name_note_change(assembly, index);
    name->value = value;
}

void name_depend(Assembly *assembly, int index, const Set *defines) {
    Name *const name = name_at(assembly, index);
    if (memcmp(&name->defines, defines, sizeof *defines) != 0 && name->kind != SYMBOL_SETTING)
        name_note_change(assembly, index);
    name->defines = *defines;
}

typedef struct {
    int index;
    int distance; /* in scopes, outwards */
} NameMatch;

static int alive_in(const Assembly *assembly, int first, const Token *word, bool label, uint64_t scope) {
    const int index = entry_in(assembly, first, word, label, scope);
    return index != NONE && name_is_alive(assembly, name_at(assembly, index)) ? index : NONE;
}

/* Finds the innermost name. A macro's body also sees the names of the place where it is used. An argument was
 * written at that place, so it does not see the body's names. */
static NameMatch look_outwards(const Assembly *assembly, const Token *word, bool label) {
    const int first = first_in_bucket(assembly, word);
    NameMatch found = {NONE, 0};
    if (first == NONE)
        return found;
    for (int site = scope_site(assembly, word->site); site != NO_SITE; site = outer_site(assembly, site)) {
        found.index = alive_in(assembly, first, word, label, assembly->pass.site_keys.items[site]);
        if (found.index != NONE)
            return found;
        found.distance++;
        ++*assembly->work;
    }
    found.index = alive_in(assembly, first, word, label, scope_of_proc(assembly, assembly->pass.proc));
    if (found.index == NONE)
        found = (NameMatch){alive_in(assembly, first, word, label, GLOBAL_SCOPE), found.distance + 1};
    return found;
}

/* What a macro defines is seen from outside it too, so long as all its uses agree. */
static int look_into_macros(Assembly *assembly, const Token *word) {
    const uint64_t proc_scope = scope_of_proc(assembly, assembly->pass.proc);
    int found = NONE;
    for (int index = first_in_bucket(assembly, word); index != NONE;
         index = next_in_bucket(assembly, index)) {
        const Name *const name = name_at(assembly, index);
        *assembly->work += 4;
        if (!name_is_alive(assembly, name) || !is_called(name, word, false) ||
            (name->proc_scope != proc_scope && name->proc_scope != GLOBAL_SCOPE))
            continue;
        if (found != NONE &&
            !same_operand(operand_of(name->value), operand_of(name_at(assembly, found)->value))) {
            complain(assembly, word, "'%.*s' is local to each use of its macro or rept, and they differ",
                     SHOWN(*word));
            add_note(assembly, span_place(assembly->program, name->span), "it is defined here");
            break;
        }
        found = index;
    }
    return found;
}

static void complain_of_ambiguity(Assembly *assembly, const Token *word, const Name *label,
                                  const Name *definition) {
    complain(
        assembly, word,
        "'%.*s' could be the definition '%s' on line %d or the label '%s' on line %d; rename one of them",
        SHOWN(*word), definition->spelling, definition->span.line, label->spelling, label->span.line);
    if (!assembly->pass.last_error_shown)
        return;
    add_note(assembly, span_place(assembly->program, definition->span), "the definition is here");
    add_note(assembly, span_place(assembly->program, label->span), "the label is here");
}

/* Decides between a label and a definition of the same name, either of which may be missing. */
static int choose(Assembly *assembly, const Token *word, Usage usage, NameMatch label, NameMatch definition) {
    if (label.index == NONE || definition.index == NONE)
        return MAX(label.index, definition.index);
    if (usage == USE_TARGET)
        return label.index;
    const int inner = label.distance < definition.distance ? label.index : definition.index;
    if (label.distance != definition.distance && token_is(*word, name_at(assembly, inner)->spelling))
        return inner;
    const Name *const as_label = name_at(assembly, label.index);
    const Name *const as_definition = name_at(assembly, definition.index);
    const bool to_label = !prefers_definition(word->start);
    /* `mov pc, NAME` is a jump to that label, unless a cell of the same name may hold the address. */
    if (is_ambiguous(*word, token_of(as_label->spelling), token_of(as_definition->spelling)) &&
        !(usage == USE_PC && to_label && is_constant(as_definition->value)))
        complain_of_ambiguity(assembly, word, as_label, as_definition);
    return to_label ? label.index : definition.index;
}

int name_find(Assembly *assembly, const Token *word, Usage usage) {
    const int index = choose(assembly, word, usage, look_outwards(assembly, word, true),
                             look_outwards(assembly, word, false));
    return index == NONE ? look_into_macros(assembly, word) : index;
}

int name_find_local(Assembly *assembly, int proc, const Token *word, Usage usage) {
    const uint64_t scope = scope_of_proc(assembly, proc);
    const int first = first_in_bucket(assembly, word);
    const Token bare = without_sigil(*word);
    return choose(assembly, &bare, usage, (NameMatch){alive_in(assembly, first, word, true, scope)},
                  (NameMatch){alive_in(assembly, first, word, false, scope)});
}

void name_mention(Assembly *assembly, const Token *word) {
    for (int index = first_in_bucket(assembly, word); index != NONE && assembly->peeking_work++ <= MAX_WORK;
         index = name_at(assembly, index)->next)
        if (same_name(token_of(name_at(assembly, index)->spelling), *word))
            name_at(assembly, index)->mentioned = assembly->pass_number;
}

void remark_on_builtin(Assembly *assembly, const Token *word, Token own) {
    for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
        if (is_spelt(*word, constant->name) && !is_spelt(own, constant->name))
            add_remark(assembly, REMARK_HIDDEN_NAME, word,
                       "this is the program's own '%.*s', not the built-in constant; rename it", SHOWN(own));
}

void check_hiding(Assembly *assembly, const Token *word, Token inner, bool is_jumped_to) {
    const bool differs =
        word->length != inner.length || strncmp(word->start, inner.start, (size_t)inner.length) != 0;
    for (int index = first_in_bucket(assembly, word); differs && !is_jumped_to && index != NONE;
         index = next_in_bucket(assembly, index)) {
        const Name *const outer = name_at(assembly, index);
        const bool is_outside =
            outer->scope == GLOBAL_SCOPE || outer->scope == scope_of_proc(assembly, assembly->pass.proc);
        if (is_outside && outer->spelling != inner.start && name_is_alive(assembly, outer) &&
            !is_label_kind(outer->kind) && is_spelt(*word, outer->spelling)) {
            complain(assembly, word,
                     "'%.*s' would mean the local '%.*s', because case does not tell names apart; rename one "
                     "of them",
                     SHOWN(*word), SHOWN(inner));
            add_note(assembly, span_place(assembly->program, outer->span), "the outer '%s' is here",
                     outer->spelling);
            return;
        }
    }
}

/* The program's name hides a built-in one. That is seldom meant, unless it has the same value. */
static void check_builtin(Assembly *assembly, const Name *name, const Token *word, Usage usage) {
    const int builtin = usage == USE_INTERRUPT ? interrupt_of(*word) : builtin_constant(*word);
    if (builtin < 0 ||
        (!is_label_kind(name->kind) && is_constant(name->value) && name->value.number == builtin))
        return;
    if (usage == USE_VALUE)
        remark_on_builtin(assembly, word, token_of(name->spelling));
    else if (usage == USE_INTERRUPT && is_label_kind(name->kind))
        add_remark(assembly, REMARK_HIDDEN_NAME, word,
                   "this is the address of the label '%s', not the interrupt; rename it, or write 'int %d'",
                   name->spelling, builtin);
    else if (usage == USE_INTERRUPT)
        add_remark(assembly, REMARK_HIDDEN_NAME, word,
                   "this is the program's own '%s', not the interrupt; rename it, or write 'int %d'",
                   name->spelling, builtin);
}

OperandValue name_use(Assembly *assembly, int index, const Token *word, Usage usage) {
    Name *const name = name_at(assembly, index);
    const bool unset = name->kind == SYMBOL_SETTING && name->declared != assembly->pass_number;
    const Defines *const defines = &assembly->program->defines;
    const Define *const define = unset ? defines_find(defines, *word) : NULL;
    if (name->scope != GLOBAL_SCOPE && *word->start != '.')
        check_hiding(assembly, word, token_of(name->spelling), usage == USE_TARGET || usage == USE_PC);
    check_builtin(assembly, name, word, usage);
    if (!assembly->pass.is_peeking) {
        name->used = assembly->pass_number;
        if (usage != USE_TARGET && usage != USE_PC)
            name->used_as_value = assembly->pass_number;
        const Set used = define ? set_of((int)(define - defines->items)) : name->defines;
        set_join(&assembly->pass.defines_used, &used);
    }
    if (unset && !define)
        complain(assembly, word, "'%.*s' is not set above this line", SHOWN(*word));
    if (unset)
        return define ? constant_value(define->value) : UNKNOWN;
    OperandValue value = name->value;
    value.from_label |= is_label_kind(name->kind);
    if (name->kind != SYMBOL_SETTING)
        value.name = value.waits_for = index;
    return value;
}

void names_end_pass(Assembly *assembly) {
    for (size_t index = 0; index < assembly->names.all.count; index++)
        if (name_at(assembly, (int)index)->declared == assembly->pass_number - 1)
            name_note_change(assembly, (int)index);
}

static bool proc_has_local(const Assembly *assembly, const char *proc, const Symbol *symbol) {
    const Token proc_word = token_of(proc);
    const Token word = token_of(symbol->local);
    const int index =
        alive_in(assembly, first_in_bucket(assembly, &proc_word), &proc_word, true, GLOBAL_SCOPE);
    return index != NONE && alive_in(assembly, first_in_bucket(assembly, &word), &word, symbol->is_label,
                                     scope_of_proc(assembly, index)) != NONE;
}

/* `look.x` in a proc. In a macro it is `advance.x` for the first use, and `advance.x.2` for the second. A
 * proc that has the macro's name counts as its first use. */
static char *qualified_spelling(const Assembly *assembly, const Symbol *symbol) {
    const Program *const program = assembly->program;
    if (symbol->site == NO_SITE)
        return xformat("%s.%s", program->symbols.items[symbol->proc].spelling, bare_name(symbol->local));
    const char *const prefix = program->sites.items[symbol->site].name;
    int use = 1 + proc_has_local(assembly, prefix, symbol);
    for (const Symbol *other = program->symbols.items; other < symbol; other++)
        use += other->site != NO_SITE && other->is_label == symbol->is_label &&
               same_name(token_of(other->local), token_of(symbol->local)) &&
               strcasecmp(program->sites.items[other->site].name, prefix) == 0;
    return xformat(use > 1 ? "%s.%s.%d" : "%s.%s", prefix, bare_name(symbol->local), use);
}

/* Makes the symbol for a name, and one for its return cell if it is a proc. `symbols` maps names to
 * symbols. */
static void add_symbol(Assembly *assembly, int index, int *symbols) {
    Program *const program = assembly->program;
    const Name *const name = name_at(assembly, index);
    const char *const local = program_keep(program, xstrdup(name->spelling));
    const int own = (int)program->symbols.count;
    symbols[index] = own;
    PUSH(program->symbols,
         (Symbol){.spelling = local,
                  .local = local,
                  .kind = name->kind,
                  .is_label = is_label_kind(name->kind),
                  .used = name->used == assembly->pass_number || name->mentioned == assembly->pass_number,
                  .author = BY_SOURCE,
                  .span = name->span,
                  .value = operand_of(name->value),
                  .length = name->indexed ? name->length : 0,
                  .address = (int)name->value.number,
                  .is_negative = name->value.number < 0,
                  .alias = name->value.name,
                  .proc = symbols[name->proc],
                  .site = name->site});
    Symbol *const symbol = &program->symbols.items[own];
    if (symbol_is_local(symbol))
        symbol->spelling = program_keep(program, qualified_spelling(assembly, symbol));
    if (name->cell == NONE)
        return;
    const char *const spelling = program_keep(program, xformat("%s.return", symbol->spelling));
    PUSH(program->symbols, (Symbol){.spelling = spelling,
                                    .local = "return",
                                    .kind = SYMBOL_RETURN_CELL,
                                    .used = true,
                                    .author = BY_SOURCE,
                                    .span = name->span,
                                    .value = {OPERAND_MEMORY, (uint8_t)name->cell},
                                    .alias = NONE,
                                    .proc = own,
                                    .site = NO_SITE});
}

/* A setting that changes has no single value, and an unused -D (line 0) is no part of this program. */
static bool is_published(const Assembly *assembly, const Name *name) {
    return name->sets <= 1 && (name->span.line || name->used == assembly->pass_number);
}

void names_publish(Assembly *assembly, Position *positions, int count) {
    Program *const program = assembly->program;
    int *const table = xcalloc(assembly->names.all.count + 1, sizeof(int));
    int *const symbols = table + 1; /* so that symbols[NONE] is NO_SYMBOL */
    memset(table, NO_SYMBOL, (assembly->names.all.count + 1) * sizeof(int));
    for (size_t i = 0; i < assembly->names.declared.count; i++)
        if (is_published(assembly, name_at(assembly, assembly->names.declared.items[i])))
            add_symbol(assembly, assembly->names.declared.items[i], symbols);
    for (size_t i = 0; i < program->symbols.count; i++)
        program->symbols.items[i].alias = symbols[program->symbols.items[i].alias];
    for (Position *position = positions; position < positions + count; position++) {
        position->proc = symbols[position->proc];
        for (int i = 0; i < MAX_OPERANDS; i++)
            position->symbols[i] = symbols[position->symbols[i]];
    }
    for (size_t i = 0; i < program->arguments.count; i++)
        program->arguments.items[i].symbol = symbols[program->arguments.items[i].symbol];
    free(table);
}

void names_free(NameTable *names) {
    for (size_t i = 0; i < names->all.count; i++)
        free(names->all.items[i].spelling);
    free(names->all.items);
    free(names->declared.items);
}
