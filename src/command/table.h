/* The table of commands, in table.c, and the tables of their topics, in topics.c. */
#pragma once

#include "console/command.h"

extern const Command command_table[];
extern const Command info_topics[], save_topics[], settings[], show_topics[];
