/* Help, made from the tables. */
#pragma once

#include "command/command.h"

typedef struct {
    const char *name;
    void (*explain)(Text *out);
} HelpTopic;

/* A null name ends it. */
extern const HelpTopic help_topics[];

CommandHandler run_help;

void explain_command(Text *out, const Command *command);
