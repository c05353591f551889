#include "asm/parser.h"

#include <string.h>

typedef struct {
    const Source *source;
    Diagnostics *diagnostics;
    Statements statements;
    int line;
    int names, instructions;
    Token token;
} Parser;

Place place_in_line(const Source *source, int line, const char *cursor) {
    const char *const text = source_line(source, line);
    return (Place){source->name, line, (int)(cursor - text) + 1, text};
}

static Token advance(Parser *parser) {
    const Token token = parser->token;
    parser->token = lex_after(token);
    return token;
}

static bool accept(Parser *parser, TokenKind kind) {
    return parser->token.kind == kind && advance(parser).kind == kind;
}

static bool expected(const Parser *parser, const char *what) {
    const Token token = parser->token;
    Text found = {0};
    if (token.kind == TOKEN_END)
        text_add(&found, "the end of the line");
    else if (token.kind == TOKEN_BAD)
        describe_character(&found, token.start);
    else
        text_printf(&found, "'%.*s'", MIN(token.length, 60), token.start);
    const bool comment = *token.start == '#' || strncmp(token.start, "//", 2) == 0;
    report_error(parser->diagnostics, place_in_line(parser->source, parser->line, token.start),
                 "expected %s, but found %s%s", what, text_string(&found),
                 comment ? "; a comment starts with ';'" : "");
    text_free(&found);
    return false;
}

static bool parse_operand(Parser *parser, Statement *statement) {
    WrittenOperand operand = {.start = parser->token.start};
    operand.bracketed = accept(parser, TOKEN_OPEN);
    if (parser->token.kind != TOKEN_WORD)
        return expected(parser, "a register, number or name");
    operand.atom = advance(parser);
    statement->end = operand.bracketed ? parser->token.start + 1 : operand.atom.start + operand.atom.length;
    if (operand.bracketed && !accept(parser, TOKEN_CLOSE))
        return expected(parser, "']'");
    if (statement->operand_count < MAX_OPERANDS)
        statement->operands[statement->operand_count] = operand;
    statement->operand_count++;
    return true;
}

static void add_statement(Parser *parser, Statement statement) {
    statement.line = parser->line;
    const Place place = place_in_line(parser->source, parser->line, statement.head.start);
    const bool instruction = statement.kind == STATEMENT_INSTRUCTION;
    const int count = instruction ? ++parser->instructions : ++parser->names;
    const int limit = instruction ? MAX_INSTRUCTIONS : MAX_NAMES;
    if (count == limit + 1)
        report_error(parser->diagnostics, place, "a ghost may have at most %d %s", limit,
                     instruction ? "instructions" : "labels and definitions");
    if (count <= MAX_NAMES)
        PUSH(parser->statements, statement);
}

static void parse_definition(Parser *parser, Token name) {
    Statement statement = {.kind = STATEMENT_DEFINITION, .head = name};
    statement.broken = !parse_operand(parser, &statement) ||
                       (parser->token.kind != TOKEN_END && !expected(parser, "the end of the line"));
    add_statement(parser, statement);
}

static void parse_instruction(Parser *parser) {
    Statement statement = {.kind = STATEMENT_INSTRUCTION, .head = advance(parser)};
    statement.end = statement.head.start + statement.head.length;
    while (parser->token.kind != TOKEN_END && !statement.broken) {
        statement.broken = !parse_operand(parser, &statement);
        accept(parser, TOKEN_COMMA);
    }
    add_statement(parser, statement);
}

bool is_definition_keyword(Token token) {
    static const char *const keywords[] = {"def", ".def", "%def", "const", ".const", "alias"};
    for (size_t i = 0; i < COUNT(keywords); i++)
        if (token_is(token, keywords[i]))
            return true;
    return false;
}

static bool at_name(const Parser *parser) {
    return parser->token.kind == TOKEN_WORD && *parser->token.start != '-';
}

/* `equ` can also be a label, as in `jeq equ, a, b`. */
static bool defines(Token first, Token second) {
    if (!token_is(second, "equ"))
        return second.kind == TOKEN_DEFINE;
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (opcode_branches(opcode) && token_is(first, opcodes[opcode].name))
            return false;
    return !token_is(first, "jmp");
}

static void parse_line(Parser *parser) {
    const Token second = lex_after(parser->token);
    if (at_name(parser) && defines(parser->token, second)) {
        const Token name = advance(parser);
        advance(parser);
        parse_definition(parser, name);
        return;
    }
    if (is_definition_keyword(parser->token) && second.kind == TOKEN_WORD) {
        advance(parser);
        const Token name = advance(parser);
        accept(parser, TOKEN_COMMA);
        parse_definition(parser, name);
        return;
    }
    while (at_name(parser) && lex_after(parser->token).kind == TOKEN_COLON) {
        add_statement(parser, (Statement){.kind = STATEMENT_LABEL, .head = advance(parser)});
        advance(parser);
    }
    if (parser->token.kind == TOKEN_WORD)
        parse_instruction(parser);
    else if (parser->token.kind != TOKEN_END)
        expected(parser, "an instruction, label or definition");
}

Statements parse_ghost(const Source *source, Diagnostics *diagnostics) {
    Parser parser = {.source = source, .diagnostics = diagnostics};
    for (parser.line = 1; parser.line <= source_line_count(source); parser.line++) {
        parser.token = lex(source_line(source, parser.line));
        parse_line(&parser);
    }
    return parser.statements;
}
