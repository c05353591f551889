/* Scopes and their variables. Each variable has an expression, by which it is also set and watched. */
#pragma once

#include "dap/adapter.h"
#include "debug/values.h"

RequestHandler answer_scopes, answer_variables, answer_set_variable, answer_set_expression,
    answer_data_breakpoint_info;

/* Describes a value of the selected frame, with its text under `key`. */
void describe_value(const Adapter *adapter, json_t *object, const char *key, const ShownValue *value);
