#include "command/table.h"

#include "command/assignments.h"
#include "command/breakpoints.h"
#include "command/control.h"
#include "command/definitions.h"
#include "command/displays.h"
#include "command/edits.h"
#include "command/examine.h"
#include "command/frames.h"
#include "command/games.h"
#include "command/help.h"
#include "command/info.h"
#include "command/lambdaman.h"
#include "command/listings.h"
#include "command/lookups.h"
#include "command/maps.h"
#include "command/marks.h"
#include "command/motions.h"
#include "command/names.h"
#include "command/origin.h"
#include "command/pins.h"
#include "command/saved_session.h"
#include "command/saved_stops.h"
#include "command/script.h"
#include "command/settings.h"
#include "command/shell.h"
#include "command/skips.h"
#include "command/stop_list.h"
#include "command/values.h"
#include "command/why.h"
#include "command/windows.h"
#include "debug/motion.h"

#define HEADING(title) \
    { .name = "", .help = (title) }
#define MOTION(name, aliases, motion, traits, help) \
    { name, aliases, "[N]", run_motion, motion, COMPLETES_NOTHING, REPEATS | (traits), help }
#define STOP_TAIL " [ghost N] [if EXPR]"

// clang-format off
#define TOPIC(name, aliases, handler, help) {name, aliases, "", handler, 0, COMPLETES_NOTHING, 0, help}
#define RARE_TOPIC(name, aliases, usage, completes, handler, help) {name, aliases, usage, handler, 0, completes, YIELDS, help}
#define SWITCH(name, variant, help) {name, "", "on|off", set_switch, variant, COMPLETES_WORDS, 0, help, "on off"}

const Command settings[] = {
    {"trace", "", "all|selected|none", set_trace, 0, COMPLETES_WORDS, 0, "Whose int 8 and DBUG lines are shown.", "all selected none"},
    {"logging", "", "enabled on|off | file FILE | overwrite on|off | redirect on|off", set_logging, 0, COMPLETES_WORDS, 0,
        "Copy all output to a file.\nThat is gdb.txt unless 'file' names another. It is added to, unless 'overwrite' is on.\nWith 'redirect', only errors are shown as well.", "enabled file overwrite redirect on off"},
    SWITCH("pagination", SETTING_PAGINATION, "Whether the screen pages long output."),
    {"height", "", "N|unlimited", set_height, 0, COMPLETES_NOTHING, 0, "0 or unlimited switches that off."},
    SWITCH("confirm", SETTING_CONFIRM, "Either way, ghostdbg asks no questions."),
    SWITCH("trace-commands", SETTING_TRACE_COMMANDS, "Print each command before it runs."),
    {"listsize", "", "N|unlimited", set_number, SETTING_LIST_SIZE, COMPLETES_NOTHING, 0, "The lines that 'list' shows."},
    {"max-user-call-depth", "", "N", set_number, SETTING_MAX_CALLS, COMPLETES_NOTHING, 0, "How deep your commands may call one another, up to 1024."},
    {"prompt", "", "TEXT", set_prompt, 0, COMPLETES_NOTHING, 0, "The prompt."},
    {"exec-direction", "", "forward|reverse", set_direction, 0, COMPLETES_WORDS, 0, "With reverse, step, next, finish, move, choice and continue go backwards.", "forward reverse"},
    {"print", "width verbose editing history style breakpoint disassembly-flavor disassemble-next-line can-use-hw-watchpoints debuginfod "
        "startup-with-shell startup-quietly disable-randomization non-stop language auto-load backtrace step-mode interactive-mode complaints record tui max-completions max-value-size",
        "...", set_nothing, 0, COMPLETES_NOTHING, YIELDS, "This and gdb's other settings of looks are accepted, and have no effect."},
    {0},
};

static const Command show_topics[] = {
    RARE_TOPIC("values", "", "[N|+]", COMPLETES_NOTHING, show_values, "The last ten values printed, those around $N, or the next ten."),
    RARE_TOPIC("convenience", "", "", COMPLETES_NOTHING, show_convenience, "The $names."),
    RARE_TOPIC("user", "", "[NAME]", COMPLETES_COMMAND, show_user, "The lines of your commands."),
    RARE_TOPIC("version", "", "", COMPLETES_NOTHING, show_version, "That of ghostdbg."),
    {0},
};

