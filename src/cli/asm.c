/* `asm`: prints the plain .ghc of a ghost, or writes it to a file. */
#include <ctype.h>
#include <string.h>

#include "asm/size.h"
#include "base/file.h"
#include "cli/cli.h"

static bool is_file_of(const Program *program, const char *path) {
    for (int file = 0; file < program_file_count(program); file++)
        if (program_file(program, file)->provenance != FROM_BUNDLE &&
            file_same(program_file(program, file)->name, path))
            return true;
    return false;
}

/* The judges' parser takes only ASCII, so the listing leaves out the source's comments. */
static void add_source(Text *out, const Program *program, int address, size_t line_start) {
    const Symbol *const label = program_label_at(program, address);
    LineName line = program_line_name(program, address);
    for (char *byte = line.text; *byte; byte++)
        if (!isascii(*byte) || !isprint(*byte) || *byte == ';')
            *byte = '?';
    text_printf(out, "%*s; %3d  line %-4s ", (int)(22 - (out->length - line_start)), "", address, line.text);
    if (label)
        text_printf(out, "%s: ", label->spelling);
    text_add(out, program_written(program, address));
}

/* Whether the text is what add_source() adds, with no remark of the user's after it. */
static bool is_listed_source(const char *text, int address) {
    char *const start = xformat("; %3d  line ", address);
    text = skip_spaces(text);
    const bool listed = strncmp(text, start, strlen(start)) == 0 && !strchr(text + 1, ';');
    free(start);
    return listed;
}

/* Whether the file holds only what `asm` writes. A comment, a name or another layout means that someone has
 * edited it, and it must not be replaced. */
static bool holds_only_output(const char *path) {
    Diagnostics ignored = {0};
    Program *const program = ghost_assemble(source_open_file(path, SOURCE_GHOST, &ignored), NULL, &ignored);
    bool plain = program && source_line_count(program->source) == program->length;
    for (int address = 0; plain && address < program->length; address++) {
        const char *const line = source_line(program->source, address + 1);
        Text instruction = {0};
        format_instruction(&instruction, &program->code[address]);
        plain = strncmp(line, instruction.bytes, instruction.length) == 0 &&
                (!line[instruction.length] || is_listed_source(line + instruction.length, address));
        text_free(&instruction);
    }
    program_free(program);
    diagnostics_free(&ignored);
    return plain;
}

static int show_size(const Options *options) {
    if (options->output || options->listing)
        return refuse("--size prints no instructions, so it cannot go with -o or --listing");
    Program *const program = open_only_ghost(options);
    if (!program)
        return EXIT_BAD_INPUT;
    Text text = {0};
    format_size(&text, program);
    emit(stdout, &text);
    program_free(program);
    return EXIT_SUCCESS;
}

int asm_main(const Options *options) {
    if (options->size)
        return show_size(options);
    const char *const output = options->output && strcmp(options->output, "-") != 0 ? options->output : NULL;
    Program *const program = open_only_ghost(options);
    if (!program)
        return EXIT_BAD_INPUT;
    if (output && is_file_of(program, output)) {
        program_free(program);
        return refuse("%s is the source; writing there would destroy it", output);
    }
    if (output && !options->force && file_has_content(output) && !holds_only_output(output)) {
        program_free(program);
        return refuse("%s is not something that asm wrote, so it was not replaced; --force replaces it",
                      output);
    }
    Text text = {0};
    for (int address = 0; address < program->length; address++) {
        const size_t line_start = text.length;
        format_instruction(&text, &program->code[address]);
        if (options->listing)
            add_source(&text, program, address, line_start);
        text_add(&text, "\n");
    }
    program_free(program);
    if (!output) {
        emit(stdout, &text);
        return EXIT_SUCCESS;
    }
    Text error = {0};
    const bool written = file_replace(output, &text, &error);
    text_free(&text);
    return written ? EXIT_SUCCESS : refuse_with(&error);
}
