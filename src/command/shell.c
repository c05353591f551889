/* The commands that start the shell. The shell runs only what the user typed for it: a command's output
 * reaches it as standard input, never as code. */
#include "command/handlers.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

#include "command/child_process.h"
#include "console/arguments.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "debug/values.h"

enum { SIGNALLED = 128 }; /* a shell's status for a killed process is this plus the signal */

/* As in gdb, a command that fails in the shell is no error here. */
static bool run_in_shell(Console *console, const char *line, FILE *input) {
    const char *const chosen = getenv("SHELL");
    char option[] = "-c";
    char *arguments[] = {xstrdup(chosen && *chosen ? chosen : "/bin/sh"), *line ? option : NULL,
                         xstrdup(line), NULL};
    int status = 0;
    const bool ran = run_child(console, (Child){arguments, input, !*line}, &status);
    free(arguments[0]);
    free(arguments[2]);
    if (!ran)
        return false;
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    return session_keep_named(console->session, "_shell_exitcode", code, &console->error);
}

/* The variant is `make`, which is short for `shell make`. */
bool run_shell(Console *console, const Command *command, const char *arguments) {
    char *const line = xformat("%s%s", command->variant ? "make " : "", arguments);
    const bool ran = run_in_shell(console, line, NULL);
    free(line);
    return ran;
}

/* The output waits in a file, so neither side can block the other, and a failed command starts no shell. */
static bool pipe_through(Console *console, const char *line, const char *shell_line) {
    FILE *const outer = console->redirection.pipe;
    FILE *const file = tmpfile();
    if (!file)
        return reject(console, "Cannot make a file for the output: %s.", strerror(errno));
    console->redirection.pipe = file;
    bool succeeded = console_run_line(console, line);
    console->redirection.pipe = outer;
    if (succeeded && (ferror(file) || fflush(file) != 0 || fseek(file, 0, SEEK_SET) != 0))
        succeeded = reject(console, "Cannot keep the output: %s.", strerror(errno));
    if (succeeded)
        succeeded = run_in_shell(console, shell_line, file);
    fclose(file);
    return succeeded;
}

/* The first bar outside a string. The operators || and |= do not count, or the rest of an expression would
 * reach the shell. */
static const char *find_bar(const char *text) {
    for (bool quoted = false; *text; text++) {
        if (*text == '|' && !quoted && text[1] != '|' && text[1] != '=')
            return text;
        quoted ^= *text == '"';
        text += (*text == '\\' && text[1]) || (*text == '|' && text[1] == '|');
    }
    return NULL;
}

bool run_pipe(Console *console, const Command *command, const char *arguments) {
    const bool has_delimiter = take_word(&arguments, "-d");
    char *const delimiter = has_delimiter ? xstrndup(arguments, strcspn(arguments, " \t")) : xstrdup("|");
    const char *const start = has_delimiter ? skip_spaces(arguments + strlen(delimiter)) : arguments;
    const char *const middle = has_delimiter ? strstr(start, delimiter) : find_bar(start);
    const char *const shell_line = middle ? skip_spaces(middle + strlen(delimiter)) : "";
    size_t length = middle ? (size_t)(middle - start) : 0;
    while (length && space_length(start + length - 1))
        length--;
    char *const line = xstrndup(start, length);
    const bool succeeded =
        *line && *shell_line ? pipe_through(console, line, shell_line) : reject_usage(console, command);
    free(line);
    free(delimiter);
    return succeeded;
}
