#include "tui/syntax.h"

#include <string.h>

#include "asm/parser.h"

static Style style_of(const Program *program, Token token) {
    Operand operand;
    if (token.kind != TOKEN_WORD)
        return STYLE_PLAIN;
    if (lex_after(token).kind == TOKEN_COLON)
        return STYLE_LABEL;
    if (token_literal(token, &operand))
        return operand.kind == OPERAND_CONSTANT ? STYLE_NUMBER : STYLE_PLAIN;
    char *const word = xstrndup(token.start, (size_t)token.length);
    const Symbol *const symbol = opcode_named(word) < 0 ? program_lookup(program, word) : NULL;
    free(word);
    if (!symbol)
        return STYLE_MNEMONIC;
    return symbol->is_label ? STYLE_LABEL : STYLE_NAME;
}

size_t colour_line(const Program *program, const char *line, uint8_t *styles) {
    size_t code = 0;
    Token token = lex(line);
    memset(styles, STYLE_PLAIN, strlen(line));
    for (; token.kind != TOKEN_END; token = lex_after(token)) {
        memset(styles + (token.start - line), (int)style_of(program, token), (size_t)token.length);
        code = (size_t)(token.start - line + token.length);
    }
    memset(styles + (token.start - line), STYLE_COMMENT, strlen(token.start));
    return code;
}
