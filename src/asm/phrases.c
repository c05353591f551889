#include "asm/phrases.h"

#include "asm/errors.h"

static bool ends_value(const Token *token, Splitting splitting) {
    if (token->kind == TOKEN_WORD)
        return splitting == SPLIT_EAGERLY || !token_is(*token, "!");
    return token->kind == TOKEN_CLOSE || token->kind == TOKEN_STRING;
}

/* Whether a token that follows a value begins a new operand. `a -1` is two operands, and `a - 1` is one. */
static bool starts_operand(const Token *token, Splitting splitting) {
    if (splitting == SPLIT_AT_SPACES && !token->spaced)
        return false;
    if (token_is(*token, "-") || token_is(*token, "&"))
        return !token[1].spaced && token[1].kind != TOKEN_END;
    return token->kind == TOKEN_WORD || token->kind == TOKEN_OPEN || token->kind == TOKEN_STRING ||
           token_is(*token, "~");
}

static int depth_change(const Token *token) {
    return (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
}

Phrase take_phrase(const Token **cursor, Splitting splitting) {
    const Token *const first = *cursor;
    const Token *token = first;
    for (int depth = 0; token->kind != TOKEN_END; depth += depth_change(token++))
        if (depth <= 0 && (token->kind == TOKEN_COMMA || (token > first && ends_value(token - 1, splitting) &&
                                                          starts_operand(token, splitting))))
            break;
    *cursor = token + (token->kind == TOKEN_COMMA);
    return (Phrase){first, (int)(token - first)};
}

Phrase take_list_item(Assembly *assembly, const Token **cursor) {
    const Phrase phrase = take_phrase(cursor, SPLIT_AT_SPACES);
    if ((*cursor)[-1].kind == TOKEN_COMMA || (*cursor)->kind != TOKEN_SIGN)
        return phrase;
    for (const Token *token = assembly->pass.line.items; token->kind != TOKEN_END; token++)
        if (token->kind == TOKEN_COMMA) {
            add_remark(
                assembly, REMARK_SPLIT_OPERAND, *cursor,
                "this begins another operand; put a comma before it, or a space after it to calculate");
            break;
        }
    return phrase;
}

Phrase rest_of_line(const Token *cursor) {
    Phrase phrase = {cursor, 0};
    while (cursor[phrase.count].kind != TOKEN_END)
        phrase.count++;
    return phrase;
}

bool needs_brackets(Phrase phrase) {
    for (int i = 1, depth = 0; i < phrase.count; i++) {
        const Token *const token = &phrase.first[i];
        depth += depth_change(token - 1);
        if (depth == 0 && (token->spaced || token->kind == TOKEN_SIGN || *token->start == '%'))
            return true;
    }
    return false;
}

void format_phrase(Text *out, Phrase phrase) {
    for (int i = 0; i < phrase.count; i++) {
        text_add(out, i && phrase.first[i].spaced ? " " : "");
        text_append(out, phrase.first[i].start, (size_t)phrase.first[i].length);
    }
}
