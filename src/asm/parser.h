/* The assembler's first pass: the statements of a source, with their names not yet resolved.
 * Tokens point into the source. The caller frees the list's items. */
#pragma once

#include "asm/lexer.h"
#include "base/source.h"

typedef struct {
    Token atom;
    bool bracketed;
    const char *start;
} WrittenOperand;

typedef enum { STATEMENT_LABEL, STATEMENT_DEFINITION, STATEMENT_INSTRUCTION } StatementKind;

typedef struct {
    StatementKind kind;
    int line;
    Token head; /* the name or the mnemonic */
    const char *end;
    bool broken; /* an error was reported, but it still takes its address or defines its name */
    int operand_count;
    WrittenOperand operands[MAX_OPERANDS];
} Statement;

typedef LIST(Statement) Statements;

enum { MAX_NAMES = 4096 };

Statements parse_ghost(const Source *source, Diagnostics *diagnostics);
Place place_in_line(const Source *source, int line, const char *cursor);
/* The keyword that opens a definition such as `def name 7`. */
bool is_definition_keyword(Token token);
