#include <string.h>

#include "analysis/check.h"
#include "base/json.h"
#include "cli/cli.h"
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

static void format_json(const Diagnostics *diagnostics, Text *out) {
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        json_add_line(out,
                      json_pack("{so si si ss ss? so}", "file", json_text(item->file), "line", item->line,
                                "column", item->column, "severity", severity_name(item->severity), "check",
                                item->check, "message", json_text(item->message)));
    }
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
        if (options->json)
            format_json(&diagnostics, &text);
        else
            diagnostics_format(&diagnostics, &text);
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
