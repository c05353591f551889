/* The handlers that the table of commands names, by the file that holds them. */
#pragma once

#include "console/command.h"

/* assignments.c */
CommandHandler run_set, run_init_if_undefined, run_place, run_steer;

/* breakpoints.c */
CommandHandler run_break, run_rbreak, run_dprintf, run_watch, run_catch;

/* control.c */
CommandHandler run_if, run_while, run_loop_jump, run_misplaced, run_eval, run_thread;

/* definitions.c */
CommandHandler run_define, run_document, run_alias, show_user;

/* displays.c */
CommandHandler run_display, run_undisplay, info_display;

/* edits.c */
CommandHandler run_edit, run_reload;

/* examine.c */
CommandHandler run_examine;

/* frames.c */
CommandHandler run_backtrace, run_frame, run_up_down, run_return, run_jump, info_frame, info_args;

/* help.c */
/* run_topic() is for a command whose first argument is one of its topics. */
CommandHandler run_help, run_apropos, run_topic;

/* info.c */
CommandHandler info_registers, info_variables, info_labels, info_ghosts, info_game, info_moment, info_profile,
    info_size, info_warnings;

/* lambdaman.c */
CommandHandler info_lambdaman;

/* listings.c */
CommandHandler run_list, run_disassemble, run_search;

/* lookups.c */
CommandHandler info_line, info_source, info_sources, info_symbol, info_address, info_functions, info_uses;

/* maps.c */
CommandHandler info_maze, run_whatif;

/* marks.c */
CommandHandler run_goto, run_mark, run_checkpoint, run_restart, delete_checkpoint, info_checkpoints;

/* motions.c */
CommandHandler run_motion, run_run, run_until, run_animate, run_ghost;
enum { BACKWARD = 1 << 8 }; /* added to a Motion, as a variant */

/* names.c */
CommandHandler run_name, save_named_source;

/* origin.c */
CommandHandler run_origin;

/* pins.c */
CommandHandler run_pin, run_unpin, info_pins;

/* settings.c */
CommandHandler set_switch, set_number, set_height, set_prompt, set_direction, set_trace, set_logging,
    set_nothing, run_show, show_version;
/* Variants of set_switch() and set_number(). */
enum { SETTING_PAGINATION, SETTING_CONFIRM, SETTING_TRACE_COMMANDS, SETTING_LIST_SIZE, SETTING_MAX_CALLS };

/* shell.c */
CommandHandler run_shell, run_pipe;

/* skips.c */
CommandHandler run_skip, info_skip;

/* stop_list.c */
CommandHandler run_switch_stops, run_clear, run_condition, run_ignore, run_commands, info_breakpoints,
    info_watchpoints;
typedef enum { SWITCH_DELETE, SWITCH_DISABLE, SWITCH_ENABLE } Switch;

/* values.c */
CommandHandler run_print, run_output, run_printf, run_echo, run_assert, run_whatis, show_values,
    show_convenience;

/* why.c */
CommandHandler run_why;

/* windows.c */
CommandHandler run_layout, run_focus, run_winheight, run_tui, info_windows;

/* saved/game.c */
CommandHandler run_game, run_verify;

/* saved/saved_session.c */
CommandHandler save_session;

/* saved/saved_stops.c */
CommandHandler save_breakpoints;

/* saved/script.c */
CommandHandler run_source, run_quit;

/* saved/restoring.c */
CommandHandler restore_number, restore_flag, restore_hits;
enum { NEXT_STOP, NEXT_DISPLAY, NEXT_SKIP, ENTERED_USES, ANNOUNCED, AT_CHOICE }; /* their variants */
