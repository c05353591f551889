#include "asm/includes.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "asm/errors.h"
#include "asm/reader.h"
#include "asm/source_map.h"
#include "base/file.h"

enum { MAX_FILES = 64 };

static Source *already_read(const Assembly *assembly, const char *path) {
    Source *const own = assembly->program->source;
    if (own->provenance == FROM_FILE && file_same(own->name, path))
        return own;
    for (size_t i = 0; i < assembly->files.count; i++)
        if (assembly->files.items[i].source && file_same(assembly->files.items[i].path, path))
            return assembly->files.items[i].source;
    return NULL;
}

/* Only a regular file is opened, because a pipe or a device could block for ever. */
static OpenedFile open_file(const Assembly *assembly, char *path) {
    OpenedFile file = {.path = path, .source = already_read(assembly, path)};
    struct stat status;
    file.is_another_path = file.source;
    const Program *const earlier = assembly->options.earlier;
    for (size_t i = 0; !file.source && earlier && i < earlier->includes.count; i++)
        if (strcmp(earlier->includes.items[i]->name, path) == 0)
            file.source = source_copy(earlier->includes.items[i], &(Diagnostics){0});
    if (file.source)
        return file;
    const bool exists = stat(path, &status) == 0;
    const int cause = errno;
    if (exists && !S_ISREG(status.st_mode)) {
        file.problem = xstrdup("it is not a plain file");
        return file;
    }
    Diagnostics diagnostics = {0};
    file.source = source_open_file(path, SOURCE_GHOST, &diagnostics);
    if (!file.source)
        file.problem = xstrdup(exists ? diagnostics.list.items[0].message : strerror(cause));
    diagnostics_free(&diagnostics);
    return file;
}

/* Opens a file the first time that it is asked for. Takes over the path. Returns null past MAX_FILES. */
static const OpenedFile *find_file(Assembly *assembly, char *path) {
    size_t index = 0;
    while (index < assembly->files.count && strcmp(assembly->files.items[index].path, path) != 0)
        index++;
    if (index == assembly->files.count && index < MAX_FILES)
        PUSH(assembly->files, open_file(assembly, path));
    else
        free(path);
    return index < MAX_FILES ? &assembly->files.items[index] : NULL;
}

static int file_number(const Program *program, const Source *source) {
    int file = 0;
    while (file < program_file_count(program) && program_file(program, file) != source)
        file++;
    return file;
}

static bool is_being_read(const Assembly *assembly, int file) {
    for (size_t i = 0; i < assembly->pass.inputs.count; i++) {
        const SourceInput *const input = &assembly->pass.inputs.items[i];
        if (input->file == file && input->macro == NONE && !input->turns)
            return true;
    }
    return false;
}

/* A pipe or a bundled ghost has no folder, so its includes are in the current one. */
static char *path_of(const Assembly *assembly, const Token *string) {
    const Source *const from = program_file(assembly->program, assembly->pass.span.file);
    char *const name = xstrndup(string->start + 1, (size_t)string->length - 2);
    char *const path = path_beside(name, from->provenance == FROM_FILE ? from->name : "");
    free(name);
    return path;
}

static bool enter_file(Assembly *assembly, const Token *string) {
    Program *const program = assembly->program;
    if (string->kind != TOKEN_STRING)
        return complain_expected(assembly, string, "a file's name in quotes");
    const OpenedFile *const opened = find_file(assembly, path_of(assembly, string));
    if (!opened)
        return complain(assembly, string, "a ghost may include at most %d files", MAX_FILES);
    if (!opened->source)
        return complain(assembly, string, "cannot include %s: %s", opened->path, opened->problem);
    const int file = file_number(program, opened->source);
    if (is_being_read(assembly, file))
        return complain(assembly, string, "%s includes itself", opened->source->name);
    if (file == program_file_count(program))
        PUSH(program->includes, opened->source);
    SourceInput input = {.file = file, .last_line = source_line_count(opened->source), .macro = NONE};
    if (!assembly->options.hides_parameters_from_includes)
        input.bindings = reader_input(assembly)->bindings;
    reader_enter(assembly, input, SITE_INCLUDE, keywords[KEY_INCLUDE].name);
    return true;
}

void include_file(Assembly *assembly, const Token *head) {
    if (enter_file(assembly, head + 1))
        expect_end(assembly, head + 2);
    else
        assembly->pass.truncated = true;
}

void includes_free(Assembly *assembly) {
    for (size_t i = 0; i < assembly->files.count; i++) {
        const OpenedFile *const file = &assembly->files.items[i];
        if (!file->is_another_path &&
            file_number(assembly->program, file->source) == program_file_count(assembly->program))
            source_free(file->source);
        free(file->path);
        free(file->problem);
    }
    free(assembly->files.items);
}
