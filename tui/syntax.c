#include "tui/syntax.h"

#include <string.h>

#include "asm/symbols.h"

static Style style_of(const Program *program, Token token, bool is_head) {
    Operand operand;
    if (token.kind != TOKEN_WORD)
        return STYLE_PLAIN;
    if (lex_after(token).kind == TOKEN_COLON)
        return STYLE_LABEL;
    if (token_literal(token, &operand))
        return operand.kind == OPERAND_CONSTANT ? STYLE_NUMBER : STYLE_PLAIN;
    if (is_head && lex_after(token).kind != TOKEN_DEFINE && !token_is(lex_after(token), "equ"))
        return STYLE_MNEMONIC;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label && !prefers_definition(token.start) && same_name(token_of(symbol->local), token))
            return STYLE_LABEL;
    }
    return token_is(token, "equ") || token_is(token, "at") ? STYLE_MNEMONIC : STYLE_NAME;
}

size_t colour_line(const Program *program, const char *line, uint8_t *styles) {
    size_t code = 0;
    Token token = lex(line);
    memset(styles, STYLE_PLAIN, strlen(line));
    for (bool is_head = true; token.kind != TOKEN_END; token = lex_after(token)) {
        memset(styles + (token.start - line), (int)style_of(program, token, is_head), (size_t)token.length);
        is_head = token.kind == TOKEN_COLON;
        code = (size_t)(token.start - line + token.length);
    }
    memset(styles + (token.start - line), STYLE_COMMENT, strlen(token.start));
    return code;
}
