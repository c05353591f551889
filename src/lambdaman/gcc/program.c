#include "lambdaman/gcc/program.h"

#include <ctype.h>
#include <string.h>

const GccOpcodeInfo gcc_opcodes[GCC_OPCODE_COUNT] = {
    [GCC_LD] = {"LD", 2, false, 0},     [GCC_LDC] = {"LDC", 1, false, 0},
    [GCC_CAR] = {"CAR", 0, false, 1},   [GCC_CDR] = {"CDR", 0, false, 1},
    [GCC_CONS] = {"CONS", 0, false, 2}, [GCC_ADD] = {"ADD", 0, false, 2},
    [GCC_SUB] = {"SUB", 0, false, 2},   [GCC_MUL] = {"MUL", 0, false, 2},
    [GCC_DIV] = {"DIV", 0, false, 2},   [GCC_CEQ] = {"CEQ", 0, false, 2},
    [GCC_CGT] = {"CGT", 0, false, 2},   [GCC_CGTE] = {"CGTE", 0, false, 2},
    [GCC_ATOM] = {"ATOM", 0, false, 1}, [GCC_LDF] = {"LDF", 1, true, 0},
    [GCC_ST] = {"ST", 2, false, 1},     [GCC_DUM] = {"DUM", 1, false, 0},
    [GCC_DBUG] = {"DBUG", 0, false, 1}, [GCC_BRK] = {"BRK", 0, false, 0},
    [GCC_SEL] = {"SEL", 2, true, 1},    [GCC_TSEL] = {"TSEL", 2, true, 1},
    [GCC_JOIN] = {"JOIN", 0, false, 0}, [GCC_AP] = {"AP", 1, false, 1},
    [GCC_TAP] = {"TAP", 1, false, 1},   [GCC_RAP] = {"RAP", 1, false, 1},
    [GCC_TRAP] = {"TRAP", 1, false, 1}, [GCC_RTN] = {"RTN", 0, false, 0},
    [GCC_STOP] = {"STOP", 0, false, 0},
};

typedef struct {
    const char *start;
    int length, line;
} Word;

/* A label's definition, or its use as an operand. */
typedef struct {
    Word name;
    int32_t address;
    int operand;
} GccLabel;

typedef struct {
    const Source *source;
    Diagnostics *diagnostics;
    GccProgram program;
    LIST(GccLabel) labels, uses;
} Loader;

static Word word_at(const char *cursor, int line) {
    Word word = {skip_spaces(cursor), 0, line};
    for (const char *end = word.start; *end && *end != ';' && *end != ':' && !space_length(end); end++)
        word.length++;
    return word;
}

static Word word_after(Word word) {
    return word_at(word.start + word.length, word.line);
}

/* Returns false. */
static bool complain(const Loader *loader, Word word, const char *problem) {
    const char *const text = source_line(loader->source, word.line);
    report_error(loader->diagnostics,
                 (Place){.file = loader->source->name,
                         .line = word.line,
                         .column = (int)(word.start - text) + 1,
                         .text = text},
                 "%s '%.*s'", problem, MIN(MAX(word.length, 1), 60), word.start);
    return false;
}

static int opcode_of(Word word) {
    char name[sizeof gcc_opcodes[0].name] = {0};
    if ((size_t)word.length >= sizeof name)
        return -1;
    for (int i = 0; i < word.length; i++)
        name[i] = (char)toupper((unsigned char)word.start[i]);
    for (int opcode = 0; opcode < GCC_OPCODE_COUNT; opcode++)
        if (memcmp(name, gcc_opcodes[opcode].name, sizeof name) == 0)
            return opcode;
    return -1;
}

/* Numbers of any length are taken modulo 2^32. */
static bool read_number(Word word, int32_t *number) {
    const bool negative = *word.start == '-';
    uint32_t value = 0;
    for (int i = negative; i < word.length; i++) {
        if (!isdigit((unsigned char)word.start[i]))
            return false;
        value = value * 10 + (uint32_t)(word.start[i] - '0');
    }
    *number = (int32_t)(negative ? 0 - value : value);
    return word.length > negative;
}

