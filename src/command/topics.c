/* The tables of the commands whose first argument is a topic: set, show, save and info. */
#include "command/handlers.h"
#include "command/table.h"

// clang-format off
const Command settings[] = {
    {.name = "trace", .usage = "all|selected|none", .run = set_trace, .completes = COMPLETES_WORDS,
     .words = "all selected none", .help = "Whose int 8 and DBUG lines are shown."},
    {.name = "logging", .usage = "enabled on|off | file FILE | overwrite on|off | redirect on|off",
     .run = set_logging, .completes = COMPLETES_WORDS, .words = "enabled file overwrite redirect on off",
     .help = "Copy all output to a file.\nThat is gdb.txt unless 'file' names another. It is added to, "
             "unless 'overwrite' is on. With 'redirect', only errors are shown as well."},
    {.name = "pagination", .usage = "on|off", .run = set_switch, .variant = SETTING_PAGINATION,
     .completes = COMPLETES_WORDS, .words = "on off", .help = "Whether the screen pages long output."},
    {.name = "height", .usage = "N|unlimited", .run = set_height,
     .help = "0 or unlimited switches that off."},
    {.name = "confirm", .usage = "on|off", .run = set_switch, .variant = SETTING_CONFIRM,
     .completes = COMPLETES_WORDS, .words = "on off", .help = "Either way, ghostdbg asks no questions."},
    {.name = "trace-commands", .usage = "on|off", .run = set_switch, .variant = SETTING_TRACE_COMMANDS,
     .completes = COMPLETES_WORDS, .words = "on off", .help = "Print each command before it runs."},
    {.name = "listsize", .usage = "N|unlimited", .run = set_number, .variant = SETTING_LIST_SIZE,
     .help = "The lines that 'list' shows."},
    {.name = "max-user-call-depth", .usage = "N", .run = set_number, .variant = SETTING_MAX_CALLS,
     .help = "How deep your commands may call one another, up to 1024."},
    {.name = "prompt", .usage = "TEXT", .run = set_prompt, .help = "The prompt."},
    {.name = "exec-direction", .usage = "forward|reverse", .run = set_direction, .completes = COMPLETES_WORDS,
     .words = "forward reverse",
     .help = "With reverse, step, next, finish, move, choice and continue go backwards."},
    {.name = "print",
     .aliases = "width verbose editing history style breakpoint disassembly-flavor disassemble-next-line "
                "can-use-hw-watchpoints debuginfod startup-with-shell startup-quietly "
                "disable-randomization non-stop language auto-load backtrace step-mode interactive-mode "
                "complaints record tui max-completions max-value-size", .usage = "...", .run = set_nothing,
     .flags = RARE, .help = "This and gdb's other settings of looks are accepted, and have no effect."},
    /* Saved sessions use these. */
    {.name = "next-stop", .run = restore_number, .variant = NEXT_STOP, .flags = HIDDEN},
    {.name = "next-display", .run = restore_number, .variant = NEXT_DISPLAY, .flags = HIDDEN},
    {.name = "next-skip", .run = restore_number, .variant = NEXT_SKIP, .flags = HIDDEN},
    {.name = "entered-uses", .run = restore_number, .variant = ENTERED_USES, .flags = HIDDEN},
    {.name = "announced", .run = restore_flag, .variant = ANNOUNCED, .flags = HIDDEN},
    {.name = "at-choice", .run = restore_flag, .variant = AT_CHOICE, .flags = HIDDEN},
    {.name = "hits", .run = restore_hits, .flags = HIDDEN},
    {0},
};

const Command show_topics[] = {
    {.name = "values", .usage = "[N|+]", .run = show_values, .flags = RARE,
     .help = "The last ten values printed, those around $N, or the next ten."},
    {.name = "convenience", .run = show_convenience, .flags = RARE, .help = "The $names."},
    {.name = "user", .usage = "[NAME]", .run = show_user, .completes = COMPLETES_COMMAND, .flags = RARE,
     .help = "The lines of your commands."},
    {.name = "version", .run = show_version, .flags = RARE, .help = "That of ghostdbg."},
    {0},
};

