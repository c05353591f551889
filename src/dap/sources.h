/* Converts between the programs' files and the protocol's Source objects. A file that is not on disk has a
 * number, its `sourceReference`, instead of a path. */
#pragma once

#include "dap/adapter.h"

/* Whether the file has been edited since it was loaded. */
bool has_changed_on_disk(const Adapter *adapter, const json_t *source);

RequestHandler answer_source;

/* The caller releases these. */
json_t *source_json(const Adapter *adapter, int program, int file);
json_t *file_json(const char *name);
/* Sets the source and the line of an object. */
void set_line(const Adapter *adapter, json_t *object, const char *source_key, int program, FileLine line);
/* The file of that program which the client means, or NO_FILE. */
int find_file(const Adapter *adapter, const json_t *source, int program);
