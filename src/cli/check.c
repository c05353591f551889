/* `check`: runs the checks on ghosts and mazes. */

#include "analysis/check.h"
#include "cli/cli.h"
#include "cli/findings.h"
#include "game/generate.h"

static void check_parsed_maze(Maze *maze, Diagnostics *diagnostics) {
    if (maze)
        check_maze(maze, diagnostics);
    maze_free(maze);
}

static void check_file(const char *name, Defines *defines, Diagnostics *diagnostics) {
    if (is_random_maze(name)) {
        check_parsed_maze(maze_open(name, false, diagnostics), diagnostics);
        return;
    }
    Source *const source =
        source_open(name, is_bundled(name, SOURCE_MAZE) ? SOURCE_MAZE : SOURCE_GHOST, diagnostics);
    if (source && looks_like_maze(source)) {
        check_parsed_maze(maze_parse(source, false, diagnostics), diagnostics);
        return;
    }
    Program *const program = ghost_assemble(source, defines, diagnostics);
    Flow *const flow = program ? flow_analyse(program) : NULL;
    if (flow)
        check_ghost(flow, diagnostics);
    free(flow);
    program_free(program);
}

static void format_findings(Text *out, Diagnostics *diagnostics, const char *file, const Options *options) {
    const size_t folded = options->notes || options->json ? 0 : fold_notes(diagnostics);
    for (size_t i = 0; options->json && i < diagnostics->list.count; i++)
        json_add_line(out, json_of_diagnostic(&diagnostics->list.items[i]));
    if (!options->json)
        diagnostics_format(diagnostics, out);
    format_folded(out, file, folded);
}

int check_main(const Options *options) {
    int status = EXIT_SUCCESS;
    Defines defines = defines_copy(&options->defines);
    for (size_t i = 0; i < options->operands.count; i++) {
        Diagnostics diagnostics = {0};
        Text text = {0};
        check_file(options->operands.items[i], &defines, &diagnostics);
        if (i + 1 == options->operands.count)
            report_unused_defines(&defines, &diagnostics);
        format_findings(&text, &diagnostics, options->operands.items[i], options);
        emit(diagnostics.errors && !options->json ? stderr : stdout, &text);
        if (diagnostics.errors)
            status = EXIT_BAD_INPUT;
        else if (diagnostics.warnings && status == EXIT_SUCCESS)
            status = EXIT_FINDINGS;
        diagnostics_free(&diagnostics);
    }
    defines_free(&defines);
    return status;
}
