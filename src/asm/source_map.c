#include "asm/source_map.h"

#include <string.h>

#include "asm/vocabulary.h"

int program_file_count(const Program *program) {
    return 1 + (int)program->includes.count;
}

Source *program_file(const Program *program, int file) {
    return file == MAIN_FILE ? program->source : program->includes.items[file - 1];
}

const char *program_file_path(const Program *program, int file) {
    const char *const name = program_file(program, file)->name;
    const size_t folder = (size_t)(source_basename(program->source) - program->source->name);
    return name + (strncmp(name, program->source->name, folder) == 0 ? folder : 0);
}

int program_file_at(const Program *program, const char *path) {
    for (int file = 0; file < program_file_count(program); file++)
        if (strcmp(program_file_path(program, file), path) == 0)
            return file;
    return NO_FILE;
}

const Position *program_position(const Program *program, int address) {
    return &program->positions[MIN(address, program->length - 1)];
}

Span program_span(const Program *program, int address) {
    return program_position(program, address)->span;
}

static int site_around(const Program *program, int site) {
    return program->sites.items[site].span.site;
}

int program_main_line(const Program *program, int address) {
    Span span = program_span(program, address);
    while (span.file != MAIN_FILE || program_macro_site(program, span.site) != NO_SITE)
        span = program->sites.items[span.site].span;
    return span.line;
}

bool site_is_within(const Program *program, int site, int outer) {
    while (site != NO_SITE && site != outer)
        site = site_around(program, site);
    return site == outer;
}

bool program_is_in_site(const Program *program, int address, int site) {
    return site_is_within(program, program_span(program, address).site, site);
}

bool program_is_in_statement(const Program *program, int address, int statement) {
    for (int site = program_span(program, address).site; site != NO_SITE; site = site_around(program, site))
        if (program->sites.items[site].statement == statement)
            return true;
    return program_position(program, address)->statement == statement;
}

int program_macro_site(const Program *program, int site) {
    while (site != NO_SITE && program->sites.items[site].kind != SITE_MACRO)
        site = site_around(program, site);
    return site;
}

int program_macro_depth(const Program *program, int site) {
    int depth = 0;
    for (; site != NO_SITE; site = site_around(program, site))
        depth += program->sites.items[site].kind == SITE_MACRO;
    return depth;
}

int program_site_at_level(const Program *program, int address, int level) {
    int site = program_macro_site(program, program_span(program, address).site);
    while (--level > 0 && site != NO_SITE)
        site = program_macro_site(program, site_around(program, site));
    return site;
}

Span program_span_at_level(const Program *program, int address, int level) {
    return level ? program->sites.items[program_site_at_level(program, address, level)].span
                 : program_span(program, address);
}

int program_level_beside(const Program *program, int address, int other) {
    int level = 0;
    for (int use = program_site_at_level(program, address, 1);
         use != NO_SITE && !site_is_within(program, other, use);
         use = program_macro_site(program, site_around(program, use)))
        level++;
    return level;
}

int program_entry_level(const Program *program, int address) {
    return program_level_beside(program, address,
                                address ? program_span(program, address - 1).site : NO_SITE);
}

Set program_code_on(const Program *program, FileLine line) {
    Set addresses = {{0}};
    for (int address = 0; address < program->length; address++) {
        Span span = program_span(program, address);
        while (!is_on_line(span, line) && program_macro_site(program, span.site) != NO_SITE)
            span = program->sites.items[program_macro_site(program, span.site)].span;
        if (is_on_line(span, line))
            set_add(&addresses, address);
    }
    return addresses;
}

typedef struct {
    int line, statement;
} LineUse;

/* Among the statements that led to an address, the first that is in the file of `from`, at or after that
 * line. The result's line is 0 if there is none. */
static LineUse nearest_use(const Program *program, int address, FileLine from) {
    const Position *const position = program_position(program, address);
    LineUse nearest = {0};
    if (position->jump_span.file == from.file && position->jump_span.line >= from.line)
        nearest = (LineUse){position->jump_span.line, position->jump_statement};
    if (position->span.file == from.file && position->span.line >= from.line && position->form != FORM_GLUE &&
        position->clause <= 1)
        nearest = (LineUse){position->span.line, position->statement};
    for (int index = position->span.site; index != NO_SITE; index = site_around(program, index)) {
        const Site *const site = &program->sites.items[index];
        if (site->span.file == from.file && site->span.line >= from.line &&
            (!nearest.line || site->span.line < nearest.line))
            nearest = (LineUse){site->span.line, site->statement};
    }
    return nearest;
}

Set program_addresses_on(const Program *program, FileLine line) {
    Set addresses = {{0}};
    LineUse previous = {0};
    for (int address = 0; address < program->length; address++) {
        const LineUse use = nearest_use(program, address, line);
        /* Any of a test's instructions may be the one that does its lone jump. */
        const Position *const position = &program->positions[address];
        const bool is_jump =
            is_on_line(position->jump_span, line) ||
            (address && is_on_line(position[-1].jump_span, line) && is_on_line(position->span, line));
        if (use.line == line.line && (use.statement != previous.statement || is_jump))
            set_add(&addresses, address);
        previous = use;
    }
    return addresses;
}

