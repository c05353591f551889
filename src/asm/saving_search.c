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

bool is_straight(const SavingSearch *search, int first, int last) {
    const Position *const positions = search->wide->positions;
    if (first < 0 || last >= search->wide->length)
        return false;
    for (int pc = first + 1; pc <= last; pc++)
        if (is_entry(&search->map, pc) || positions[pc].span.site != positions[first].span.site)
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

/* An operand ends at the next one, or at a comma, a comparison or a bracket that is not its own. */
const char *operand_phrase(SavingSearch *search, int pc, int index) {
    const Position *const position = &search->wide->positions[pc];
    const char *const line =
        source_line(program_file(search->wide->program, position->span.file), position->span.line);
    const char *const start = line + MIN((size_t)position->columns[index] - 1, strlen(line));
    const int next = index + 1 < MAX_OPERANDS ? position->columns[index + 1] : 0;
    const char *end = start;
    int depth = 0;
    for (Token token = lex_as(start, LEX_OPERAND); token.kind != TOKEN_END; token = lex_after(token)) {
        const Operator sign = token.kind == TOKEN_SIGN ? operator_at(token.start) : NO_OPERATOR;
        const bool separates = token.kind == TOKEN_COMMA || token.kind == TOKEN_CLOSE ||
                               operators[sign].compares || sign == OPERATOR_AND || sign == OPERATOR_OR;
        if (depth == 0 && token.start > start && (separates || token.start - line + 1 == next))
            break;
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        end = token.start + token.length;
    }
    Text *const text = new_phrase(search);
    text_append(text, start, (size_t)(end - start));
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
