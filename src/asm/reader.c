#include "asm/reader.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "asm/errors.h"
#include "asm/names.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/source_map.h"
#include "base/random.h"

void *pass_allocate(Assembly *assembly, size_t count, size_t size) {
    void *const memory = xcalloc(count, size);
    PUSH(assembly->pass.allocations, memory);
    return memory;
}

Phrase pass_keep(Assembly *assembly, Phrase phrase) {
    Token *const tokens = pass_allocate(assembly, (size_t)phrase.count + 1, sizeof(Token));
    memcpy(tokens, phrase.first, (size_t)phrase.count * sizeof(Token));
    tokens[phrase.count] = (Token){.kind = TOKEN_END, .start = ""}; /* an error may name the token after it */
    return (Phrase){tokens, phrase.count};
}

SourceInput *reader_input(const Assembly *assembly) {
    return &assembly->pass.inputs.items[assembly->pass.inputs.count - 1];
}

const Token *skip_labels(const Token *token) {
    while (token->kind == TOKEN_WORD && token[1].kind == TOKEN_COLON)
        token += 2;
    return token;
}

/* `equ` can also be a label, as in `jeq equ, a, b`. */
bool begins_definition(const Token *head) {
    if (head->kind != TOKEN_WORD || !token_is(head[1], "equ"))
        return head->kind == TOKEN_WORD && head[1].kind == TOKEN_DEFINE;
    return !opcode_branches(opcode_of(*head)) && !token_is(*head, "jmp") && head[2].kind != TOKEN_END &&
           head[2].kind != TOKEN_COMMA;
}

static bool is_expanding(const Assembly *assembly, int macro) {
    for (size_t i = 0; i < assembly->pass.inputs.count; i++)
        if (assembly->pass.inputs.items[i].macro == macro)
            return true;
    return false;
}

int reader_macro(const Assembly *assembly, const Token *head) {
    if (head->kind != TOKEN_WORD)
        return NONE;
    *assembly->work += 2 * assembly->pass.macros.count + assembly->pass.inputs.count;
    for (int i = 0; i < (int)assembly->pass.macros.count; i++)
        if (same_name(assembly->pass.macros.items[i].name, *head)) {
            const bool built_in =
                keyword_of(*head) != NO_KEYWORD || opcode_of(*head) >= 0 || is_definition_keyword(*head);
            return built_in && is_expanding(assembly, i) ? NONE : i;
        }
    return NONE;
}

/* The keyword that a statement begins with; NO_KEYWORD if the word is being defined, or is a macro. */
static Keyword reader_keyword(const Assembly *assembly, const Token *head) {
    const Keyword keyword = head->kind == TOKEN_WORD ? keyword_of(*head) : NO_KEYWORD;
    if (keyword == NO_KEYWORD || begins_definition(head) || reader_macro(assembly, head) != NONE)
        return NO_KEYWORD;
    return keyword;
}

/* Adds the tokens from `cursor` on. Only a line's labels and its head are read with LEX_HEAD. */
static void add_tokens(Assembly *assembly, const char *line, const char *cursor, LexMode mode) {
    Pass *const pass = &assembly->pass;
    Token token;
    bool in_labels = true;
    do {
        token = lex_as(cursor, mode);
        token.column = (int)(token.start - line) + 1;
        token.site = reader_input(assembly)->site;
        PUSH(pass->line, token);
        cursor = token.start + token.length;
        in_labels &= token.kind == (pass->line.count % 2 ? TOKEN_WORD : TOKEN_COLON);
        if (mode != LEX_DEBUGGER)
            mode = in_labels && token.kind == TOKEN_COLON ? LEX_HEAD : LEX_OPERAND;
    } while (token.kind != TOKEN_END);
}

static void split_line(Assembly *assembly, int number) {
    Pass *const pass = &assembly->pass;
    const char *const line =
        source_line(program_file(assembly->program, reader_input(assembly)->file), number);
    pass->line.count = 0;
    add_tokens(assembly, line, line, LEX_HEAD);
    const Token *const head = skip_labels(pass->line.items);
    if (reader_keyword(assembly, head) == KEY_ASSERT) {
        pass->line.count = (size_t)(head - pass->line.items) + 1;
        add_tokens(assembly, line, head->start + head->length, LEX_DEBUGGER);
    }
    *assembly->work += WORK_FOR_A_TOKEN * pass->line.count;
    if (pass->inputs.count > 1)
        pass->expanded += (size_t)pass->line.items[pass->line.count - 1].column;
}