Set program_addresses_from(const Program *program, FileLine *line) {
    int nearest = 0;
    for (int address = 0; address < program->length; address++) {
        const int found = nearest_use(program, address, *line).line;
        if (found && (!nearest || found < nearest))
            nearest = found;
    }
    if (!nearest)
        return (Set){{0}};
    line->line = nearest;
    return program_addresses_on(program, *line);
}

Set program_branches_for(const Program *program, FileLine line) {
    Set branches = {{0}};
    for (int address = 0; address < program->length; address++)
        if (is_on_line(program->positions[address].jump_span, line) && is_branch(&program->code[address]))
            set_add(&branches, address);
    return branches;
}

Set program_uses_of(const Program *program, const char *macro) {
    Set addresses = {{0}};
    for (int address = 0; address < program->length; address++)
        for (int site = program_span(program, address).site; site != NO_SITE;
             site = site_around(program, site))
            if (program->sites.items[site].kind == SITE_MACRO &&
                same_name(token_of(program->sites.items[site].name), token_of(macro)) &&
                (address == 0 || !program_is_in_site(program, address - 1, site)))
                set_add(&addresses, address);
    return addresses;
}

Place span_place(const Program *program, Span span) {
    const Source *const source = program_file(program, span.file);
    return (Place){.file = source->name,
                   .line = span.line,
                   .column = span.column,
                   .text = span.line ? source_line(source, span.line) : NULL};
}

/* A long chain is most likely a macro that uses itself, so only its two ends are shown. */
void report_sites(Diagnostics *diagnostics, const Program *program, Span span) {
    enum { AT_EACH_END = 4 };
    int count = 0;
    for (int index = span.site; index != NO_SITE; index = site_around(program, index))
        count++;
    for (int index = span.site, level = 0; index != NO_SITE; index = site_around(program, index), level++) {
        const Site *const site = &program->sites.items[index];
        const Place place = span_place(program, site->span);
        if (level >= AT_EACH_END && level < count - AT_EACH_END && count > 2 * AT_EACH_END + 1) {
            if (level == AT_EACH_END)
                report_note(diagnostics,
                            (Place){.file = place.file, .line = place.line, .column = place.column},
                            "and through %d more", count - 2 * AT_EACH_END);
        } else if (site->kind == SITE_MACRO) {
            report_note(diagnostics, place, "in the macro '%s', used here", site->name);
        } else if (site->kind == SITE_REPT) {
            report_note(diagnostics, place, "in turn %d of this rept, counting from 0", site->turn);
        } else {
            report_note(diagnostics, place, "in the file included here");
        }
    }
}

LineName span_line_name(const Program *program, Span span) {
    LineName name;
    const bool included = span.file != MAIN_FILE;
    snprintf(name.text, sizeof name.text, "%.280s%s%d", included ? program_file_path(program, span.file) : "",
             included ? ":" : "", span.line);
    return name;
}

LineName program_line_name(const Program *program, int address) {
    return span_line_name(program, program_span(program, address));
}

void format_span(Text *out, const Program *program, Span span) {
    text_printf(out, "%s:%d", program_file_path(program, span.file), span.line);
}

const char *program_written(const Program *program, int address) {
    return program_position(program, address)->written;
}

/* An operand ends at the next one, or at a comma or a bracket that is not its own. In the test of an `if` or
 * a `while`, it ends at a comparison, && or || too. */
Token written_operand(const Program *program, const Position *position, int index) {
    const char *const line = source_line(program_file(program, position->span.file), position->span.line);
    const char *const start = line + MIN((size_t)position->columns[index] - 1, strlen(line));
    const int next = index + 1 < MAX_OPERANDS ? position->columns[index + 1] : 0;
    const Keyword keyword = keyword_of(lex(position->written));
    const bool is_in_test = position->clause || keyword == KEY_IF || keyword == KEY_WHILE;
    const char *end = start;
    int depth = 0;
    for (Token token = lex_as(start, LEX_OPERAND); token.kind != TOKEN_END; token = lex_after(token)) {
        const Operator sign = token.kind == TOKEN_SIGN && is_in_test ? operator_at(token.start) : NO_OPERATOR;
        const bool separates = token.kind == TOKEN_COMMA || token.kind == TOKEN_CLOSE ||
                               operators[sign].compares || sign == OPERATOR_AND || sign == OPERATOR_OR;
        if (depth == 0 && token.start > start && (separates || token.start - line + 1 == next))
            break;
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        end = token.start + token.length;
    }
    return (Token){.kind = TOKEN_WORD, .start = start, .length = (int)(end - start)};
}