/* Leaves `word` on the instruction's last word. */
static bool parse_instruction(Loader *loader, Word *word) {
    const Word mnemonic = *word;
    const int opcode = opcode_of(mnemonic);
    if (opcode < 0) {
        const bool binary = memchr(word->start, '\x7f', (size_t)word->length);
        return complain(loader, mnemonic,
                        binary ? "this is a binary or UTF-16 file: unknown instruction"
                               : "unknown instruction");
    }
    GccInstruction instruction = {.opcode = (uint8_t)opcode};
    for (int i = 0; i < gcc_opcodes[opcode].operands; i++) {
        *word = word_after(*word);
        if (read_number(*word, &instruction.operands[i]))
            continue;
        if (!word->length)
            return complain(loader, mnemonic, "an operand is missing after");
        if (!gcc_opcodes[opcode].addresses)
            return complain(loader, *word, "expected a number, but found");
        PUSH(loader->uses, (GccLabel){*word, (int32_t)loader->program.count, i});
    }
    PUSH(loader->program, instruction);
    return true;
}

static void parse_line(Loader *loader, int line) {
    for (Word word = word_at(source_line(loader->source, line), line); *word.start && *word.start != ';';
         word = word_after(word)) {
        const char *const next = skip_spaces(word.start + word.length);
        if (word.length && *next == ':') {
            PUSH(loader->labels, (GccLabel){word, (int32_t)loader->program.count, 0});
            word = (Word){next, 1, line};
        } else if (!parse_instruction(loader, &word)) {
            return;
        }
    }
}

static int compare_names(const void *left, const void *right) {
    const Word *const a = &((const GccLabel *)left)->name;
    const Word *const b = &((const GccLabel *)right)->name;
    return a->length != b->length ? a->length - b->length : memcmp(a->start, b->start, (size_t)a->length);
}

static void resolve_labels(Loader *loader) {
    GccLabel *const labels = loader->labels.items;
    if (labels)
        qsort(labels, loader->labels.count, sizeof(GccLabel), compare_names);
    for (size_t i = 1; labels && i < loader->labels.count; i++)
        if (compare_names(&labels[i - 1], &labels[i]) == 0)
            complain(loader, labels[i - (labels[i - 1].name.line > labels[i].name.line)].name,
                     "repeated label");
    for (size_t i = 0; i < loader->uses.count; i++) {
        const GccLabel *const use = &loader->uses.items[i];
        const GccLabel *const label =
            labels ? bsearch(use, labels, loader->labels.count, sizeof(GccLabel), compare_names) : NULL;
        if (!label)
            complain(loader, use->name, "undefined label");
        else if ((size_t)use->address < loader->program.count)
            loader->program.items[use->address].operands[use->operand] = label->address;
    }
}

GccProgram gcc_parse(const Source *source, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    const size_t first = diagnostics->list.count;
    Loader loader = {.source = source, .diagnostics = diagnostics};
    int line = 0;
    while (line < source_line_count(source) && loader.program.count <= GCC_MAX_INSTRUCTIONS &&
           diagnostics->errors <= errors + MAX_ERRORS_SHOWN)
        parse_line(&loader, ++line);
    if (loader.program.count > GCC_MAX_INSTRUCTIONS)
        report_error(diagnostics, (Place){.file = source->name, .line = line, .column = 1},
                     "a Lambda-Man program may have at most %d instructions", GCC_MAX_INSTRUCTIONS);
    else if (line == source_line_count(source))
        resolve_labels(&loader);
    if (diagnostics->errors == errors && loader.program.count == 0)
        report_error(diagnostics, (Place){.file = source->name, .line = 1, .column = 1},
                     "the program has no instructions");
    diagnostics_sort(diagnostics, first);
    free(loader.labels.items);
    free(loader.uses.items);
    if (diagnostics->errors == errors)
        return loader.program;
    free(loader.program.items);
    return (GccProgram){0};
}
