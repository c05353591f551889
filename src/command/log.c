/* A log is appended to or overwritten, so a mistake such as `set logging file a.g` could ruin a ghost. A file
 * that has content is therefore refused if the session uses it. Unless it is known to be a log, it is also
 * refused if its extension or its lines look like those of a ghost, a maze or a script. */
#include "command/log.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "asm/source_map.h"
#include "asm/vocabulary.h"
#include "base/file.h"
#include "console/arguments.h"
#include "console/command.h"
#include "console/output.h"

static bool is_in_use(const Console *console, const char *path) {
    const Match *const match = session_match(console->session);
    for (int i = 0; i < match->setup.program_count; i++)
        for (int file = 0; file < program_file_count(match->programs[i]); file++)
            if (file_same(program_file(match->programs[i], file)->name, path))
                return true;
    return file_same(match->maze->source->name, path) || file_same(match->lambdaman->name, path) ||
           (console->script.path && file_same(console->script.path, path));
}

static bool has_source_extension(const char *path) {
    static const char *const extensions[] = {".g", ".ghc", ".gcc", ".gdb", ".inc"};
    const char *const dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

static bool has_log_name(const char *path) {
    const char *const name = path_base(path);
    const char *const dot = strrchr(name, '.');
    return strcmp(name, DEFAULT_LOG) == 0 || strcasecmp(dot ? dot + 1 : name, "log") == 0;
}

typedef enum {
    LINE_EMPTY, /* or a comment, a label, or one letter, which may be a command or a register */
    LINE_MAZE,
    LINE_MACROS, /* it defines or includes some, so that any later line may use one */
    LINE_CODE,   /* an instruction, a definition, a statement or a command */
    LINE_OTHER,  /* anything else, such as the debugger's output */
} LineKind;

static LineKind kind_of_line(const Command *commands, const char *line) {
    if (strncmp(line, "###", 3) == 0 && !line[strspn(line, "# ")])
        return LINE_MAZE;
    Token word = lex(line);
    if (isdigit((unsigned char)*word.start) && strchr(line, '=')) /* a display */
        return LINE_OTHER;
    while (word.kind == TOKEN_WORD && lex_after(word).kind == TOKEN_COLON)
        word = lex_after(lex_after(word));
    if (word.kind == TOKEN_END || *word.start == '#')
        return LINE_EMPTY;
    if (keyword_of(word) == KEY_MACRO || keyword_of(word) == KEY_INCLUDE)
        return LINE_MACROS;
    if (lex_after(word).kind == TOKEN_DEFINE) /* `$1 = 5` is what `print` writes */
        return *word.start == '$' && isdigit((unsigned char)word.start[1]) ? LINE_OTHER : LINE_CODE;
    if (command_name_length(word.start) == 1)
        return LINE_EMPTY;
    /* The debugger's own lines begin with a capital, as in "Ghost 0, tick 130". */
    char *const name = xstrndup(word.start, command_name_length(word.start));
    const bool is_command = islower((unsigned char)*name) && command_named(commands, name);
    free(name);
    const bool is_statement =
        opcode_of(word) >= 0 || keyword_of(word) != NO_KEYWORD || is_definition_keyword(word);
    return is_command || is_statement ? LINE_CODE : LINE_OTHER;
}

/* A log has no header, and an unfinished ghost may not assemble, so this counts the kinds of lines. */
static bool looks_like_source(const Console *console, const char *path) {
    Diagnostics ignored = {0};
    Source *const source = source_open_file(path, SOURCE_SCRIPT, &ignored);
    int counts[LINE_OTHER + 1] = {0};
    LineKind first = LINE_EMPTY;
    for (int line = 1; source && line <= source_line_count(source); line++) {
        const LineKind kind = kind_of_line(console->commands, source_line(source, line));
        if (first == LINE_EMPTY)
            first = kind;
        counts[kind]++;
    }
    source_free(source);
    diagnostics_free(&ignored);
    if (first == LINE_MAZE)
        return counts[LINE_OTHER] < counts[LINE_MAZE];
    if (first == LINE_OTHER)
        return counts[LINE_CODE] > counts[LINE_OTHER];
    return counts[LINE_MACROS] || 3 * counts[LINE_CODE] > counts[LINE_OTHER];
}

static bool would_ruin(const Console *console, const char *path) {
    const char *const written = console->redirection.written_log;
    if (!file_has_content(path))
        return false;
    if (is_in_use(console, path))
        return true;
    if (has_log_name(path) || (written && file_same(written, path)))
        return false;
    return has_source_extension(path) || looks_like_source(console, path);
}

static bool open_log(Console *console) {
    Redirection *const redirection = &console->redirection;
    if (would_ruin(console, redirection->log_path))
        return reject(
            console,
            "%s seems to be a ghost, a maze or a script, so it was not logged to. Choose a name that "
            "ends in .log.",
            redirection->log_path);
    FILE *const log = fopen(redirection->log_path, redirection->overwrites ? "we" : "ae");
    if (!log)
        return reject(console, "Cannot log to %s: %s.", redirection->log_path, strerror(errno));
    notify(console, "%s output to %s.\n", redirection->redirects ? "Redirecting" : "Copying",
           redirection->log_path);
    redirection->log = log;
    free(redirection->written_log);
    redirection->written_log = xstrdup(redirection->log_path);
    return true;
}

bool log_switch(Console *console, bool on) {
    Redirection *const redirection = &console->redirection;
    if (on == (redirection->log != NULL))
        return true;
    if (on) {
        const bool opened = open_log(console);
        console->exit.bad_input |= !opened;
        return opened;
    }
    fclose(redirection->log); /* it was flushed after each write */
    redirection->log = NULL;
    notify(console, "Done logging to %s.\n", redirection->log_path);
    return true;
}

bool log_set_path(Console *console, const char *arguments) {
    Redirection *const redirection = &console->redirection;
    if (redirection->log)
        return reject(console, "Already logging to %s; 'set logging enabled off' first.",
                      redirection->log_path);
    char *const path = read_path(console, arguments);
    if (path) {
        free(redirection->log_path);
        redirection->log_path = path;
    }
    return path;
}
