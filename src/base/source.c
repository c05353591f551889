#include "base/source.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/bundle.h"
#include "base/file.h"
#include "base/random.h"
#include "base/text.h"

static const struct {
    const char *noun;
    size_t megabytes;
} kinds[] = {
    [SOURCE_GHOST] = {"ghost", 1},
    [SOURCE_MAZE] = {"maze", 1},
    [SOURCE_LAMBDAMAN] = {"Lambda-Man program", 128},
    [SOURCE_SCRIPT] = {"script", 16},
};

enum { MAX_LINES = 1 << 24 };

size_t source_size_limit(SourceKind kind) {
    return kinds[kind].megabytes << 20;
}

static bool starts_with(const Text *text, const char *prefix) {
    return strncmp(text_string(text), prefix, strlen(prefix)) == 0;
}

static void add_line(Source *source, char *start, char *end) {
    source->has_carriage_returns |= *end == '\r';
    for (; end > start && end[-1] == '\r'; end--)
        source->has_carriage_returns = true;
    /* NUL becomes DEL, which does not end the string: a comment may hold it, and readers refuse it
     * elsewhere. */
    for (char *nul = start; (nul = memchr(nul, '\0', (size_t)(end - nul)));)
        *nul = '\x7f';
    *end = '\0';
    source->hash = hash_bytes(source->hash, start, (size_t)(end - start) + 1);
    PUSH(source->lines, start);
}

/* Takes over the text's memory. */
static Source *split_lines(const char *name, Text *text, Diagnostics *diagnostics) {
    Source *const source = xcalloc(1, sizeof *source);
    const bool utf16 = starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff");
    const size_t skipped = starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    const size_t size = text->length;
    *source =
        (Source){.name = xstrdup(name), .hash = HASH_START, .has_bom = skipped, .bytes = text_take(text)};
    char *const limit = source->bytes + size;
    const char newline = memchr(source->bytes, '\n', size) ? '\n' : '\r';
    for (char *start = source->bytes + skipped; start < limit && source->lines.count <= MAX_LINES;) {
        char *const found = memchr(start, newline, (size_t)(limit - start));
        char *const end = found ? found : limit;
        add_line(source, start, end);
        start = end + 1;
    }
    if (!utf16 && source->lines.count <= MAX_LINES)
        return source;
    if (utf16)
        report_error(diagnostics, (Place){.file = name, .line = 1, .column = 1},
                     "the file is in UTF-16; save it as UTF-8");
    else
        report_error(diagnostics, (Place){.file = name}, "the file has more than %d lines", MAX_LINES);
    source_free(source);
    return NULL;
}

Source *source_from_bytes(const char *name, const void *bytes, size_t size, Diagnostics *diagnostics) {
    Text text = {0};
    text_append(&text, bytes, size);
    return split_lines(name, &text, diagnostics);
}

static Source *read_file(FILE *file, const char *name, SourceKind kind, Diagnostics *diagnostics) {
    const size_t limit = source_size_limit(kind);
    Text text = {0};
    char chunk[1 << 16];
    for (size_t size = 0; text.length <= limit && (size = fread(chunk, 1, sizeof chunk, file));)
        text_append(&text, chunk, size);
    if (!ferror(file) && text.length <= limit)
        return split_lines(name, &text, diagnostics);
    if (ferror(file))
        report_error(diagnostics, (Place){.file = name}, "cannot read it: %s", strerror(errno));
    else
        report_error(diagnostics, (Place){.file = name}, "too big: the limit for a %s is %zu MiB",
                     kinds[kind].noun, kinds[kind].megabytes);
    text_free(&text);
    return NULL;
}

Source *source_next(FILE *stream, Place place, size_t longest, Diagnostics *diagnostics) {
    Text text = {0};
    for (int byte = 0; byte != '\n' && text.length <= longest && (byte = getc_unlocked(stream)) != EOF;)
        text_append(&text, &(char){(char)byte}, 1);
    if (ferror(stream))
        report_error(diagnostics, (Place){.file = place.file}, "cannot read it: %s", strerror(errno));
    else if (text.length > longest)
        report_error(diagnostics, place, "a line may have at most %zu bytes", longest);
    else if (text.length)
        return split_lines(place.file, &text, diagnostics);
    text_free(&text);
    return NULL;
}

