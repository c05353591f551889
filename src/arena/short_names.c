#include "arena/short_names.h"

#include <string.h>

#include "base/file.h"

#include "asm/defines.h"

/* The length of a name without the NAME=VALUE words at its end. */
static size_t team_length(const char *name) {
    size_t length = strlen(name);
    for (bool is_value = true; is_value;) {
        size_t space = length;
        while (space > 0 && name[--space] != ' ')
            continue;
        char *const word = xstrndup(name + space, length - space);
        Defines defines = {0};
        Text ignored = {0};
        is_value = space > 0 && defines_parse(&defines, word, &ignored);
        if (is_value)
            length = space;
        defines_free(&defines);
        text_free(&ignored);
        free(word);
    }
    return length;
}

static void add_paths(Lines *paths, const char *name) {
    char *const team = xstrndup(name, team_length(name));
    for (char *rest = team; rest;) {
        const char *const path = strsep(&rest, ",");
        size_t known = 0;
        while (known < paths->count && strcmp(paths->items[known], path) != 0)
            known++;
        if (known == paths->count)
            PUSH(*paths, xstrdup(path));
    }
    free(team);
}

/* The length of the leading folders that two paths have in common. */
static size_t shared_folders(const char *path, const char *other) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == other[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    return shared;
}

/* A file keeps only the folders that tell it from others of its name. */
static void add_short_path(Text *out, const char *path, const Lines *paths) {
    size_t start = (size_t)(path_base(path) - path);
    for (size_t i = 0; i < paths->count; i++)
        if (strcmp(paths->items[i], path) != 0 && strcmp(path_base(paths->items[i]), path_base(path)) == 0)
            start = MIN(start, shared_folders(path, paths->items[i]));
    text_add(out, path + start);
}

static bool are_one_team(char *const *names, size_t count) {
    const size_t length = team_length(names[0]);
    for (size_t i = 0; i < count; i++)
        if (team_length(names[i]) != length || strncmp(names[i], names[0], length) != 0 || !names[i][length])
            return false;
    return true;
}

Lines short_names(char *const *names, size_t count, Text *shared) {
    const bool one_team = are_one_team(names, count);
    Lines paths = {0};
    Lines shortened = {0};
    for (size_t i = 0; i < count; i++)
        add_paths(&paths, names[i]);
    if (one_team && shared)
        text_append(shared, names[0], team_length(names[0]));
    for (size_t i = 0; i < count; i++) {
        const size_t length = team_length(names[i]);
        char *const team = xstrndup(names[i], length);
        Text name = {0};
        for (char *rest = one_team ? NULL : team; rest; text_add(&name, rest ? "," : ""))
            add_short_path(&name, strsep(&rest, ","), &paths);
        text_add(&name, names[i] + length + one_team);
        PUSH(shortened, text_take(&name));
        free(team);
    }
    lines_clear(&paths);
    return shortened;
}
