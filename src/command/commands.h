/* The table of commands, which also drives help and completion, and what their handlers share. */
#pragma once

#include "command/console.h"

typedef enum {
    COMPLETES_NOTHING,
    COMPLETES_LOCATION,
    COMPLETES_EXPRESSION,
    COMPLETES_EVENT,
    COMPLETES_INFO,
    COMPLETES_PLACE,
    COMPLETES_FILE,
    COMPLETES_TOPIC,
} Completes;

typedef struct Command Command;
typedef bool CommandHandler(Console *console, const Command *command, const char *arguments);

struct Command {
    const char *name, *aliases; /* aliases are separated by spaces */
    const char *usage;
    CommandHandler *run;
    int variant; /* tells apart the commands that share a handler */
    Completes completes;
    bool repeats;
    const char *help;
};

typedef struct {
    const char *name;
    void (*explain)(Text *out);
} HelpTopic;

/* A null name ends each. A row with no handler is a heading. */
extern const Command commands[];
extern const Command info_topics[];
extern const HelpTopic help_topics[];

enum { BACKWARD = 1 << 8 }; /* added to a Motion, as a variant */

/* Finds a command by name, alias or unambiguous prefix, and moves the cursor to its arguments. */
const Command *command_find(const Command *table, const char **cursor, Text *error);

CommandHandler run_motion, run_run, run_until, run_goto, run_mark, run_animate, run_ghost;
CommandHandler run_break, run_watch, run_catch, run_dprintf;
CommandHandler run_switch_stops, run_clear, run_condition, run_ignore, run_commands;
CommandHandler run_print, run_printf, run_echo, run_examine, run_display, run_undisplay, run_assert, run_why,
    run_origin;
CommandHandler run_list, run_disassemble, run_backtrace;
CommandHandler run_info, info_breakpoints, info_registers, info_variables, info_labels, info_ghosts,
    info_game, info_maze, info_moment, info_profile, info_display, info_warnings;
CommandHandler run_set, run_place, run_steer, run_edit, run_reload;
CommandHandler run_source, run_save, run_game, run_verify, run_help, run_quit;

#define SESSION_HEADER "# ghostdbg session "
enum { SESSION_VERSION = 2 };
enum { SWITCH_DELETE, SWITCH_DISABLE, SWITCH_ENABLE };

#define say(console, ...) console_print((console), TONE_RESULT, __VA_ARGS__)
#define notify(console, ...) console_print((console), TONE_NOTICE, __VA_ARGS__)
#define reject(console, ...) fail_with(&(console)->error, __VA_ARGS__)

/* Prints a text as a result, frees it, and returns true. */
bool say_text(Console *console, Text *text);
bool reject_usage(Console *console, const Command *command);
/* Shows the diagnostics, frees them, and returns whether there was no error. */
bool accept_diagnostics(Console *console, Diagnostics *diagnostics);
/* Makes the console use another session, and frees the old one but not its match. */
void console_adopt(Console *console, Session *session);
/* The same with a new session, at its start. */
void console_open(Console *console, Match *match, size_t history_cap);

/* Moves the cursor past a whole word, if it is there. */
bool take_word(const char **cursor, const char *word);
/* These read an expression, and move the cursor past it. */
bool take_value(Console *console, const char **cursor, int64_t *value);
bool take_number(Console *console, const char **cursor, const char *what, int64_t lowest, int64_t highest,
                 int *number);
bool take_ghost(Console *console, const char **cursor, int *ghost);
/* The caller frees the location's label. */
bool take_location(Console *console, const char **cursor, Location *location);
/* These read a location. With nothing to read, they give where the selected ghost is. */
bool take_address(Console *console, const char **cursor, int *program, int *address);
bool take_line(Console *console, const char **cursor, int *program, int *line);
/* Reads /NF. `count` is null where there can be no N. */
bool take_format(Console *console, const char **cursor, char *format, int *count);
/* Reads the number of a stop. Returns null on errors. */
Stop *take_stop(Console *console, const char **cursor);
/* Reads N or N-M. */
bool take_range(Console *console, const char **cursor, int *first, int *last);
bool at_end(Console *console, const char *cursor);
/* A file's name: all the rest of the line, or a quoted string. The caller frees it; it is null on errors. */
char *read_path(Console *console, const char *arguments);
Scope console_scope(const Console *console);

/* Where a motion began. */
typedef struct {
    int ghost, runs;
    bool backward, jumped;
} Departure;

Departure departure_of(const Console *console, bool backward, bool jumped);
/* Returns false if the motion failed. */
bool report_arrival(Console *console, Arrival arrival, Departure from);
/* Says where the selected ghost stands, and shows the displays. */
void report_position(Console *console);
void show_displays(Console *console);
/* `label at file:line` */
void format_place(Text *out, const Program *program, int address);
void format_source_line(Text *out, const Program *program, int line);
void format_value_as(Text *out, int64_t value, char format);
const char *stop_title(const Stop *stop);
/* `Breakpoint 1`, `Catchpoint 2 (int 3)` */
void format_title(Text *out, const Stop *stop);
/* The command that would set the stop again, without its condition. */
void format_stop(Text *out, const Stop *stop, bool names_program);
void format_mark(Text *out, const Mark *mark);
void console_forget_marks(Console *console);
void console_forget_displays(Console *console);
bool console_is_interrupted(const Console *console);
void tell_of_warnings(Console *console);
void drop_changes_notice(Console *console);
