/* Every command. */
#pragma once

#include "console/command.h"

extern const Command command_table[];
extern const Command info_topics[], save_topics[], settings[], show_topics[];
