/* A row of the table of commands, which also drives help and completion, and how one is found. */
#pragma once

#include "console/console.h"

/* What Tab offers for a command's arguments. */
typedef enum {
    COMPLETES_NOTHING,
    COMPLETES_LOCATION,
    COMPLETES_EXPRESSION,
    COMPLETES_EVENT,
    COMPLETES_DESTINATION,
    COMPLETES_PIN,
    COMPLETES_FILE,
    COMPLETES_HELP,
    COMPLETES_COMMAND,
    COMPLETES_WORDS, /* its `words`, for every argument */
} Completes;

/* What other parts of the console need to know of a command. */
typedef enum {
    REPEATS = 1,        /* an empty line runs it again */
    REPEATS_BARE = 2,   /* and does so without its arguments */
    SETS_STOP = 4,      /* it sets a stop that `hunt` can search for */
    READS_LINES = 8,    /* it opens a block, whose lines go up to `end` */
    USES_FILES = 16,    /* it reads or writes files, or starts programs */
    TAKES_TEXT = 32,    /* its arguments hold no expression */
    READS_TEXT = 64,    /* the lines of its block are text, not commands */
    RARE = 128,         /* a prefix that it shares with a command without this flag names that command */
    USER_DEFINED = 256, /* its variant is the index of its Definition */
    ESSENTIAL = 512,    /* plain `help` lists it */
    HIDDEN = 1024,      /* only its whole name finds it, and nothing lists it */
} CommandFlag;

typedef bool CommandHandler(Console *console, const Command *command, const char *arguments);

/* A null name ends a table. A row with no handler is a heading. */
struct Command {
    const char *name, *aliases; /* aliases are separated by spaces, and may be null */
    const char *usage; /* null refuses any arguments; " " shows none, but lets the handler see them */
    CommandHandler *run;
    int variant; /* tells apart the commands that share a handler */
    Completes completes;
    unsigned flags;
    const char *help;      /* a summary, and any detail after a newline; `help` wraps both */
    const char *words;     /* what Tab offers as the first argument, separated by spaces; or null */
    const Command *topics; /* the table that its first argument is found in, as for `info`; or null */
};

/* These find a row by name, alias or unambiguous prefix, and move the cursor to its arguments. For the first,
 * `error` may be null. */
const Command *command_find(const Command *table, const char **cursor, Text *error);
const Command *command_find_topic(const Command *command, const char **cursor, Text *error);
/* Finds a row by its whole name or an alias. Null if there is none. */
const Command *command_named(const Command *table, const char *name);
/* How many bytes at the start of the text could be a command's name. */
size_t command_name_length(const char *text);
bool reject_usage(Console *console, const Command *command);
bool reject_topic_usage(Console *console, const char *parent, const Command *topic);
