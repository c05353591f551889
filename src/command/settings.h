/* The rows of `set` and `show`. A setting's handler shows it if the arguments are null. */
#pragma once

#include "command/command.h"

CommandHandler set_switch, set_number, set_height, set_prompt, set_direction, set_trace, set_logging,
    set_nothing, run_show, show_version;

/* Variants of set_switch() and set_number(). */
enum { SETTING_PAGINATION, SETTING_CONFIRM, SETTING_TRACE_COMMANDS, SETTING_LIST_SIZE, SETTING_MAX_CALLS };

/* The caller frees the prompt. */
Settings usual_settings(void);
