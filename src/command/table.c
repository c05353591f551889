#include <ctype.h>
#include <string.h>

#include "command/commands.h"

#define HEADING(title) \
    { .name = "", .help = (title) }
#define MOTION(name, aliases, motion, help) \
    { name, aliases, "[N]", run_motion, motion, COMPLETES_NOTHING, true, help }
#define STOP_TAIL " [ghost N] [if EXPR]"

// clang-format off
const Command commands[] = {
    HEADING("Running"),
    {"run", "r", "", run_run, 0, COMPLETES_NOTHING, false, "Go back to the start, dropping any changes, and continue."},
    MOTION("continue", "c", MOTION_CONTINUE, "Run to the next stop, or the Nth."),
    MOTION("step", "s si stepi", MOTION_STEP, "Execute one instruction of the selected ghost."),
    MOTION("next", "n ni nexti", MOTION_NEXT, "Step, but over a call."),
    MOTION("finish", "", MOTION_FINISH, "Run out of this call, or else out of this run."),
    MOTION("move", "m", MOTION_MOVE, "Run to the start of the selected ghost's next run."),
    {"until", "u advance", "[LOC]", run_until, 0, COMPLETES_LOCATION, true, "Run to LOC, or until this call returns. Alone, run to a later instruction."},
    {"animate", "", "[SPEED]", run_animate, 0, COMPLETES_NOTHING, true, "Play visibly, at SPEED moves a second, until a stop or a key."},
    {"ghost", "thread", "[N]", run_ghost, 0, COMPLETES_NOTHING, false, "Select a ghost. Time does not move."},

    HEADING("Going back"),
    MOTION("reverse-continue", "rc", MOTION_CONTINUE + BACKWARD, "Run backwards to the previous stop."),
    MOTION("reverse-step", "rs rsi", MOTION_STEP + BACKWARD, "Take back one instruction of the selected ghost."),
    MOTION("reverse-next", "rn rni", MOTION_NEXT + BACKWARD, "Step back, but over a call."),
    MOTION("reverse-finish", "rf", MOTION_FINISH + BACKWARD, "Go back to this call, or else to the start of this run."),
    MOTION("reverse-move", "rm", MOTION_MOVE + BACKWARD, "Go back to the start of a run."),
    {"goto", "", "WHERE", run_goto, 0, COMPLETES_PLACE, false, "Jump to a tick, a moment (TICK:GHOST:STEP), a mark, start or end."},
    {"mark", "", "[NAME [WHERE]]", run_mark, 0, COMPLETES_NOTHING, false, "Name this moment, or list the marks."},
    {"why", "", "", run_why, 0, COMPLETES_NOTHING, false, "Explain the selected ghost's latest move."},
    {"origin", "", "EXPR", run_origin, 0, COMPLETES_EXPRESSION, false, "Show the chain of instructions that made a value."},

    HEADING("Stopping"),
    {"break", "b", "[LOC]" STOP_TAIL, run_break, false, COMPLETES_LOCATION, false, "Stop before an instruction. See 'help locations'."},
    {"tbreak", "", "[LOC]" STOP_TAIL, run_break, true, COMPLETES_LOCATION, false, "Break once."},
    {"watch", "", "EXPR" STOP_TAIL, run_watch, STOP_WATCH, COMPLETES_EXPRESSION, false, "Stop when a value changes."},
    {"rwatch", "", "EXPR" STOP_TAIL, run_watch, STOP_RWATCH, COMPLETES_EXPRESSION, false, "Stop when a value is read."},
    {"awatch", "", "EXPR" STOP_TAIL, run_watch, STOP_AWATCH, COMPLETES_EXPRESSION, false, "Stop when a value changes or is read."},
    {"catch", "", "EVENT" STOP_TAIL, run_catch, false, COMPLETES_EVENT, false, "Stop on an event. See 'help events'."},
    {"tcatch", "", "EVENT" STOP_TAIL, run_catch, true, COMPLETES_EVENT, false, "Catch once."},
    {"dprintf", "", "LOC [ghost N],\"FORMAT\",EXPR...", run_dprintf, 0, COMPLETES_LOCATION, false, "Print before an instruction, and go on."},
    {"delete", "d", "[N...]", run_switch_stops, SWITCH_DELETE, COMPLETES_NOTHING, false, "Delete these stops, or all."},
    {"disable", "dis", "[N...]", run_switch_stops, SWITCH_DISABLE, COMPLETES_NOTHING, false, "Switch off these stops, or all."},
    {"enable", "en", "[N...]", run_switch_stops, SWITCH_ENABLE, COMPLETES_NOTHING, false, "Switch on these stops, or all."},
    {"clear", "", "[LOC]", run_clear, 0, COMPLETES_LOCATION, false, "Delete the breakpoints at a location."},
    {"condition", "", "N [EXPR]", run_condition, 0, COMPLETES_EXPRESSION, false, "Set or remove a stop's condition."},
    {"ignore", "", "N COUNT", run_ignore, 0, COMPLETES_NOTHING, false, "Pass a stop COUNT times."},
    {"commands", "", "[N]", run_commands, 0, COMPLETES_NOTHING, false, "Run the lines up to 'end' whenever a stop fires. The first may be 'silent'."},

    HEADING("Looking"),
    {"print", "p", "[/FMT] EXPR", run_print, 0, COMPLETES_EXPRESSION, false, "Print a value. FMT is d, u, x, o, t (binary), c, or D (a direction)."},
    {"printf", "", "\"FORMAT\",EXPR...", run_printf, 0, COMPLETES_EXPRESSION, false, "Print values as C does; %D names a direction."},
    {"echo", "", "TEXT", run_echo, 0, COMPLETES_NOTHING, false, "Print text, in which \\n ends a line."},
    {"x", "", "[/NF] ADDRESS", run_examine, 0, COMPLETES_EXPRESSION, false, "Print N bytes of memory in format F."},
    {"display", "", "[/FMT] [EXPR]", run_display, 0, COMPLETES_EXPRESSION, false, "Show a value after every motion."},
    {"undisplay", "", "[N...]", run_undisplay, 0, COMPLETES_NOTHING, false, "Remove these displays, or all."},
    {"list", "l", "[LOC[,LOC]|-]", run_list, 0, COMPLETES_LOCATION, true, "Show source lines."},
    {"disassemble", "", "[LOC[,LOC]]", run_disassemble, 0, COMPLETES_LOCATION, false, "Show plain instructions with their addresses."},
    {"frame", "f", "", run_ghost, 0, COMPLETES_NOTHING, false, "Say where the selected ghost stands."},
    {"backtrace", "bt where", "", run_backtrace, 0, COMPLETES_NOTHING, false, "Show the calls that led here."},
    {"info", "i", "TOPIC", run_info, 0, COMPLETES_INFO, false, "Show part of the state. 'info' alone lists the topics."},
    {"assert", "", "EXPR", run_assert, 0, COMPLETES_EXPRESSION, false, "Fail if a value is 0."},

    HEADING("Changing"),
    {"set", "", "var LVALUE = EXPR", run_set, 0, COMPLETES_EXPRESSION, false, "Change a register, memory, pc, $request, $dir, $lives or $score, or keep a $name."},
    {"place", "", "ghost N|lambdaman X,Y [DIR]", run_place, 0, COMPLETES_NOTHING, false, "Put a ghost or Lambda-Man on a square."},
    {"steer", "", "DIR|stop [at MOVE]", run_steer, 0, COMPLETES_EXPRESSION, false, "Press an arrow key, for --lambdaman keys."},
    {"edit", "e", "[LOC]", run_edit, 0, COMPLETES_LOCATION, false, "Open $VISUAL or $EDITOR at this line."},
    {"reload", "", "", run_reload, 0, COMPLETES_NOTHING, false, "Assemble the ghosts again, and play afresh to this tick."},

    HEADING("Scripts"),
    {"source", "", "FILE", run_source, 0, COMPLETES_FILE, false, "Run a script, or open a saved session."},
    {"save", "", "session FILE", run_save, 0, COMPLETES_FILE, false, "Write a script that reopens this session."},
    {"game", "", "KEY VALUE...", run_game, 0, COMPLETES_NOTHING, false, "Open another game. The keys are maze, lambdaman, ghost, seed, slowdown and until."},
    {"verify", "", "\"FILE\" HASH", run_verify, 0, COMPLETES_NOTHING, false, "Say so if one of the game's files is not as it was saved."},
    {"help", "h", "[TOPIC]", run_help, 0, COMPLETES_TOPIC, false, "Explain a command, an instruction ('help mul') or an interrupt ('help int 7')."},
    {"quit", "q exit", "[STATUS]", run_quit, 0, COMPLETES_NOTHING, false, "Leave ghostdbg."},
    {0},
};

