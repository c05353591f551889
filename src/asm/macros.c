/* A macro's body is not stored: each use reads its lines again from the file, and reader.c replaces each
 * parameter by the tokens of its argument. A token remembers the site in which it was written, so an argument
 * is never captured by a label of the body. */
#include "asm/macros.h"

#include "asm/errors.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/reader.h"
#include "asm/source_map.h"

enum { MAX_MACROS = 1024, MAX_PARAMETERS = 32, MAX_TURNS = 65536 };

int builtin_number(Token word) {
    return keyword_of(word) != NO_KEYWORD ? OPCODE_COUNT + (int)keyword_of(word) : opcode_of(word);
}

/* Passes over a body. Returns its last line or, if it has none, 0. */
static int skip_body(Assembly *assembly, const Token *head, Keyword opener, Keyword closer) {
    const int last_line = reader_find(assembly, opener, closer, closer, false);
    SourceInput *const input = reader_input(assembly);
    input->line = last_line ? last_line : input->last_line;
    if (!last_line) {
        complain(assembly, head, "this '%s' has no '%s'", keywords[opener].name, keywords[closer].name);
        assembly->pass.truncated = true;
    }
    return last_line;
}

/* A parameter may be called `a`. If the body ever writes `\a`, then a bare `a` is still the register. */
static bool is_escaped_in(const Assembly *assembly, const Macro *macro, Token name) {
    const Source *const source = program_file(assembly->program, macro->span.file);
    for (int line = macro->span.line + 1; line <= macro->last_line; line++)
        for (Token token = lex(source_line(source, line)); token.kind != TOKEN_END; token = lex_after(token))
            if (token.kind == TOKEN_PARAMETER &&
                same_name((Token){.kind = TOKEN_WORD, .start = token.start + 1, .length = token.length - 1},
                          name))
                return true;
    return false;
}

static int parameter_named(const Macro *macro, Token name) {
    for (int i = 0; i < macro->parameter_count; i++)
        if (same_name(macro->parameters[i].name, name))
            return i;
    return NONE;
}

static bool take_parameter(Assembly *assembly, Macro *macro, const Token **cursor) {
    const Token *const name = (*cursor)++;
    Operand literal;
    int64_t number = 0;
    if (name->kind != TOKEN_WORD || token_number(*name, &number))
        return complain_expected(assembly, name, "a parameter's name");
    if (parameter_named(macro, *name) != NONE)
        return complain(assembly, name, "'%.*s' is already a parameter", SHOWN(*name));
    if (macro->parameter_count == MAX_PARAMETERS)
        return complain(assembly, name, "a macro may have at most %d parameters", MAX_PARAMETERS);
    Binding *const parameter = &macro->parameters[macro->parameter_count++];
    *parameter =
        (Binding){.name = *name,
                  .needs_backslash = token_literal(*name, &literal) && is_escaped_in(assembly, macro, *name),
                  .file = macro->span.file};
    if ((*cursor)->kind != TOKEN_DEFINE) {
        *cursor += (*cursor)->kind == TOKEN_COMMA;
        return true;
    }
    ++*cursor;
    parameter->value = pass_keep(assembly, take_phrase(cursor, SPLIT_AT_SPACES));
    return true;
}

static void add_macro(Assembly *assembly, const Token *name, Macro macro) {
    Pass *const pass = &assembly->pass;
    const int builtin = builtin_number(*name);
    for (size_t i = 0; i < pass->macros.count; i++) {
        Macro *const old = &pass->macros.items[i];
        if (!same_name(old->name, *name))
            continue;
        if (same_line(old->span, macro.span)) { /* its file was included again */
            *old = macro;
        } else {
            complain(assembly, name, "'%.*s' is already a macro", SHOWN(*name));
            add_note(assembly, span_place(assembly->program, old->span), "it is first defined here");
        }
        return;
    }
    if (builtin != NONE && set_has(&pass->builtins_used, builtin))
        complain(assembly, name, "the built-in '%.*s' is used above; define a macro above its first use",
                 SHOWN(*name));
    if (pass->macros.count == MAX_MACROS)
        complain(assembly, name, "a ghost may have at most %d macros", MAX_MACROS);
    else
        PUSH(pass->macros, macro);
}

