#include "asm/saving_search.h"

#include <string.h>

#include "asm/lexer.h"
#include "asm/source_map.h"

Proposal *propose(SavingSearch *search, int first, int last, int saving, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Proposal proposal = {.saving = {.span = search->wide->positions[first].span,
                                    .instructions = saving,
                                    .text = text_take(&text)},
                         .relies_on = -1,
                         .copies = 1};
    PUSH(proposal.needs, (AddressRange){first, last});
    PUSH(search->proposals, proposal);
    return &search->proposals.items[search->proposals.count - 1];
}

Token next_statement(const SavingSearch *search, int pc, int *line) {
    const Span span = search->wide->positions[pc].span;
    const Source *const source = program_file(search->wide->program, span.file);
    Token token = lex("");
    for (*line = span.line; token.kind == TOKEN_END && *line < source_line_count(source);) {
        token = lex(source_line(source, ++*line));
        while (token.kind == TOKEN_WORD && lex_after(token).kind == TOKEN_COLON)
            token = lex_after(lex_after(token));
    }
    return token;
}

static bool follows_in_source(const SavingSearch *search, int pc) {
    const Position *const here = &search->wide->positions[pc];
    int line = 0;
    next_statement(search, pc - 1, &line);
    return here->span.site == here[-1].span.site &&
           (here->statement == here[-1].statement || here->span.line == line);
}

bool is_straight(const SavingSearch *search, int first, int last) {
    if (first < 0 || last >= search->wide->length)
        return false;
    for (int pc = first + 1; pc <= last; pc++)
        if (is_entry(&search->map, pc) || !follows_in_source(search, pc))
            return false;
    return true;
}

bool is_written(const SavingSearch *search, int pc) {
    return search->wide->positions[pc].form == FORM_WRITTEN;
}

Text *new_phrase(SavingSearch *search) {
    Text *const text = &search->phrases[search->next_phrase++ % COUNT(search->phrases)];
    text_clear(text);
    return text;
}

const char *operand_phrase(SavingSearch *search, int pc, int index) {
    const Token operand = written_operand(search->wide->program, &search->wide->positions[pc], index);
    Text *const text = new_phrase(search);
    text_append(text, operand.start, (size_t)operand.length);
    return text_string(text);
}

const char *lines_phrase(SavingSearch *search, int first, int last) {
    const Span span = search->wide->positions[first].span;
    const int last_line = search->wide->positions[last].span.line;
    Text *const text = new_phrase(search);
    text_printf(text, "line%s %s", last_line > span.line ? "s" : "",
                span_line_name(search->wide->program, span).text);
    if (last_line > span.line)
        text_printf(text, "-%d", last_line);
    return text->bytes;
}
