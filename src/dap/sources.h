/* The protocol's sources, and their lines. While an edit waits or is not saved, the client's lines are those
 * of the edited text, and not of the program that runs. These functions translate them. */
#pragma once

#include "asm/source_map.h"
#include "asm/versions.h"
#include "dap/adapter.h"

/* The caller releases the result. */
json_t *file_json(const Adapter *adapter, const char *name);
/* Sets the object's "line", and its source under `source_key`. */
void set_line(const Adapter *adapter, json_t *object, const char *source_key, int program, FileLine line);
/* The loaded text's line for one that the client names. */
FollowedLine loaded_line(const Adapter *adapter, int program, int file, int client_line);
/* The file of the program that the client's source names, or NO_FILE. */
int find_file(const Adapter *adapter, const json_t *source, int program);

RequestHandler answer_source;