static const Binding *binding_of(const Binding *binding, Token token) {
    const int escaped = token.kind == TOKEN_PARAMETER;
    for (; binding && (escaped || token.kind == TOKEN_WORD); binding = binding->next)
        if (binding->name.length == token.length - escaped && (escaped || !binding->needs_backslash) &&
            strncasecmp(binding->name.start, token.start + escaped, (size_t)binding->name.length) == 0)
            return binding;
    return NULL;
}

/* Puts in an argument, with brackets if it needs them. Its tokens keep the site in which they were
 * written. */
static void add_argument(Pass *pass, Token parameter, Phrase argument) {
    const bool wraps = needs_brackets(argument);
    const size_t first = pass->line.count;
    if (wraps)
        PUSH(pass->line, (Token){.kind = TOKEN_OPEN, .start = "(", .length = 1});
    for (int i = 0; i < argument.count; i++) {
        PUSH(pass->line, argument.first[i]);
        pass->line.items[pass->line.count - 1].spaced &= i > 0;
        pass->expanded += (size_t)argument.first[i].length;
    }
    if (wraps)
        PUSH(pass->line, (Token){.kind = TOKEN_CLOSE, .start = ")", .length = 1});
    for (size_t i = first; i < pass->line.count; i++) {
        pass->line.items[i].column = parameter.column;
        pass->line.items[i].spaced |= i == first && parameter.spaced;
    }
}

/* Whether the token declares an inner rept's counter, which may have the same name as an outer one. */
static bool declares_counter(const Token *line, const Token *token, const Binding *binding) {
    return binding->is_counter && keyword_of(*skip_labels(line)) == KEY_REPT && token > line &&
           token[-1].kind == TOKEN_COMMA && token[1].kind == TOKEN_END;
}

/* The lexer takes `!p`, and the `%p` of `N%p`, for names. If `p` is a parameter, this adds the operator to
 * the line and returns `p`. Otherwise it returns the token. */
static Token take_operator(Pass *pass, const Token *token, const Binding *bindings) {
    const bool follows_value =
        pass->line.count && !token->spaced && (token[-1].kind == TOKEN_WORD || token[-1].kind == TOKEN_CLOSE);
    if (token->kind != TOKEN_WORD || !(*token->start == '!' || (*token->start == '%' && follows_value)))
        return *token;
    Token rest = after_first_character(*token);
    rest.spaced = false;
    if (binding_of(bindings, *token) || !binding_of(bindings, rest))
        return *token;
    Token sign = *token;
    sign.kind = *token->start == '!' ? TOKEN_WORD : TOKEN_SIGN;
    sign.length = 1;
    PUSH(pass->line, sign);
    return rest;
}

/* Whether the word is in another file than its parameter, and would mean something without it. */
static bool hides_name_in_include(Assembly *assembly, const Token *word, const Binding *binding) {
    const Token alone[] = {*word, {.kind = TOKEN_END, .start = ""}};
    return binding->file != assembly->pass.span.file && peek_value(assembly, (Phrase){alone, 1}).known;
}

/* Replaces the parameters in the present line by their arguments. The `q` of `m q=3` is left alone, because
 * it names a parameter of `m`. */
static void put_in_arguments(Assembly *assembly, const Binding *bindings) {
    Pass *const pass = &assembly->pass;
    Token *const written = pass->line.items;
    const size_t count = pass->line.count;
    const Token *const head = skip_labels(written);
    const bool uses_macro = reader_macro(assembly, head) != NONE;
    memset(&pass->line, 0, sizeof pass->line);
    for (const Token *token = written; token < written + count; token++) {
        const Token word = take_operator(pass, token, bindings);
        const Binding *const binding = pass->expanded > MAX_EXPANDED ? NULL : binding_of(bindings, word);
        if (!binding || declares_counter(written, token, binding) ||
            (uses_macro && token > head && token[1].kind == TOKEN_DEFINE)) {
            PUSH(pass->line, word);
            continue;
        }
        if (word.kind == TOKEN_WORD) {
            assembly->program->parameter_hides_name |= hides_name_in_include(assembly, &word, binding);
            check_hiding(assembly, &word, binding->name, false);
            remark_on_builtin(assembly, &word, binding->name);
        }
        add_argument(pass, word, binding->value);
    }
    free(written);
}

