/* Writing users' files, so that a failure never leaves half of one. */
#pragma once

#include "base/text.h"

/* Replaces the file in one step, following links and keeping its permissions. */
bool file_replace(const char *path, const Text *content, Text *error);
/* Fails if the file exists. */
bool file_create(const char *path, const Text *content, Text *error);
bool file_same(const char *path, const char *other);
/* The path that leads to the existing file `path` from the folder that holds `from`. The caller frees it. */
char *path_relative(const char *path, const char *from);
/* What `path` means when it is written in the file `from`. The caller frees it. */
char *path_beside(const char *path, const char *from);
