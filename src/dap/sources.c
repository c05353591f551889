#include "dap/sources.h"

#include <string.h>

#include "base/file.h"

/* It comes from the text, so that it never means another file, even in another game. */
static int reference_of(const Source *source) {
    return 1 + (int)(source->hash % (INT32_MAX / 2));
}

static const Program *program_at(const Adapter *adapter, int index) {
    return session_match(session_of(adapter))->programs[index];
}

/* A path that is absolute already stays as the editor knows it, links and all. */
json_t *file_json(const char *name) {
    const char *const slash = strrchr(name, '/');
    char *const real = *name == '/' && !strstr(name, "/.") ? NULL : realpath(name, NULL);
    json_t *const source = json_pack("{so so}", "name", json_text(slash ? slash + 1 : name), "path",
                                     json_text(real ? real : name));
    free(real);
    return source;
}

json_t *source_json(const Adapter *adapter, int program, int file) {
    const Source *const source = program_file(program_at(adapter, program), file);
    if (source->provenance == FROM_FILE)
        return file_json(source->name);
    return json_pack("{so si ss}", "name", json_text(source_basename(source)), "sourceReference",
                     reference_of(source), "origin", source->provenance == FROM_BUNDLE ? "bundled" : "pipe");
}

void set_line(const Adapter *adapter, json_t *object, const char *source_key, int program, FileLine line) {
    json_object_set_new(object, source_key, source_json(adapter, program, line.file));
    json_object_set_new(object, "line", json_integer(line.line - 1 + adapter->first_line));
}

int find_file(const Adapter *adapter, const json_t *source, int program) {
    const Program *const code = program_at(adapter, program);
    const int reference = integer_in(source, "sourceReference");
    const char *const path =
        *string_in(source, "path") ? string_in(source, "path") : string_in(source, "name");
    for (int file = 0; file < program_file_count(code); file++) {
        const Source *const own = program_file(code, file);
        const bool has_path =
            own->provenance == FROM_FILE ? file_same(own->name, path) : strcmp(own->name, path) == 0;
        if (reference > 0 ? reference == reference_of(own) : has_path)
            return file;
    }
    return NO_FILE;
}

bool has_changed_on_disk(const Adapter *adapter, const json_t *source) {
    const Setup *const setup = &session_match(session_of(adapter))->setup;
    for (int program = 0; program < setup->program_count; program++) {
        const int file = find_file(adapter, source, program);
        const Source *const own = file == NO_FILE ? NULL : program_file(setup->programs[program], file);
        if (own)
            return own->provenance == FROM_FILE && source_changed(own, SOURCE_GHOST);
    }
    return false;
}

bool answer_source(Adapter *adapter, const json_t *arguments, json_t *body) {
    const json_t *const source =
        integer_in(arguments, "sourceReference") > 0 ? arguments : json_object_get(arguments, "source");
    for (int program = 0; program < session_match(session_of(adapter))->setup.program_count; program++) {
        const int file = find_file(adapter, source, program);
        if (file == NO_FILE)
            continue;
        Text content = {0};
        source_format(&content, program_file(program_at(adapter, program), file));
        json_object_set_new(body, "content", json_text(text_string(&content)));
        json_object_set_new(body, "mimeType", json_string("text/x-ghost"));
        text_free(&content);
        return true;
    }
    return refuse_request(adapter, "No ghost has that source.");
}
