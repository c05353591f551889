/* The subcommands of the command line. They are here so that the debugger's help can name them too. */
#pragma once

typedef enum {
    DEBUG,
    PLAY,
    ASM,
    LIFT,
    CHECK,
    TEST,
    ARENA,
    TUNE,
    HUNT,
    DIFF,
    MAZE,
    DAP,
    SUBCOMMAND_COUNT
} SubcommandId;

typedef struct {
    const char *name, *operands, *help;
    const char *page; /* of the manual */
    int fewest, most; /* operands */
} Subcommand;

extern const Subcommand subcommands[SUBCOMMAND_COUNT];

enum { HELP_WIDTH = 80 };