#define TOPIC(name, aliases, handler, help) {name, aliases, "", handler, 0, COMPLETES_NOTHING, false, help}

const Command info_topics[] = {
    TOPIC("breakpoints", "b watchpoints", info_breakpoints, "Every stop, with its hits."),
    TOPIC("registers", "r", info_registers, "The selected ghost's registers."),
    TOPIC("variables", "locals", info_variables, "Its named cells and constants."),
    TOPIC("labels", "l functions", info_labels, "Its program's labels."),
    TOPIC("ghosts", "threads", info_ghosts, "Every ghost, and how its runs have ended."),
    TOPIC("game", "", info_game, "The score, the clocks and Lambda-Man."),
    TOPIC("maze", "", info_maze, "The maze, and the squares that this run has probed."),
    TOPIC("moment", "", info_moment, "The present, the marks and the history."),
    TOPIC("profile", "", info_profile, "How often each line has run, in all that has been played."),
    TOPIC("display", "", info_display, "The displays."),
    TOPIC("warnings", "", info_warnings, "What 'ghostdbg check' says of the ghosts."),
    {0},
};
// clang-format on

static bool is_among(const char *words, const char *word, size_t length) {
    for (; *words; words = skip_spaces(words + strcspn(words, " ")))
        if (strcspn(words, " ") == length && strncasecmp(words, word, length) == 0)
            return true;
    return false;
}