const Command save_topics[] = {
    {.name = "session", .usage = "FILE", .run = save_session, .completes = COMPLETES_FILE,
     .help = "The game at this moment, with all that you have set."},
    {.name = "breakpoints", .usage = "FILE", .run = save_breakpoints, .completes = COMPLETES_FILE,
     .flags = RARE, .help = "Every stop, for 'source' to set in any game."},
    {.name = "source", .usage = "FILE", .run = save_named_source, .completes = COMPLETES_FILE, .flags = RARE,
     .help = "The selected ghost as a new source, with the names that you have given."},
    {0},
};

const Command info_topics[] = {
    {.name = "breakpoints", .aliases = "b", .run = info_breakpoints, .help = "Every stop, with its hits."},
    {.name = "watchpoints", .run = info_watchpoints, .help = "The watchpoints alone."},
    {.name = "registers", .aliases = "r all-registers", .usage = "[NAME...]", .run = info_registers,
     .help = "The selected ghost's registers."},
    {.name = "variables", .run = info_variables, .variant = true, .help = "Its named cells and constants."},
    {.name = "locals", .run = info_variables, .flags = RARE,
     .help = "Those of this proc or macro or, outside them, the global ones."},
    {.name = "labels", .aliases = "l", .run = info_labels, .help = "Its program's labels."},
    {.name = "ghosts", .aliases = "threads", .run = info_ghosts,
     .help = "Every ghost, and how its runs have ended."},
    {.name = "game", .run = info_game, .help = "The score, the clocks and Lambda-Man."},
    {.name = "lambdaman", .run = info_lambdaman, .flags = RARE,
     .help = "Where he is and is going, and what his program has used, failed at and printed."},
    {.name = "maze", .run = info_maze, .help = "The maze, and the squares that this run has probed."},
    {.name = "moment", .run = info_moment, .help = "The present, the marks and the history."},
    {.name = "profile", .usage = "[run|lines]", .run = info_profile,
     .help = "Where the steps go: in the typical and the worst run so far, in this run, or line by line."},
    {.name = "size", .run = info_size, .help = "Where the instructions and the memory go, and what would save some."},
    {.name = "display", .run = info_display, .help = "The displays."},
    {.name = "pins", .run = info_pins, .flags = RARE, .help = "The pins, and where they are."},
    {.name = "windows", .run = info_windows, .flags = RARE, .help = "The screen's panes."},
    {.name = "warnings", .run = info_warnings, .help = "What 'ghostdbg check' says of the ghosts."},
    {.name = "frame", .aliases = "f", .run = info_frame, .flags = RARE,
     .help = "The selected frame, and those beside it."},
    {.name = "args", .run = info_args, .flags = RARE, .help = "The arguments of its macro."},
    {.name = "stack", .aliases = "s", .usage = "[N]", .run = run_backtrace, .flags = RARE,
     .help = "The same as 'backtrace'."},
    {.name = "line", .usage = "[LOC]", .run = info_line, .completes = COMPLETES_LOCATION, .flags = RARE,
     .help = "The addresses of a line."},
    {.name = "source", .run = info_source, .flags = RARE, .help = "The present file."},
    {.name = "sources", .run = info_sources, .flags = RARE, .help = "Every file of every program."},
    {.name = "symbol", .usage = "ADDRESS", .run = info_symbol, .completes = COMPLETES_EXPRESSION,
     .flags = RARE, .help = "The label and the variable at an address."},
    {.name = "address", .usage = "NAME", .run = info_address, .completes = COMPLETES_EXPRESSION,
     .flags = RARE, .help = "What a name is, and where."},
    {.name = "functions", .usage = "[REGEX]", .run = info_functions, .completes = COMPLETES_LOCATION,
     .flags = RARE, .help = "The subroutines, macros and other labels, or those that match."},
    {.name = "uses", .usage = "NAME", .run = info_uses, .completes = COMPLETES_EXPRESSION, .flags = RARE,
     .help = "Where a cell is read or written, or a label jumped to."},
    {.name = "skip", .run = info_skip, .flags = RARE, .help = "What 'step' passes over."},
    {.name = "checkpoints", .run = info_checkpoints, .flags = RARE, .help = "The checkpoints."},
    {0},
};
// clang-format on
