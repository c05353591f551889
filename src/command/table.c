#include "command/table.h"

#include "command/assignments.h"
#include "command/breakpoints.h"
#include "command/displays.h"
#include "command/edits.h"
#include "command/games.h"
#include "command/help.h"
#include "command/info.h"
#include "command/lambdaman.h"
#include "command/listings.h"
#include "command/maps.h"
#include "command/marks.h"
#include "command/motions.h"
#include "command/names.h"
#include "command/origin.h"
#include "command/pins.h"
#include "command/saved_session.h"
#include "command/script.h"
#include "command/stop_list.h"
#include "command/values.h"
#include "command/why.h"
#include "command/windows.h"
#include "debug/motion.h"

#define HEADING(title) \
    { .name = "", .help = (title) }
#define MOTION(name, aliases, motion, help) \
    { name, aliases, "[N]", run_motion, motion, COMPLETES_NOTHING, REPEATS, help }
#define STOP_TAIL " [ghost N] [if EXPR]"

// clang-format off
const Command commands[] = {
    HEADING("Running"),
    {"run", "r", "", run_run, 0, COMPLETES_NOTHING, 0, "Go back to the start, dropping any changes, and continue."},
    MOTION("continue", "c", MOTION_CONTINUE, "Run to the next stop, or the Nth."),
    MOTION("step", "s si stepi", MOTION_STEP, "Execute one instruction of the selected ghost."),
    MOTION("next", "n ni nexti", MOTION_NEXT, "Step, but over a call or a use of a macro."),
    MOTION("finish", "", MOTION_FINISH, "Run out of this macro or call, or else out of this run."),
    MOTION("move", "m", MOTION_MOVE, "Run to the start of the selected ghost's next run."),
    MOTION("choice", "", MOTION_CHOICE, "Run to the start of its next run that has more than one legal move."),
    {"until", "u advance", "[LOC]", run_until, 0, COMPLETES_LOCATION, REPEATS, "Run to LOC, or until this call returns. Alone, run to a later instruction."},
    {"animate", "", "[SPEED]", run_animate, 0, COMPLETES_NOTHING, REPEATS, "Play visibly, at SPEED moves a second, until a stop or a key."},
    {"ghost", "thread", "[N]", run_ghost, 0, COMPLETES_NOTHING, 0, "Select a ghost. Time does not move."},

    HEADING("Going back"),
    MOTION("reverse-continue", "rc reverse-c", MOTION_CONTINUE + BACKWARD, "Run backwards to the previous stop."),
    MOTION("reverse-step", "rs rsi", MOTION_STEP + BACKWARD, "Take back one instruction of the selected ghost."),
    MOTION("reverse-next", "rn rni", MOTION_NEXT + BACKWARD, "Step back, but over a call or a use of a macro."),
    MOTION("reverse-finish", "rf", MOTION_FINISH + BACKWARD, "Go back to this use of a macro or this call, or else to the start of this run."),
    MOTION("reverse-move", "rm", MOTION_MOVE + BACKWARD, "Go back to the start of a run."),
    MOTION("reverse-choice", "", MOTION_CHOICE + BACKWARD, "Go back to the start of a run that had more than one legal move."),
    {"goto", "", "WHERE", run_goto, 0, COMPLETES_DESTINATION, 0, "Jump to a tick, a moment (TICK:GHOST:STEP), a mark, start or end."},
    {"mark", "", "[NAME [WHERE]]", run_mark, 0, COMPLETES_NOTHING, 0, "Name this moment, or list the marks."},

    HEADING("Explaining"),
    {"why", "wh", "[next|last] [all|not DIR]", run_why, 0, COMPLETES_WORDS, 0, "Explain the selected ghost's move, or why it is not another.", "next last all not up right down left"},
    {"origin", "", "[/a] EXPR", run_origin, 0, COMPLETES_EXPRESSION, 0, "Show the chain of instructions that made a value; with /a, more of it."},
    {"whatif", "", "[on|off|text]", run_whatif, 0, COMPLETES_WORDS, 0, "Draw on each square what the ghost would ask for if Lambda-Man stood there.", "on off text"},
    {"pin", "", "[NAME X, Y]", run_pin, 0, COMPLETES_EXPRESSION, 0, "Draw a pair of expressions on the maze, or list the pins."},
    {"unpin", "", "[NAME...]", run_unpin, 0, COMPLETES_PIN, 0, "Remove these pins, or all."},

    HEADING("Stopping"),
    {"break", "b", "[LOC]" STOP_TAIL, run_break, false, COMPLETES_LOCATION, SETS_STOP, "Stop before an instruction. See 'help locations'."},
    {"tbreak", "", "[LOC]" STOP_TAIL, run_break, true, COMPLETES_LOCATION, SETS_STOP, "Break once."},
    {"watch", "", "EXPR" STOP_TAIL, run_watch, STOP_WATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value changes."},
    {"rwatch", "", "EXPR" STOP_TAIL, run_watch, STOP_RWATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value is read."},
    {"awatch", "", "EXPR" STOP_TAIL, run_watch, STOP_AWATCH, COMPLETES_EXPRESSION, SETS_STOP, "Stop when a value changes or is read."},
    {"catch", "", "EVENT" STOP_TAIL, run_catch, false, COMPLETES_EVENT, SETS_STOP, "Stop on an event. See 'help events'."},
    {"tcatch", "", "EVENT" STOP_TAIL, run_catch, true, COMPLETES_EVENT, SETS_STOP, "Catch once."},
    {"dprintf", "", "LOC [ghost N],\"FORMAT\",EXPR...", run_dprintf, 0, COMPLETES_LOCATION, 0, "Print before an instruction, and go on."},
    {"delete", "d", "[N...]", run_switch_stops, SWITCH_DELETE, COMPLETES_NOTHING, 0, "Delete these stops, or all."},
    {"disable", "dis", "[N...]", run_switch_stops, SWITCH_DISABLE, COMPLETES_NOTHING, 0, "Switch off these stops, or all."},
    {"enable", "en", "[N...]", run_switch_stops, SWITCH_ENABLE, COMPLETES_NOTHING, 0, "Switch on these stops, or all."},
    {"clear", "", "[LOC]", run_clear, 0, COMPLETES_LOCATION, 0, "Delete the breakpoints at a location."},
    {"condition", "", "N [EXPR]", run_condition, 0, COMPLETES_EXPRESSION, 0, "Set or remove a stop's condition."},
    {"ignore", "", "N COUNT", run_ignore, 0, COMPLETES_NOTHING, 0, "Pass a stop COUNT times."},
    {"commands", "", "[N]", run_commands, 0, COMPLETES_NOTHING, READS_LINES, "Run the lines up to 'end' whenever a stop fires. The first may be 'silent'."},

    HEADING("Looking"),
    {"print", "p", "[/FMT] EXPR", run_print, 0, COMPLETES_EXPRESSION, 0, "Print a value. FMT is d, u, x, o, t (binary), c, or D (a direction)."},
    {"printf", "", "\"FORMAT\",EXPR...", run_printf, 0, COMPLETES_EXPRESSION, 0, "Print values as C does; %D names a direction."},
    {"echo", "", "TEXT", run_echo, 0, COMPLETES_NOTHING, TAKES_TEXT, "Print text, in which \\n ends a line."},
    {"x", "", "[/NF] ADDRESS", run_examine, 0, COMPLETES_EXPRESSION, 0, "Print N bytes of memory in format F."},
    {"display", "", "[/FMT] [EXPR]", run_display, 0, COMPLETES_EXPRESSION, 0, "Show a value after every motion."},
    {"undisplay", "", "[N...]", run_undisplay, 0, COMPLETES_NOTHING, 0, "Remove these displays, or all."},
    {"list", "l", "[LOC[,LOC]|-]", run_list, 0, COMPLETES_LOCATION, REPEATS | GOES_ON, "Show source lines."},
    {"disassemble", "", "[LOC[,LOC]]", run_disassemble, 0, COMPLETES_LOCATION, 0, "Show plain instructions with their addresses."},
    {"frame", "f", "", run_ghost, 0, COMPLETES_NOTHING, 0, "Say where the selected ghost stands."},
    {"backtrace", "bt where", "", run_backtrace, 0, COMPLETES_NOTHING, 0, "Show the calls and macros that led here."},
    {"info", "i", "TOPIC", run_info, 0, COMPLETES_TOPICS, 0, "Show part of the state. 'info' alone lists the topics.", NULL, info_topics},
    {"assert", "", "EXPR", run_assert, 0, COMPLETES_EXPRESSION, 0, "Fail if a value is 0."},

    HEADING("Changing"),
    {"set", "", "var LVALUE = EXPR | trace all|selected|none", run_set, 0, COMPLETES_EXPRESSION, 0, "Change a register, memory, pc, $request, $dir, $lives or $score; keep a $name; or choose whose int 8 and DBUG lines show."},
    {"place", "", "ghost N|lambdaman X,Y [DIR]", run_place, 0, COMPLETES_NOTHING, 0, "Put a ghost or Lambda-Man on a square.", "ghost lambdaman"},
    {"steer", "", "DIR|stop [at MOVE]", run_steer, 0, COMPLETES_NOTHING, 0, "Press an arrow key, for --lambdaman keys.", "up right down left stop"},
    {"name", "", "CELL|LOC NAME", run_name, 0, COMPLETES_EXPRESSION, 0, "Name a cell, as in 'name [14] link', or an address, as in 'name *118 scan'."},
    {"edit", "e", "[LOC]", run_edit, 0, COMPLETES_LOCATION, USES_FILES, "Open $VISUAL or $EDITOR at this line."},
    {"reload", "", "", run_reload, 0, COMPLETES_NOTHING, 0, "Assemble the ghosts again, and play afresh to this tick."},

    HEADING("The screen"),
    {"layout", "", "all|src|asm|split|regs|maze|next|prev", run_layout, 0, COMPLETES_WORDS, 0, "Choose the panes.", "all src asm split regs maze next prev"},
    {"focus", "fs", "PANE|next|prev", run_focus, 0, COMPLETES_WORDS, 0, "Give a pane the arrows and the page keys; 'focus cmd' takes them back.", PANE_WORDS " next prev"},
    {"winheight", "", "PANE [+|-]ROWS", run_winheight, 0, COMPLETES_NOTHING, 0, "Set or change a pane's height; 0 closes it.", PANE_WORDS},
    {"tui", "", "enable|disable|open PANE|close PANE", run_tui, 0, COMPLETES_WORDS, 0, "Switch between the screen and the plain prompt, or open or close a pane.", "enable disable open close " PANE_WORDS},

    HEADING("Scripts"),
    {"source", "", "FILE", run_source, 0, COMPLETES_FILE, USES_FILES | TAKES_TEXT, "Run a script, or open a saved session."},
    {"save", "", "session FILE", run_save, 0, COMPLETES_FILE, USES_FILES | TAKES_TEXT, "Write a script that reopens this session.", "session"},
    {"game", "", "KEY VALUE...", run_game, 0, COMPLETES_NOTHING, USES_FILES, "Open another game. The keys are maze, lambdaman, ghost, define, seed, slowdown and until."},
    {"verify", "", "\"FILE\" HASH", run_verify, 0, COMPLETES_NOTHING, USES_FILES | TAKES_TEXT, "Say so if one of the game's files is not as it was saved."},
    {"help", "h", "[TOPIC]", run_help, 0, COMPLETES_HELP, TAKES_TEXT, "Explain a command, an instruction ('help mul') or an interrupt ('help int 7')."},
    {"quit", "q exit", "[STATUS]", run_quit, 0, COMPLETES_NOTHING, 0, "Leave ghostdbg."},
    {0},
};

#define TOPIC(name, aliases, handler, help) {name, aliases, "", handler, 0, COMPLETES_NOTHING, 0, help}

const Command info_topics[] = {
    TOPIC("breakpoints", "b watchpoints", info_breakpoints, "Every stop, with its hits."),
    {"registers", "r", "[NAME...]", info_registers, 0, COMPLETES_NOTHING, 0, "The selected ghost's registers."},
    {"variables", "", "", info_variables, true, COMPLETES_NOTHING, 0, "Its named cells and constants."},
    {"locals", "", "", info_variables, false, COMPLETES_NOTHING, 0, "Those of this proc or macro or, outside them, the global ones."},
    TOPIC("labels", "l la functions", info_labels, "Its program's labels."),
    TOPIC("ghosts", "threads", info_ghosts, "Every ghost, and how its runs have ended."),
    TOPIC("game", "", info_game, "The score, the clocks and Lambda-Man."),
    TOPIC("lambdaman", "", info_lambdaman, "Where he is and is going, and what his program has used, failed at and printed."),
    TOPIC("maze", "", info_maze, "The maze, and the squares that this run has probed."),
    TOPIC("moment", "", info_moment, "The present, the marks and the history."),
    TOPIC("profile", "p", info_profile, "How often each line has run, in all that has been played."),
    TOPIC("display", "", info_display, "The displays."),
    TOPIC("pins", "", info_pins, "The pins, and where they are."),
    TOPIC("windows", "", info_windows, "The screen's panes."),
    TOPIC("warnings", "w wa", info_warnings, "What 'ghostdbg check' says of the ghosts."),
    {0},
};
// clang-format on
