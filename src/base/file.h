/* Writing users' files, so that a failure never leaves half of one. */
#pragma once

#include "base/text.h"

/* Replaces the file in one step, following links and keeping its permissions. A device, a pipe, or an open
 * descriptor such as /dev/stdout is written to instead. */
bool file_replace(const char *path, const Text *content, Text *error);
/* Whether file_replace() would destroy any bytes there. */
bool file_has_content(const char *path);
/* Fails if the file exists. */
bool file_create(const char *path, const Text *content, Text *error);
/* Whether both paths lead to the same regular file. */
bool file_same(const char *path, const char *other);

/* The caller frees the paths that the functions below return. */

/* Follows symbolic links to the end, whether or not a file is there. */
char *path_followed(const char *path);
/* The path that leads to the existing file `path` from the folder that holds `from`. */
char *path_relative(const char *path, const char *from);
/* Resolves `path` against the folder that holds the file `from`. */
char *path_beside(const char *path, const char *from);
/* The absolute path of `path` from an absolute `folder`, with no `.` or `..`. Symbolic links are kept, unless
 * that would lead to another file. */
char *path_absolute(const char *path, const char *folder);

/* What follows the last slash. */
const char *path_base(const char *path);
