/* Runs each file of transcripts/, and the tutorial, in a copy of data/, and compares what it prints.
 *
 *   $ ghostdbg ARG...   with no subcommand or --batch: opens the debugger, in this process
 *   $ COMMAND           runs in the shell; a status other than 0 shows as [exit N]
 *   (ghostdbg) COMMAND  goes to the debugger, and so does >COMMAND
 *   ## text             is a comment
 *
 * In Markdown, only `console` blocks count, and a `diff` block is what the next `edit` does.
 * With UPDATE=1 in the environment, each file is rewritten with what happened. */
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include "base/file.h"
#include "cli/options.h"
#include "command/saved/script.h"
#include "tests/support/support.h"

typedef struct {
    Text actual;
    Console *console;
} Run;

static const char *after(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static void run_shell(const char *command, Text *output) {
    char *const merged = xformat("exec 2>&1 </dev/null; %s", command);
    FILE *const pipe = checked(popen(merged, "r")); // NOLINT(cert-env33-c): running shell lines is the job
    char chunk[4096];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, pipe));)
        text_append(output, chunk, size);
    const int status = pclose(pipe);
    if (status)
        text_printf(output, "[exit %d]\n", WEXITSTATUS(status));
    free(merged);
}

static void close_debugger(Run *run) {
    if (run->console)
        console_free(run->console);
    run->console = NULL;
}

static bool open_debugger(Run *run, const char *command) {
    wordexp_t words;
    if (!after(command, "ghostdbg") || wordexp(command, &words, WRDE_NOCMD) != 0)
        return false;
    Options options;
    Text error = {0};
    const bool debugging = options_parse(&options, (int)words.we_wordc, words.we_wordv, &error) &&
                           options.subcommand == DEBUG && !options.batch && !options.help && !options.version;
    if (debugging) {
        const MatchOptions match_options = options_for_match(&options);
        close_debugger(run);
        run->console = console_of(checked(match_open(&match_options, &(Diagnostics){0})), MEGABYTE,
                                  capturing(&run->actual));
        for (size_t i = 0; i < options.startup.count; i++)
            assert_true((options.startup.items[i].is_file ? console_source : console_execute)(
                run->console, options.startup.items[i].text));
    }
    text_free(&error);
    options_free(&options);
    wordfree(&words);
    return debugging;
}

static void run_line(Run *run, const char *line) {
    const char *const shell = after(line, "$ ");
    const char *const typed =
        run->console && console_is_collecting(run->console) ? after(line, ">") : after(line, "(ghostdbg)");
    if (shell || typed || after(line, "## "))
        text_printf(&run->actual, "%s\n", line);
    if (shell && !open_debugger(run, shell))
        run_shell(shell, &run->actual);
    if (typed)
        console_enter(run->console, typed);
}

/* A diff block is two lines: the old one or the one before, and then the new one. */
static void prepare_edit(const char *first, const char *second) {
    Text script = {0};
    Text error = {0};
    text_printf(&script, "s/^%s$/%s%s/\n", first + 1, *first == '-' ? "" : "&\\n", second + 1);
    assert_true(file_replace("edit.sed", &script, &error));
    text_free(&script);
}

static void run_file(Run *run, const char *path) {
    Source *const source = checked(source_open_file(path, SOURCE_SCRIPT, &(Diagnostics){0}));
    bool live = !strstr(source_basename(source), ".md");
    for (int number = 1; number <= source_line_count(source); number++) {
        const char *const line = source_line(source, number);
        if (live && !after(line, "```"))
            run_line(run, line);
        else
            text_printf(&run->actual, "%s\n", line);
        if (after(line, "```diff"))
            prepare_edit(source_line(source, number + 1), source_line(source, number + 2));
        if (after(line, "```"))
            live = after(line, "```console");
    }
    close_debugger(run);
    source_free(source);
}

static void transcript_matches(void **state) {
    const char *const path = *state;
    char folder[] = "/tmp/ghostdbg-test-XXXXXX";
    Run run = {0};
    Text problems = {0};
    assert_int_equal(chdir(checked(mkdtemp(folder))), 0);
    setenv("TRANSCRIPT", path, 1);
    setenv("FOLDER", folder, 1);
    run_shell("cp -r \"$SOURCE_DIR/tests/data/.\" . && chmod -R u+w .", &problems);
    run_file(&run, path);
    assert_true(file_replace(getenv("UPDATE") ? path : "actual", &run.actual, &problems));
    run_shell("[ -n \"$UPDATE\" ] || diff -u \"$TRANSCRIPT\" actual; cd / && rm -r \"$FOLDER\"", &problems);
    assert_int_equal(chdir("/"), 0);
    fputs(text_string(&problems), stdout);
    assert_int_equal(problems.length, 0);
    text_free(&run.actual);
}

int main(void) {
    char *const folder = path_beside(".", checked(getenv("GHOSTDBG")));
    char *const search = xformat("%s:%s", folder, getenv("PATH"));
    setenv("PATH", search, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("VISUAL", "edit() { sed -i -f edit.sed \"$2\"; }; edit", 1);
    glob_t files;
    glob(source_path("tests/transcripts/*.txt"), 0, NULL, &files);
    glob(source_path("docs/tutorial.md"), GLOB_APPEND | GLOB_NOCHECK, NULL, &files);
    struct CMUnitTest *const tests = xcalloc(files.gl_pathc, sizeof *tests);
    for (size_t i = 0; i < files.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){strrchr(files.gl_pathv[i], '/') + 1, transcript_matches, NULL, NULL,
                                       files.gl_pathv[i]};
    const int failures =
        files.gl_pathc > 1 ? _cmocka_run_group_tests("transcripts", tests, files.gl_pathc, NULL, NULL) : 1;
    free(tests);
    globfree(&files);
    free(search);
    free(folder);
    return failures;
}