void define_macro(Assembly *assembly, const Token *head) {
    const Token *const name = head + 1;
    const size_t most_parameters = (size_t)MIN(rest_of_line(name).count + 1, MAX_PARAMETERS);
    Macro macro = {.name = *name, .span = assembly->pass.span, .outer = reader_input(assembly)->bindings};
    macro.last_line = skip_body(assembly, head, KEY_MACRO, KEY_ENDM);
    macro.parameters = pass_allocate(assembly, most_parameters, sizeof(Binding));
    const Keyword taken = keyword_of(without_sigil(*name));
    if (name->kind != TOKEN_WORD || taken == KEY_MACRO || taken == KEY_ENDM) {
        complain_expected(assembly, name, "the macro's name");
        return;
    }
    const Token *cursor = name + 1 + (name[1].kind == TOKEN_COMMA);
    while (cursor->kind != TOKEN_END && take_parameter(assembly, &macro, &cursor))
        continue;
    if (macro.last_line)
        add_macro(assembly, name, macro);
}

static void note_parameters(Assembly *assembly, const Macro *macro) {
    add_note(assembly, span_place(assembly->program, macro->span), "the macro is defined here");
}

/* An empty argument leaves the default, and `q=3` names its parameter. */
static bool take_arguments(Assembly *assembly, const Token *cursor, const Macro *macro, Binding *bindings) {
    Set given = {{0}};
    for (int place = 0; cursor->kind != TOKEN_END; place++) {
        const bool named = cursor->kind == TOKEN_WORD && cursor[1].kind == TOKEN_DEFINE;
        const int index = named ? parameter_named(macro, *cursor) : place;
        if (index == NONE)
            return complain(assembly, cursor, "'%.*s' has no parameter '%.*s'", SHOWN(macro->name),
                            SHOWN(*cursor));
        if (index >= macro->parameter_count)
            return complain(assembly, cursor, "'%.*s' takes %d argument%s", SHOWN(macro->name),
                            macro->parameter_count, plural((uint64_t)macro->parameter_count));
        if (set_has(&given, index))
            return complain(assembly, cursor, "'%.*s' already has an argument", SHOWN(bindings[index].name));
        cursor += named ? 2 : 0;
        const Phrase argument = take_list_item(assembly, &cursor);
        if (!argument.count)
            continue;
        bindings[index].value = pass_keep(assembly, argument);
        set_add(&given, index);
    }
    return true;
}

void use_macro(Assembly *assembly, const Token *head, int index) {
    const Macro *const macro = &assembly->pass.macros.items[index];
    Binding *const bindings = pass_allocate(assembly, (size_t)macro->parameter_count + 1, sizeof(Binding));
    const Binding *first = macro->outer;
    for (int i = 0; i < macro->parameter_count; i++) {
        bindings[i] = macro->parameters[i];
        bindings[i].next = first;
        first = &bindings[i];
    }
    assembly->pass.expanded += (size_t)macro->parameter_count;
    bool complete = take_arguments(assembly, head + 1, macro, bindings);
    for (int i = 0; complete && i < macro->parameter_count; i++)
        if (!bindings[i].value.first)
            complete = complain(assembly, head, "'%.*s' needs an argument for '%.*s'", SHOWN(*head),
                                SHOWN(bindings[i].name));
    if (!complete) {
        note_parameters(assembly, macro);
        return;
    }
    reader_enter(assembly,
                 (SourceInput){.file = macro->span.file,
                               .line = macro->span.line,
                               .last_line = macro->last_line,
                               .site = NO_SITE,
                               .bindings = first,
                               .macro = index},
                 SITE_MACRO,
                 program_keep(assembly->program,
                              xstrndup(macro->name.start, (size_t)MIN(macro->name.length, MAX_NAME_LENGTH))));
}

void begin_rept(Assembly *assembly, const Token *head) {
    const Token *cursor = head + 1;
    SourceInput input = *reader_input(assembly);
    input.macro = NONE;
    input.turns = 0;
    input.counter = (Token){0};
    const bool counted = evaluate_number(assembly, take_phrase(&cursor, SPLIT_AT_SPACES), "the count", 0,
                                         MAX_TURNS, &input.turns);
    int64_t number = 0;
    if (cursor->kind == TOKEN_WORD && !token_number(*cursor, &number))
        input.counter = *cursor++;
    expect_end(assembly, cursor);
    input.turns += !counted; /* so that the errors in its body are found too */
    input.last_line = skip_body(assembly, head, KEY_REPT, KEY_ENDR);
    if (input.turns && input.last_line)
        reader_enter(assembly, input, SITE_REPT, keywords[KEY_REPT].name);
}

/* `endm` and `endr` are read as the last line of the body, because they may have a label. */
void end_body(Assembly *assembly, const Token *head) {
    const SourceInput *const input = reader_input(assembly);
    const bool of_macro = keyword_of(*head) == KEY_ENDM;
    if (input->line != input->last_line || (of_macro ? input->macro == NONE : !input->turns))
        complain(assembly, head, "'%.*s' has no '%s' above it", SHOWN(*head),
                 keywords[of_macro ? KEY_MACRO : KEY_REPT].name);
    expect_end(assembly, head + 1);
}
