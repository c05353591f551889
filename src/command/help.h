/* Help, made from the tables. */
#pragma once

#include "console/command.h"

typedef struct {
    const char *name;
    void (*explain)(Text *out);
} HelpTopic;

/* A null name ends it. */
extern const HelpTopic help_topics[];
