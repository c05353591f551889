#include "asm/defines.h"

#include "asm/vocabulary.h"

bool define_value(const char *text, int *value, Text *error) {
    const bool negative = *skip_spaces(text) == '-';
    const Token word = lex(skip_spaces(text) + negative);
    int64_t number = builtin_constant(word);
    const bool is_number = number >= 0 || token_number(word, &number);
    if (!is_number || *lex_after(word).start || number > (negative ? 128 : 255))
        return fail_with(error, "'%s' is neither a number from -128 to 255 nor a built-in constant", text);
    *value = (int)(negative ? -number : number);
    return true;
}

const char *define_name(const char *text, Token *name, Text *error) {
    *name = lex(text);
    const char *const sign = skip_spaces(name->start + name->length);
    Operand literal;
    if (name->kind != TOKEN_WORD || *sign != '=')
        text_set(error, "expected NAME=VALUE");
    else if (token_literal(*name, &literal))
        text_set(error, "'%.*s' is a register or a number, not a name", name->length, name->start);
    else
        return sign + 1;
    return NULL;
}

bool defines_parse(Defines *defines, const char *text, Text *error) {
    Token name;
    int value = 0;
    const char *const rest = define_name(text, &name, error);
    if (!rest || !define_value(rest, &value, error))
        return false;
    if (defines->count == MAX_DEFINES)
        return fail_with(error, "at most %d names may be given", MAX_DEFINES);
    defines_set(defines, name, value);
    return true;
}

void defines_set(Defines *defines, Token name, int value) {
    Define *const old = defines_find(defines, name);
    if (old)
        old->value = value;
    else
        PUSH(*defines, (Define){.name = xstrndup(name.start, (size_t)name.length), .value = value});
}

Define *defines_find(const Defines *defines, Token name) {
    for (size_t i = 0; i < defines->count; i++)
        if (same_name(token_of(defines->items[i].name), name))
            return &defines->items[i];
    return NULL;
}

Defines defines_copy(const Defines *defines) {
    Defines copy = {0};
    for (size_t i = 0; defines && i < defines->count; i++)
        PUSH(copy, (Define){.name = xstrdup(defines->items[i].name), .value = defines->items[i].value});
    return copy;
}

void defines_free(Defines *defines) {
    for (size_t i = 0; i < defines->count; i++)
        free(defines->items[i].name);
    free(defines->items);
    *defines = (Defines){0};
}
