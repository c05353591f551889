/* Helpers for jansson. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* A string for users' text. JSON cannot hold bytes that are not UTF-8, so those become \xNN. */
json_t *json_text(const char *text);
/* Adds the value as one line of ASCII, and releases it. */
void json_add_line(Text *out, json_t *value);
/* An array with the json_text() of each word. */
json_t *json_words(const Lines *words);