static void report_unknown(const Command *table, const char *start, Text *error) {
    char *const word = xstrndup(start, MIN(strcspn(start, " \t"), 40));
    const char *const kind = table == commands ? "command" : "info topic";
    Nearest nearest = {.wanted = word};
    for (const Command *command = table; command->name; command++)
        nearest_offer(&nearest, command->name);
    if (strchr(word, '\x7f'))
        text_set(error, "This is not a command. Is the file binary, or in UTF-16?");
    else if (nearest.best)
        text_set(error, "Undefined %s \"%s\". Did you mean '%s'?", kind, word, nearest.best);
    else
        text_set(error, "Undefined %s \"%s\". Try '%s'.", kind, word, table == commands ? "help" : "info");
    free(word);
}

const Command *command_find(const Command *table, const char **cursor, Text *error) {
    const char *const word = skip_spaces(*cursor);
    size_t length = 0;
    while (isalpha((unsigned char)word[length]) ||
           (length && word[length] == '-' && isalpha((unsigned char)word[length + 1]) &&
            tolower((unsigned char)*word) == 'r'))
        length++;
    *cursor = skip_spaces(word + length);
    const Command *found = NULL;
    Text candidates = {0};
    for (const Command *command = table; command->name && length; command++) {
        if (command->run &&
            (is_among(command->name, word, length) || is_among(command->aliases, word, length))) {
            text_free(&candidates);
            return command;
        }
        if (strncasecmp(command->name, word, length) == 0) {
            text_printf(&candidates, "%s%s", found ? ", " : "", command->name);
            found = command;
        }
    }
    const bool ambiguous = strchr(text_string(&candidates), ',');
    if (ambiguous)
        text_set(error, "Ambiguous command \"%.*s\": %s.", (int)length, word, candidates.bytes);
    else if (!found)
        report_unknown(table, word, error);
    text_free(&candidates);
    return ambiguous ? NULL : found;
}
