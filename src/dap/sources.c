#include "dap/sources.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "dap/drafts.h"
#include "debug/saves.h"

/* The reference is a hash of the text, so that it never means another file, even in another game. */
static int reference_of(const Source *source) {
    return 1 + (int)(source->hash % (INT32_MAX / 2));
}

static const Program *program_at(const Adapter *adapter, int index) {
    return session_match(session_of(adapter))->programs[index];
}

/* The editor knows a file by a path with its symbolic links. One that it has set breakpoints in is sure. */
json_t *file_json(const Adapter *adapter, const char *name) {
    const char *known = NULL;
    for (size_t i = 0; i < adapter->breakpoints.count && !known; i++) {
        const char *const path = string_in(adapter->breakpoints.items[i].source, "path");
        if (*path == '/' && file_same(path, name))
            known = path;
    }
    char *const path = known ? xstrdup(known) : path_absolute(name, adapter->folder);
    json_t *const source = json_pack("{so so}", "name", json_text(path_base(path)), "path", json_text(path));
    free(path);
    return source;
}

static json_t *source_json(const Adapter *adapter, int program, int file) {
    const Source *const source = program_file(program_at(adapter, program), file);
    if (source->provenance == FROM_FILE)
        return file_json(adapter, source->name);
    return json_pack("{so si ss}", "name", json_text(source_basename(source)), "sourceReference",
                     reference_of(source), "origin", source->provenance == FROM_BUNDLE ? "bundled" : "pipe");
}

void set_line(const Adapter *adapter, json_t *object, const char *source_key, int program, FileLine line) {
    const Versions *const draft =
        draft_versions(adapter, program_file(program_at(adapter, program), line.file));
    line.line = draft ? versions_follow(draft, (FileLine){MAIN_FILE, line.line}).line
                      : session_saved_line(session_of(adapter), program, line);
    json_object_set_new(object, source_key, source_json(adapter, program, line.file));
    json_object_set_new(object, "line", json_integer(line.line - 1 + adapter->first_line));
}

FollowedLine loaded_line(const Adapter *adapter, int program, int file, int client_line) {
    const Versions *const draft = draft_versions(adapter, program_file(program_at(adapter, program), file));
    const int line = client_line + 1 - adapter->first_line;
    if (line < 1)
        return (FollowedLine){line};
    return draft ? versions_follow_back(draft, (FileLine){MAIN_FILE, line})
                 : session_loaded_line(session_of(adapter), program, (FileLine){file, line});
}

static bool is_named_by(const Source *source, int reference, const char *path) {
    if (reference > 0)
        return reference == reference_of(source);
    return source->provenance == FROM_FILE ? file_same(source->name, path) : strcmp(source->name, path) == 0;
}

/* VS Code gives a hover's file as a URI if the folder is a remote one. The caller frees the result. */
static char *path_of(const json_t *source) {
    const char *const given = string_in(source, *string_in(source, "path") ? "path" : "name");
    const char *const host = *given == '/' ? NULL : strstr(given, "://");
    const char *rest = host ? strchr(host + strlen("://"), '/') : NULL;
    if (!rest)
        return xstrdup(given);
    Text path = {0};
    for (; *rest; rest++) {
        char byte = *rest;
        if (byte == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2])) {
            byte = (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16);
            rest += 2;
        }
        text_append(&path, &byte, 1);
    }
    return text_take(&path);
}

int find_file(const Adapter *adapter, const json_t *source, int program) {
    const Program *const code = program_at(adapter, program);
    const int reference = integer_in(source, "sourceReference");
    char *const path = path_of(source);
    int found = NO_FILE;
    for (int file = 0; file < program_file_count(code) && found == NO_FILE; file++)
        if (is_named_by(program_file(code, file), reference, path))
            found = file;
    free(path);
    return found;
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
