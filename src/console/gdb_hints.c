#include "console/gdb_hints.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

#define HISTORY "All history is always kept: use 'reverse-step', 'reverse-continue' or 'goto'."
#define PROCESS \
    "The game runs inside ghostdbg: 'game' opens another, and 'run' or 'start' begins this one again."
#define SIGNALS "Ghosts get no signals: 'catch' stops on faults and other events."

static const GdbHint hints[] = {
    {NULL, "record", HISTORY},
    {NULL, "attach detach target disconnect kill inferior add-inferior clone-inferior", PROCESS},
    {NULL, "file exec-file symbol-file add-symbol-file load sharedlibrary",
     "'game ghost \"FILE\"' opens a ghost, and 'reload' follows edits to it."},
    {NULL, "core-file generate-core-file gcore dump restore",
     "'save session FILE' keeps a game, and 'source FILE' opens it."},
    {NULL, "signal handle queue-signal", SIGNALS},
    {NULL, "bookmark goto-bookmark", "Use 'mark NAME' and 'goto NAME'."},
    {NULL, "call compile",
     "Subroutines cannot be called from the prompt: use 'jump', or 'print' for an expression."},
    {NULL, "python py python-interactive guile",
     "Script with 'define', 'if' and 'while', or 'pipe' output to a program."},
    {NULL, "trace ftrace strace tstart tstop tfind tdump tvariable actions collect",
     "Use 'dprintf', or 'set trace' for the lines of int 8."},
    {NULL, "directory path cd",
     "Files are found from the folder where ghostdbg started, and includes from the file that names them."},
    {NULL, "find", "Use 'x/256x 0' to see all memory, or 'search' for the source."},
    {NULL, "macro", "Macros are frames: use 'backtrace', 'info args' or 'info uses NAME'."},
    {NULL, "interrupt", "Ctrl-C stops any motion."},
    {NULL, "refresh update", "Ctrl-L draws the screen again."},
    {NULL, "explore", "Use 'info variables', 'ptype' or 'origin'."},
    {NULL, "unset tty", "Ghosts have no environment or terminal: -D gives them constants."},
    {NULL, "maintenance mt", "Use 'info moment', 'info game' or 'info profile'."},
    {NULL, "dont-repeat", "An empty line repeats only the command that was typed."},
    {NULL, "with", "Use 'set'."},
    {NULL, "taas faas tfaas", "Use 'thread apply all -s', or 'backtrace full'."},
    {"info", "signals handle", SIGNALS},
    {"info", "record", HISTORY},
    {"info", "bookmarks", "Use 'mark' or 'info checkpoints'."},
    {"info", "proc program inferiors target files sharedlibrary auxv os",
     "Use 'info game' or 'info sources'."},
    {"info", "types scope macros", "Use 'info variables', 'info functions' or 'ptype'."},
    {"info", "float vector", "There are only bytes: use 'info registers'."},
    {"set", "args environment cwd inferior-tty",
     "Ghosts take no arguments: -D, or 'define' in 'game', gives them constants."},
    {"set", "radix output-radix input-radix", "Use a format, as in 'print/x', and 0x before a number."},
    {"set", "scheduler-locking follow-fork-mode detach-on-fork",
     "The game decides who runs: 'ghost N' after a stop limits it to one ghost."},
    {"show", "commands", "Use the Up key or Ctrl-R."},
    {"show", "args environment", "Use 'info game'."},
    {"save", "tracepoints gdb-index", "Use 'save breakpoints' or 'save session'."},
};

const GdbHint *find_gdb_hint(const char *parent, const char *word) {
    const size_t length = strlen(word);
    for (const GdbHint *hint = hints; hint < hints + COUNT(hints); hint++) {
        if (strcmp(parent ? parent : "", hint->parent ? hint->parent : "") != 0)
            continue;
        for (const char *name = hint->names; *name; name = skip_spaces(name + strcspn(name, " ")))
            if (length <= strcspn(name, " ") && length >= MIN(strcspn(name, " "), 3) &&
                strncasecmp(name, word, length) == 0)
                return hint;
    }
    return NULL;
}
