/* Help, made from the tables. */
#pragma once

#include "command/command.h"

typedef struct {
    const char *name;
    void (*explain)(Text *out);
} HelpTopic;

/* A null name ends it. */
extern const HelpTopic help_topics[];

/* run_topic() is for a command whose first argument is one of its topics. */
CommandHandler run_help, run_apropos, run_topic;
