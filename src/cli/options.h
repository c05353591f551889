/* The command line. The table of options and that of subcommands drive both the parsing and the help.
 * Options points into argv; options_free() releases its lists. */
#pragma once

#include "command/subcommands.h"
#include "match/match.h"

enum { EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
    bool is_file;
    const char *text;
} StartupItem;

typedef struct {
    SubcommandId subcommand;
    Names operands, mazes, lambdamen, stops;
    Names definitions; /* each -D, as it was written */
    Defines defines;   /* the same, parsed; empty for `arena` and `tune`, which read them as a sweep */
    LIST(StartupItem) startup;
    const char *invocation; /* the program, as it was called */
    const char *output, *shard, *by;
    int64_t seed, until, slowdown, history, games, jobs, ghosts, worst;
    bool batch, no_tui, no_init, trace, json, profile, lines, listing, size, force, heatmap, details, behind,
        report, notes, help, version;
} Options;

typedef enum { TAKES_NOTHING, TAKES_NUMBER, TAKES_WORD, TAKES_WORDS, TAKES_COMMAND, TAKES_SCRIPT } Takes;

typedef struct {
    const char *name;
    char letter;
    const char *argument;
    unsigned subcommands; /* a bit for each that takes it */
    Takes takes;
    size_t field; /* its offset in Options */
    int64_t lowest, highest;
    const char *help;
} OptionInfo;

/* A row with a null help ends the table. */
extern const OptionInfo option_table[];

bool options_parse(Options *options, int argc, char **argv, Text *error);
void options_free(Options *options);
void options_help(SubcommandId subcommand, Text *out);
/* The one game that the options name. */
MatchOptions options_for_match(const Options *options);
