#include <string.h>

#include "base/file.h"
#include "cli/cli.h"

/* The judges' parser takes only ASCII, so the listing leaves out the source's comments. */
static void add_source(Text *out, const Program *program, int address, size_t line_start) {
    const Symbol *const label = program_label_before(program, address);
    text_printf(out, "%*s; %3d  line %-4d ", (int)(22 - (out->length - line_start)), "", address,
                program_line(program, address));
    if (label && label->address == address)
        text_printf(out, "%s: ", label->spelling);
    format_written(out, program, address);
}

int asm_main(const Options *options) {
    const char *const name = options->operands.items[0];
    const char *const output = options->output && strcmp(options->output, "-") != 0 ? options->output : NULL;
    if (output && file_same(name, output))
        return refuse("%s is the source; writing there would destroy it", output);
    Diagnostics diagnostics = {0};
    Program *const program = assemble(source_open(name, SOURCE_GHOST, &diagnostics), &diagnostics);
    emit_diagnostics(&diagnostics);
    if (!program)
        return EXIT_BAD_INPUT;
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
