#include "analysis/checker.h"

void warn_or_note(Checker *checker, Severity severity, CheckId check, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    findings_add(checker->findings, severity, check, span, format, arguments);
    va_end(arguments);
}

Span operand_span(const Checker *checker, int address, int operand) {
    Span span = program_span(checker->program, address);
    span.column = checker->program->positions[address].columns[operand];
    return span;
}

bool holds_in_every_use(const Checker *checker, int pc, bool (*holds)(const Checker *, int pc)) {
    const Position *const positions = checker->program->positions;
    FOR_EACH(other, &checker->flow->reachable)
        if (other < checker->program->length && same_line(positions[other].span, positions[pc].span) &&
            positions[other].form == positions[pc].form && positions[other].clause == positions[pc].clause &&
            positions[other].statement != positions[pc].statement && !holds(checker, other))
            return false;
    return holds(checker, pc);
}

Text *phrase(Checker *checker) {
    Text *const text = &checker->phrases[checker->next_phrase++ % COUNT(checker->phrases)];
    text_clear(text);
    return text;
}

const char *cell_phrase(Checker *checker, int cell) {
    Text *const text = phrase(checker);
    format_cell(text, checker->program, cell);
    return text->bytes;
}

const char *address_phrase(Checker *checker, int address) {
    Text *const text = phrase(checker);
    const Symbol *const label = program_label_at(checker->program, address);
    if (label)
        text_printf(text, "'%s'", label->spelling);
    else
        text_printf(text, "address %d", address);
    return text->bytes;
}

bool is_pointer(const Program *program, int cell) {
    for (int pc = 0; pc < program->length; pc++)
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (cell < REGISTER_COUNT &&
                same_operand(program->code[pc].operands[i], (Operand){OPERAND_INDIRECT, (uint8_t)cell}))
                return true;
    return false;
}