static const Command save_topics[] = {
    RARE_TOPIC("session", "", "FILE", COMPLETES_FILE, save_session, "The game at this moment, with all that you have set."),
    RARE_TOPIC("breakpoints", "", "FILE", COMPLETES_FILE, save_breakpoints, "Every stop, for 'source' to set in any game."),
    {0},
};

const Command commands[] = {
    HEADING("Running"),
    {"run", "r", "", run_run, 0, COMPLETES_NOTHING, 0, "Go back to the start, dropping any changes, and continue."},
    {"start", "starti", "", run_run, true, COMPLETES_NOTHING, YIELDS, "Go back to the start, dropping any changes, and stay there."},
    MOTION("continue", "c fg", MOTION_CONTINUE, 0, "Run to the next stop, or the Nth."),
    MOTION("step", "s", MOTION_STEP, 0, "Execute one instruction of the selected ghost, or all that 'skip' passes over."),
    MOTION("stepi", "si", MOTION_INSTRUCTION, YIELDS, "Execute one instruction, whatever is skipped."),
    MOTION("next", "n ni nexti", MOTION_NEXT, 0, "Step, but over a call or a use of a macro."),
    MOTION("finish", "", MOTION_FINISH, 0, "Run out of the selected macro or call, or else out of this run."),
    MOTION("move", "m", MOTION_MOVE, 0, "Run to the start of the selected ghost's next run."),
    MOTION("choice", "", MOTION_CHOICE, YIELDS, "Run to the start of its next run that has more than one legal move."),
    {"until", "u advance", "[LOC]", run_until, 0, COMPLETES_LOCATION, REPEATS, "Run to LOC, or until this call returns. Alone, run to a later instruction."},
    {"animate", "", "[SPEED]", run_animate, 0, COMPLETES_NOTHING, REPEATS, "Play visibly, at SPEED moves a second, until a stop or a key."},
    {"ghost", "thread t", "[N] | apply all|N... [-q] [-c|-s] COMMAND", run_thread, 0, COMPLETES_NOTHING, 0, "Select a ghost, or run a command for several. Time does not move.\n"
        "'apply' takes them in the order in which they run. -q leaves out the headings;\n-c goes on after an error, and -s does so in silence.", "apply"},
    {"skip", "", "[function|file] [NAME] | delete|enable|disable [N...]", run_skip, 0, COMPLETES_LOCATION, YIELDS, "Make 'step' pass over a subroutine, a macro or a file; with no name, this one.", "function file delete enable disable"},

    HEADING("Going back"),
    MOTION("reverse-continue", "rc", MOTION_CONTINUE + BACKWARD, 0, "Run backwards to the previous stop."),
    MOTION("reverse-step", "rs", MOTION_STEP + BACKWARD, 0, "Take back one instruction of the selected ghost."),
    MOTION("reverse-stepi", "rsi", MOTION_INSTRUCTION + BACKWARD, YIELDS, "The same, whatever is skipped."),
    MOTION("reverse-next", "rn rni reverse-nexti", MOTION_NEXT + BACKWARD, 0, "Step back, but over a call or a use of a macro."),
    MOTION("reverse-finish", "rf", MOTION_FINISH + BACKWARD, 0, "Go back to this use of a macro or this call, or else to the start of this run."),
    MOTION("reverse-move", "rm", MOTION_MOVE + BACKWARD, 0, "Go back to the start of a run."),
    MOTION("reverse-choice", "", MOTION_CHOICE + BACKWARD, YIELDS, "Go back to the start of a run that had more than one legal move."),
    {"goto", "", "WHERE", run_goto, 0, COMPLETES_DESTINATION, 0, "Jump to a tick, a moment (TICK:GHOST:STEP), a mark, start or end."},
    {"mark", "", "[NAME [WHERE]]", run_mark, 0, COMPLETES_NOTHING, 0, "Name this moment, or list the marks."},
    {"checkpoint", "", " ", run_checkpoint, 0, COMPLETES_NOTHING, YIELDS, "Keep this moment, with the changes that led to it."},
    {"restart", "", "N", run_restart, 0, COMPLETES_NOTHING, YIELDS, "Go to a checkpoint, and have its changes instead of the present ones."},

    HEADING("Explaining"),
    {"why", "", "[next|last] [all|not DIR]", run_why, 0, COMPLETES_WORDS, 0, "Explain the selected ghost's move, or why it is not another.", "next last all not up right down left"},
    {"origin", "", "[/a] EXPR", run_origin, 0, COMPLETES_EXPRESSION, 0, "Show the chain of instructions that made a value; with /a, more of it."},
    {"whatif", "", "[on|off|text]", run_whatif, 0, COMPLETES_WORDS, YIELDS, "Draw on each square what the ghost would ask for if Lambda-Man stood there.", "on off text"},
    {"pin", "", "[NAME X, Y]", run_pin, 0, COMPLETES_EXPRESSION, YIELDS, "Draw a pair of expressions on the maze, or list the pins."},
    {"unpin", "", "[NAME...]", run_unpin, 0, COMPLETES_PIN, YIELDS, "Remove these pins, or all."},

    HEADING("Stopping"),
    {"break", "b hbreak", "[LOC]" STOP_TAIL, run_break, false, COMPLETES_LOCATION, SETS_STOP, "Stop before an instruction. See 'help locations'."},
    {"tbreak", "thbreak", "[LOC]" STOP_TAIL, run_break, true, COMPLETES_LOCATION, SETS_STOP, "Break once."},
    {"rbreak", "", "[REGEX]", run_rbreak, 0, COMPLETES_LOCATION, YIELDS | TAKES_TEXT, "Break at each label that matches."},
    {"watch", "", "[-l] EXPR" STOP_TAIL, run_watch, STOP_WATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value changes.\nWith -l, each watch is on the cells that the expression stands for now."},
    {"rwatch", "", "[-l] EXPR" STOP_TAIL, run_watch, STOP_RWATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value is read."},
    {"awatch", "", "[-l] EXPR" STOP_TAIL, run_watch, STOP_AWATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value changes or is read."},
    {"catch", "", "EVENT" STOP_TAIL, run_catch, false, COMPLETES_EVENT, SETS_STOP, "Stop on an event. See 'help events'."},
    {"tcatch", "", "EVENT" STOP_TAIL, run_catch, true, COMPLETES_EVENT, SETS_STOP, "Catch once."},
    {"dprintf", "", "LOC [ghost N],\"FORMAT\",EXPR...", run_dprintf, 0, COMPLETES_LOCATION, 0, "Print before an instruction, and go on."},
    {"delete", "d", "[N...] | display [N...] | checkpoint N", run_switch_stops, SWITCH_DELETE, COMPLETES_NOTHING, 0, "Delete these stops, or all.", "display checkpoint"},
    {"disable", "dis", "[N...]", run_switch_stops, SWITCH_DISABLE, COMPLETES_NOTHING, 0, "Switch off these stops, or all."},
    {"enable", "en", "[once|delete|count HITS] [N...]", run_switch_stops, SWITCH_ENABLE, COMPLETES_NOTHING, 0, "Switch on these stops, or all.\n'once' and 'count' switch them off again after so many hits, and 'delete' deletes them at the next.", "once delete count"},
    {"clear", "", "[LOC]", run_clear, 0, COMPLETES_LOCATION, 0, "Delete the breakpoints at a location."},
    {"condition", "", "N [EXPR]", run_condition, 0, COMPLETES_EXPRESSION, 0, "Set or remove a stop's condition."},
    {"ignore", "", "N COUNT", run_ignore, 0, COMPLETES_NOTHING, 0, "Pass a stop COUNT times."},
    {"commands", "", "[N...]", run_commands, 0, COMPLETES_NOTHING, READS_LINES, "Run the lines up to 'end' whenever a stop fires.\nThe first may be 'silent'. A motion ends them, unless it is in a 'while' or a user's command."},

    HEADING("Looking"),
    {"print", "p inspect", "[/FMT] EXPR", run_print, 0, COMPLETES_EXPRESSION, 0, "Print a value. FMT is d, u, x, z, o, t (binary), c, or D (a direction)."},
    {"output", "", "[/FMT] EXPR", run_output, 0, COMPLETES_EXPRESSION, YIELDS, "Print just a value, with no $N and no newline."},
    {"printf", "", "\"FORMAT\",EXPR...", run_printf, 0, COMPLETES_EXPRESSION, 0, "Print values as C does; %D names a direction."},
    {"echo", "", "TEXT", run_echo, 0, COMPLETES_NOTHING, TAKES_TEXT, "Print text, with C's escapes: \\n ends a line."},
    {"x", "", "[/NFS] [ADDRESS]", run_examine, 0, COMPLETES_EXPRESSION, REPEATS | GOES_ON, "Print N units of memory in format F, or with /i, N instructions.\n"
        "The size S is b, h, w or g: 1, 2, 4 or 8 bytes, the lowest first. F and S stay as they\nwere last time. A negative N goes backwards. With no address, it carries on."},
    {"display", "", "[/FMT] [EXPR]", run_display, 0, COMPLETES_EXPRESSION, 0, "Show a value after every motion; 'display/i $pc' shows the instruction."},
    {"undisplay", "", "[N...]", run_undisplay, 0, COMPLETES_NOTHING, 0, "Remove these displays, or all."},
    {"whatis", "", "EXPR", run_whatis, false, COMPLETES_EXPRESSION, YIELDS, "Say whether a value is a byte, an array, a label or a number."},
    {"ptype", "", "EXPR", run_whatis, true, COMPLETES_EXPRESSION, YIELDS, "The same, and say where it is stored."},
    {"list", "l", "[LOC[,LOC]|-]", run_list, 0, COMPLETES_LOCATION, REPEATS | GOES_ON, "Show source lines."},
    {"search", "forward-search fo", "[REGEX]", run_search, 1, COMPLETES_LOCATION, YIELDS | TAKES_TEXT | REPEATS, "Find the next line that matches, after the last one listed.\nA REGEX is a basic one, and ignores case."},
    {"reverse-search", "rev", "[REGEX]", run_search, -1, COMPLETES_LOCATION, YIELDS | TAKES_TEXT | REPEATS, "Find the line before."},
    {"disassemble", "", "[LOC[,LOC]]", run_disassemble, 0, COMPLETES_LOCATION, 0, "Show plain instructions with their addresses."},
    {"info", "i", "TOPIC", run_topic, 0, COMPLETES_NOTHING, 0, "Show part of the state. 'info' alone lists the topics.", NULL, info_topics},
    {"assert", "", "EXPR", run_assert, 0, COMPLETES_EXPRESSION, 0, "Fail if a value is 0."},

    HEADING("Frames"),
    {"backtrace", "bt where", "[full] [[-]N]", run_backtrace, 0, COMPLETES_NOTHING, 0, "Show the calls and macros that led here: all, or the innermost or outermost N.", "full"},
    {"frame", "f", "[N]", run_frame, 0, COMPLETES_NOTHING, 0, "Say where the selected ghost stands, or select a frame.\nNames, 'list', 'break', 'finish' and 'return' go by that frame until the next motion."},
    {"up", "", "[N]", run_climb, 1, COMPLETES_NOTHING, YIELDS | REPEATS, "Select the frame that called this one."},
    {"down", "", "[N]", run_climb, -1, COMPLETES_NOTHING, YIELDS | REPEATS, "Select the frame that this one called."},
    {"return", "", " ", run_return, 0, COMPLETES_NOTHING, YIELDS, "Leave the selected call at once. Only pc changes."},
    {"jump", "j", "LOC", run_jump, 0, COMPLETES_LOCATION, YIELDS, "Set pc, and continue. A breakpoint there fires at once."},

    HEADING("Changing"),
    {"set", "", "[var] LVALUE = EXPR | SETTING VALUE", run_set, 0, COMPLETES_EXPRESSION, 0, "Change a cell, part of the game, a $name or a setting.\n"
        "The game's are pc, $request, $dir, $ldir, $vitality, $fright, $lives, $score and $square(X,Y).", "var", settings},
    {"show", "", "[SETTING|TOPIC]", run_show, 0, COMPLETES_NOTHING, YIELDS, "Show a setting, all of them, or one of its own topics.", NULL, show_topics},
    {"place", "", "ghost N|lambdaman X,Y [DIR]", run_place, 0, COMPLETES_NOTHING, 0, "Put a ghost or Lambda-Man on a square.", "ghost lambdaman"},
    {"steer", "", "DIR|stop [at MOVE]", run_steer, 0, COMPLETES_NOTHING, 0, "Press an arrow key, for --lambdaman keys.", "up right down left stop"},
    {"name", "", "CELL|LOC NAME", run_name, 0, COMPLETES_EXPRESSION, YIELDS, "Name a cell, as in 'name [14] link', or an address, as in 'name *118 scan'."},
    {"edit", "e", "[LOC]", run_edit, 0, COMPLETES_LOCATION, USES_FILES, "Open $VISUAL or $EDITOR at this line."},
    {"reload", "", "", run_reload, 0, COMPLETES_NOTHING, 0, "Assemble the ghosts again, and play afresh to this tick."},

    HEADING("The screen"),
    {"layout", "", "all|src|asm|split|regs|maze|next|prev", run_layout, 0, COMPLETES_WORDS, YIELDS, "Choose the panes.", "all src asm split regs maze next prev"},
    {"focus", "fs", "PANE|next|prev", run_focus, 0, COMPLETES_WORDS, YIELDS, "Give a pane the arrows and the page keys; 'focus cmd' takes them back.", PANE_WORDS " next prev"},
    {"winheight", "", "PANE [+|-]ROWS", run_winheight, 0, COMPLETES_NOTHING, YIELDS, "Set or change a pane's height; 0 closes it.", PANE_WORDS},
    {"tui", "", "enable|disable|open PANE|close PANE", run_tui, 0, COMPLETES_WORDS, YIELDS, "Switch between the screen and the plain prompt, or open or close a pane.", "enable disable open close " PANE_WORDS},

    HEADING("Scripts"),
    {"source", "", "FILE", run_source, 0, COMPLETES_FILE, USES_FILES | TAKES_TEXT, "Run a script, or open a saved session."},
    {"save", "", "session|breakpoints FILE", run_topic, 0, COMPLETES_NOTHING, USES_FILES | TAKES_TEXT, "Write a script that reopens this session, or sets its stops.", NULL, save_topics},
    {"define", "", "NAME", run_define, 0, COMPLETES_NOTHING, READS_LINES | YIELDS, "Make a command of the lines up to 'end'.\n"
        "$arg0, $arg1... are replaced by its arguments, and $argc by their count. One that is called\nhook-NAME or hookpost-NAME runs before or after that command, and hook-stop after each motion."},
    {"document", "", "NAME", run_document, 0, COMPLETES_COMMAND, READS_LINES | READS_TEXT | YIELDS, "Give your command the help that follows, up to 'end'."},
    {"alias", "", "NAME = COMMAND [ARG...]", run_alias, 0, COMPLETES_COMMAND, YIELDS | TAKES_TEXT, "Give a command another name, and any first arguments."},
    {"if", "", "EXPR", run_if, 0, COMPLETES_EXPRESSION, READS_LINES | YIELDS, "Run the lines up to 'else' or 'end' if a value is not 0."},
    {"else", "", "", run_misplaced, 0, COMPLETES_NOTHING, YIELDS, "Begin the lines that 'if' runs otherwise."},
    {"while", "", "EXPR", run_while, 0, COMPLETES_EXPRESSION, READS_LINES | YIELDS, "Run the lines up to 'end' for as long as a value is not 0."},
    {"loop_break", "", "", run_escape, ESCAPE_BREAK, COMPLETES_NOTHING, YIELDS, "Leave the innermost 'while'."},
    {"loop_continue", "", "", run_escape, ESCAPE_CONTINUE, COMPLETES_NOTHING, YIELDS, "Go on to its next turn."},
    {"end", "", "", run_misplaced, 0, COMPLETES_NOTHING, YIELDS, "End a block."},
    {"init-if-undefined", "", "$NAME = EXPR", run_init, 0, COMPLETES_EXPRESSION, YIELDS, "Set a convenience variable, unless it has a value."},
    {"eval", "", "\"FORMAT\",EXPR...", run_eval, 0, COMPLETES_EXPRESSION, YIELDS, "Run what 'printf' would print."},
    {"shell", "!", "[COMMAND]", run_shell, false, COMPLETES_FILE, USES_FILES | TAKES_TEXT | YIELDS, "Run a command in $SHELL, or open one. $_shell_exitcode then has its status."},
    {"make", "", "[ARG...]", run_shell, true, COMPLETES_FILE, USES_FILES | TAKES_TEXT | YIELDS, "Run make."},
    {"pipe", "|", "[-d DELIMITER] COMMAND | SHELL-COMMAND", run_pipe, 0, COMPLETES_COMMAND, USES_FILES | TAKES_TEXT | YIELDS, "Give a command's output to a shell command.\nThe first | outside a string and outside || and |= parts the two, unless -d names something else."},
    {"game", "", "KEY VALUE...", run_game, 0, COMPLETES_NOTHING, USES_FILES, "Open another game. The keys are maze, lambdaman, ghost, define, seed, slowdown and until."},
    {"verify", "", "\"FILE\" HASH", run_verify, 0, COMPLETES_NOTHING, USES_FILES | TAKES_TEXT, "Say so if one of the game's files is not as it was saved."},
    {"help", "h", "[TOPIC]", run_help, 0, COMPLETES_HELP, TAKES_TEXT, "Explain a command, an instruction ('help mul') or an interrupt ('help int 7')."},
    {"apropos", "", "REGEX", run_apropos, 0, COMPLETES_NOTHING, TAKES_TEXT | YIELDS, "List the commands, topics, events and $names that mention something."},
    {"quit", "q exit", "[STATUS]", run_quit, 0, COMPLETES_NOTHING, 0, "Leave ghostdbg."},
    {0},
};


const Command info_topics[] = {
    TOPIC("breakpoints", "b", info_breakpoints, "Every stop, with its hits."),
    TOPIC("watchpoints", "", info_watchpoints, "The watchpoints alone."),
    {"registers", "r all-registers", "[NAME...]", info_registers, 0, COMPLETES_NOTHING, 0, "The selected ghost's registers."},
    {"variables", "", "", info_variables, true, COMPLETES_NOTHING, 0, "Its named cells and constants."},
    {"locals", "", "", info_variables, false, COMPLETES_NOTHING, YIELDS, "Those of this proc or macro or, outside them, the global ones."},
    TOPIC("labels", "l", info_labels, "Its program's labels."),
    TOPIC("ghosts", "threads", info_ghosts, "Every ghost, and how its runs have ended."),
    TOPIC("game", "", info_game, "The score, the clocks and Lambda-Man."),
    RARE_TOPIC("lambdaman", "", "", COMPLETES_NOTHING, info_lambdaman, "Where he is and is going, and what his program has used, failed at and printed."),
    TOPIC("maze", "", info_maze, "The maze, and the squares that this run has probed."),
    TOPIC("moment", "", info_moment, "The present, the marks and the history."),
    TOPIC("profile", "", info_profile, "How often each line has run, in all that has been played."),
    TOPIC("display", "", info_display, "The displays."),
    RARE_TOPIC("pins", "", "", COMPLETES_NOTHING, info_pins, "The pins, and where they are."),
    RARE_TOPIC("windows", "", "", COMPLETES_NOTHING, info_windows, "The screen's panes."),
    TOPIC("warnings", "", info_warnings, "What 'ghostdbg check' says of the ghosts."),
    RARE_TOPIC("frame", "f", "", COMPLETES_NOTHING, info_frame, "The selected frame, and those beside it."),
    RARE_TOPIC("args", "", "", COMPLETES_NOTHING, info_args, "The arguments of its macro."),
    RARE_TOPIC("stack", "s", "[N]", COMPLETES_NOTHING, run_backtrace, "The same as 'backtrace'."),
    RARE_TOPIC("line", "", "[LOC]", COMPLETES_LOCATION, info_line, "The addresses of a line."),
    RARE_TOPIC("source", "", "", COMPLETES_NOTHING, info_source, "The present file."),
    RARE_TOPIC("sources", "", "", COMPLETES_NOTHING, info_sources, "Every file of every program."),
    RARE_TOPIC("symbol", "", "ADDRESS", COMPLETES_EXPRESSION, info_symbol, "The label and the variable at an address."),
    RARE_TOPIC("address", "", "NAME", COMPLETES_EXPRESSION, info_address, "What a name is, and where."),
    RARE_TOPIC("functions", "", "[REGEX]", COMPLETES_LOCATION, info_functions, "The subroutines, macros and other labels, or those that match."),
    RARE_TOPIC("uses", "", "NAME", COMPLETES_EXPRESSION, info_uses, "Where a cell is read or written, or a label jumped to."),
    RARE_TOPIC("skip", "", "", COMPLETES_NOTHING, info_skip, "What 'step' passes over."),
    RARE_TOPIC("checkpoints", "", "", COMPLETES_NOTHING, info_checkpoints, "The checkpoints."),
    {0},
};
// clang-format on
