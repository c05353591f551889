#include "command/log.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "analysis/check.h"
#include "asm/source_map.h"
#include "asm/vocabulary.h"
#include "base/file.h"
#include "command/arguments.h"
#include "command/command.h"
#include "command/output.h"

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

typedef enum {
    LINE_EMPTY, /* or a comment, a label or a definition, any of which a printf could have written too */
    LINE_WORK,  /* an instruction, a statement or a command */
    LINE_OTHER,
} LineKind;

static LineKind kind_of_line(const Command *commands, const char *line) {
    Token word = lex(line);
    while (word.kind == TOKEN_WORD && lex_after(word).kind == TOKEN_COLON)
        word = lex_after(lex_after(word));
    if (word.kind == TOKEN_END || *word.start == '#' || lex_after(word).kind == TOKEN_DEFINE)
        return LINE_EMPTY;
    /* The debugger's own lines begin with a capital, as in "Ghost 0, tick 130". */
    char *const name = xstrndup(word.start, command_name_length(word.start));
    const bool is_command =
        islower((unsigned char)*name) && strcmp(name, "x") != 0 && command_named(commands, name);
    free(name);
    return is_command || opcode_of(word) >= 0 || keyword_of(word) != NO_KEYWORD || is_definition_keyword(word)
               ? LINE_WORK
               : LINE_OTHER;
}

/* A log has no mark of its own, so this goes by the lines. A ghost may use macros on many of them. */
static bool looks_like_work(const Console *console, const char *path) {
    Diagnostics ignored = {0};
    Source *const source = source_open_file(path, SOURCE_SCRIPT, &ignored);
    int counts[LINE_OTHER + 1] = {0};
    for (int line = 1; source && line <= source_line_count(source); line++)
        counts[kind_of_line(console->commands, source_line(source, line))]++;
    const bool is_work = source && (2 * counts[LINE_WORK] > counts[LINE_OTHER] || looks_like_maze(source));
    source_free(source);
    diagnostics_free(&ignored);
    return is_work;
}

static bool may_log_to(Console *console, const char *path) {
    const char *const written = console->redirection.written_log;
    if (!file_has_content(path) || (written && file_same(written, path) && !is_in_use(console, path)))
        return true;
    return !(is_in_use(console, path) || has_source_extension(path) || looks_like_work(console, path)) ||
           reject(console,
                  "%s seems to be a ghost, a maze or a script, so it was not logged to. Choose another file.",
                  path);
}

static bool open_log(Console *console) {
    Redirection *const redirection = &console->redirection;
    if (!may_log_to(console, redirection->log_path))
        return false;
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
