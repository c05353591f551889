/* Every command. */
#pragma once

#include "command/command.h"

extern const Command commands[];
extern const Command info_topics[], settings[];