static int add_site(Assembly *assembly, Site site) {
    Pass *const pass = &assembly->pass;
    const uint64_t outer = site.span.site == NO_SITE ? GLOBAL_SCOPE : pass->site_keys.items[site.span.site];
    Random mixer = {outer ^ hash_bytes(HASH_START, site.name, strlen(site.name))};
    mixer = (Random){random_next(&mixer) + ((uint64_t)site.span.line << 32 | (uint64_t)site.turn)};
    PUSH(pass->site_keys, random_next(&mixer));
    site.first_argument = (int)assembly->program->arguments.count;
    site.argument_count = 0;
    PUSH(assembly->program->sites, site);
    return (int)assembly->program->sites.count - 1;
}

/* Whether a value was written as a name alone, and not as `y[2]` or `[N]`. */
static bool is_plain_name(const Assembly *assembly, OperandValue value) {
    if (!value.known || value.name == NONE)
        return false;
    const OperandValue own = name_at(assembly, value.name)->value;
    return own.kind == value.kind && own.number == value.number && own.length == value.length;
}

/* Records an argument in the program, so that the debugger's user can name its parameter. It is evaluated
 * here, because only the assembler knows what its names meant on the line that gave it. */
static void publish_argument(Assembly *assembly, int site, const Binding *binding) {
    Program *const program = assembly->program;
    const OperandValue value = peek_value(assembly, binding->value);
    Text text = {0};
    format_phrase(&text, binding->value);
    assembly->pass.expanded += text.length;
    const Argument argument = {
        .name = program_keep(
            program, xstrndup(binding->name.start, (size_t)MIN(binding->name.length, MAX_NAME_LENGTH))),
        .text = program_keep(program, text_take(&text)),
        .needs_backslash = binding->needs_backslash,
        .has_value = value.known,
        .kind = value.kind,
        .number = value.number,
        .symbol = is_plain_name(assembly, value) ? value.name : NONE};
    PUSH(program->arguments, argument);
    program->sites.items[site].argument_count++;
}

static void bind_counter(Assembly *assembly, SourceInput *input, int turn) {
    enum { DIGITS = 12 };
    if (input->counter.kind != TOKEN_WORD)
        return;
    Binding *const binding = pass_allocate(assembly, 1, sizeof *binding);
    char *const digits = pass_allocate(assembly, DIGITS, 1);
    snprintf(digits, DIGITS, "%d", turn);
    Token number = token_of(digits);
    number.site = NO_SITE;
    *binding = (Binding){.name = input->counter,
                         .value = pass_keep(assembly, (Phrase){&number, 1}),
                         .next = turn ? input->bindings->next : input->bindings,
                         .is_counter = true,
                         .file = input->file};
    input->bindings = binding;
    publish_argument(assembly, input->site, binding);
}

static bool is_file(const SourceInput *input) {
    return input->macro == NONE && !input->turns;
}

/* The outer files are still read, because they may define a name that ends the runaway in the next pass. */
void reader_give_up(Assembly *assembly) {
    Pass *const pass = &assembly->pass;
    size_t files = 1;
    while (files < pass->inputs.count && is_file(&pass->inputs.items[files]) &&
           pass->expanded <= 2 * MAX_EXPANDED)
        files++;
    pass->truncated = true;
    pass->inputs.count = files;
}

/* Enforces MAX_EXPANDED. Files may go on to twice that; see reader_give_up(). */
static bool may_expand(Assembly *assembly, bool in_file) {
    Pass *const pass = &assembly->pass;
    if (pass->expanded > MAX_EXPANDED && !pass->over_budget) {
        complain_at(assembly, pass->span, pass->statement,
                    "macros, repts and includes may come to at most %d characters in all", MAX_EXPANDED);
        pass->over_budget = true;
    }
    if (!pass->over_budget || (in_file && pass->expanded <= 2 * MAX_EXPANDED))
        return true;
    reader_give_up(assembly);
    return false;
}