static bool has_kind(const BundledFile *file, SourceKind kind) {
    return kind == (strstr(file->name, ".txt") ? SOURCE_MAZE : SOURCE_GHOST);
}

/* A file of the same name comes first, unless the name has the prefix. */
static const BundledFile *find_bundled(const char *name, SourceKind kind) {
    struct stat status;
    if (strncmp(name, BUNDLED_PREFIX, strlen(BUNDLED_PREFIX)) == 0)
        name += strlen(BUNDLED_PREFIX);
    else if (stat(name, &status) == 0 && !S_ISDIR(status.st_mode))
        return NULL;
    const size_t length = strlen(name);
    for (const BundledFile *file = bundled_files; file->name; file++)
        if (has_kind(file, kind) && strncmp(file->name, name, length) == 0 &&
            (file->name[length] == '\0' || file->name[length] == '.'))
            return file;
    return NULL;
}

bool is_bundled(const char *name, SourceKind kind) {
    return find_bundled(name, kind);
}

void list_bundled(Text *out, SourceKind kind) {
    const size_t start = out->length;
    for (const BundledFile *file = bundled_files; file->name; file++)
        if (has_kind(file, kind))
            text_printf(out, "%s%.*s", out->length > start ? ", " : "", (int)strcspn(file->name, "."),
                        file->name);
}

static void report_missing(const char *name, SourceKind kind, int cause, Diagnostics *diagnostics) {
    Text names = {0};
    if (cause == ENOENT && !strpbrk(name, "/."))
        list_bundled(&names, kind);
    report_error(diagnostics, (Place){.file = name}, "cannot open the %s: %s%s%s", kinds[kind].noun,
                 strerror(cause), names.length ? "; the bundled ones are " : "", text_string(&names));
    text_free(&names);
}

Source *source_open(const char *name, SourceKind kind, Diagnostics *diagnostics) {
    const BundledFile *const bundled = find_bundled(name, kind);
    if (!bundled)
        return source_open_file(name, kind, diagnostics);
    Source *const source = source_from_bytes(bundled->name, bundled->bytes, bundled->size, diagnostics);
    if (source)
        source->provenance = FROM_BUNDLE;
    return source;
}

Source *source_open_file(const char *name, SourceKind kind, Diagnostics *diagnostics) {
    FILE *const file = fopen(name, "rbe");
    if (!file) {
        report_missing(name, kind, errno, diagnostics);
        return NULL;
    }
    Source *const source = read_file(file, name, kind, diagnostics);
    struct stat status;
    if (source)
        source->provenance =
            fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? FROM_FILE : FROM_PIPE;
    fclose(file);
    return source;
}

void source_format(Text *out, const Source *source) {
    for (int line = 1; line <= source_line_count(source); line++)
        text_printf(out, "%s\n", source_line(source, line));
}

Source *source_reopen(const Source *source, Diagnostics *diagnostics) {
    return source->provenance == FROM_FILE ? source_open_file(source->name, SOURCE_GHOST, diagnostics)
                                           : source_copy(source, diagnostics);
}

Source *source_copy(const Source *source, Diagnostics *diagnostics) {
    Text text = {0};
    source_format(&text, source);
    Source *const copy = split_lines(source->name, &text, diagnostics);
    if (copy)
        copy->provenance = source->provenance;
    return copy;
}

void source_free(Source *source) {
    if (!source)
        return;
    free(source->name);
    free(source->bytes);
    free(source->lines.items);
    free(source);
}

const char *source_line(const Source *source, int line) {
    return line >= 1 && line <= source_line_count(source) ? source->lines.items[line - 1] : "";
}

int source_line_count(const Source *source) {
    return (int)source->lines.count;
}

const char *source_basename(const Source *source) {
    return path_base(source->name);
}