void reader_enter(Assembly *assembly, SourceInput input, SiteKind kind, const char *name) {
    Pass *const pass = &assembly->pass;
    if (!may_expand(assembly, kind == SITE_INCLUDE))
        return;
    if (pass->inputs.count > MAX_NESTING) {
        complain_at(assembly, pass->span, pass->statement,
                    "macros, repts and includes may nest at most %d deep%s", MAX_NESTING,
                    kind == SITE_MACRO && is_expanding(assembly, input.macro)
                        ? "; this macro uses itself without end"
                        : "");
        reader_give_up(assembly);
        return;
    }
    const Span definition = kind == SITE_MACRO ? pass->macros.items[input.macro].span : pass->span;
    input.site = add_site(assembly, (Site){.span = pass->span,
                                           .kind = kind,
                                           .name = name,
                                           .statement = pass->statement,
                                           .written_in = definition.site,
                                           .definition = definition});
    bind_counter(assembly, &input, 0);
    for (int i = kind == SITE_MACRO ? pass->macros.items[input.macro].parameter_count : 0; i-- > 0;)
        publish_argument(assembly, input.site, input.bindings - i);
    PUSH(pass->inputs, input);
}

static bool begin_next_turn(Assembly *assembly, SourceInput *input) {
    if (!input->turns)
        return false;
    Site site = assembly->program->sites.items[input->site];
    if (++site.turn == input->turns)
        return false;
    input->site = add_site(assembly, site);
    input->line = site.span.line;
    bind_counter(assembly, input, site.turn);
    return true;
}

static bool next_line(Assembly *assembly) {
    Pass *const pass = &assembly->pass;
    while (reader_input(assembly)->line >= reader_input(assembly)->last_line) {
        if (!begin_next_turn(assembly, reader_input(assembly)))
            pass->inputs.count--;
        if (pass->inputs.count == 0)
            return false;
    }
    SourceInput *const input = reader_input(assembly);
    const Source *const main_file = pass->inputs.count == 1 ? assembly->program->source : NULL;
    input->line++;
    while (main_file && input->line < input->last_line &&
           strchr(";", *skip_spaces(main_file->lines.items[input->line - 1])))
        input->line++; /* a blank line or a comment, which need not count as work */
    split_line(assembly, input->line);
    const Token *const head = skip_labels(pass->line.items);
    const Token *const last = &pass->line.items[MAX(pass->line.count, 2) - 2];
    pass->span = (Span){.file = input->file,
                        .line = input->line,
                        .column = head->column,
                        .length = MAX(last->column + last->length - head->column, 0),
                        .site = input->site};
    pass->statement++;
    pass->written = NULL;
    if (input->bindings)
        put_in_arguments(assembly, input->bindings);
    return true;
}

bool reader_next(Assembly *assembly) {
    while (*assembly->work <= MAX_WORK && next_line(assembly))
        if (assembly->pass.inputs.count == 1 || may_expand(assembly, is_file(reader_input(assembly))))
            return true;
    return false;
}

static void mark_mentioned_defines(Assembly *assembly) {
    const Defines *const defines = &assembly->program->defines;
    for (const Token *token = assembly->pass.line.items; defines->count && token->kind != TOKEN_END; token++)
        if (defines_find(defines, *token))
            set_add(&assembly->pass.defines_used, (int)(defines_find(defines, *token) - defines->items));
}

int reader_find(Assembly *assembly, Keyword opener, Keyword middle, Keyword closer, bool depends_on_define) {
    Pass *const pass = &assembly->pass;
    const SourceInput *const input = reader_input(assembly);
    const __typeof__(pass->line) present = pass->line;
    int line = input->line + 1;
    memset(&pass->line, 0, sizeof pass->line);
    for (int depth = 0; line <= input->last_line && *assembly->work <= MAX_WORK; line++) {
        split_line(assembly, line);
        const Keyword keyword = reader_keyword(assembly, skip_labels(pass->line.items));
        if (depth == 0 && (keyword == middle || keyword == closer))
            break;
        depth += (keyword == opener) - (keyword == closer);
        if (depends_on_define)
            mark_mentioned_defines(assembly);
        for (size_t i = 0; (opener == KEY_IF || opener == KEY_WHILE) && i < pass->line.count; i++)
            if (pass->line.items[i].kind == TOKEN_WORD)
                name_mention(assembly, &pass->line.items[i]);
    }
    free(pass->line.items);
    pass->line = present;
    return line <= input->last_line && *assembly->work <= MAX_WORK ? line : 0;
}
