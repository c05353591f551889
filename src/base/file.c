#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

static bool write_new(const char *path, const char *mode, const Text *content) {
    FILE *const file = fopen(path, mode);
    if (!file)
        return false;
    const bool written = fwrite(text_string(content), 1, content->length, file) == content->length &&
                         fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
    const int cause = errno;
    const bool closed = fclose(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static bool fail_to_write(const char *path, Text *error) {
    return fail_with(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_create(const char *path, const Text *content, Text *error) {
    if (write_new(path, "wxe", content))
        return true;
    const bool ours = errno != EEXIST;
    fail_to_write(path, error);
    if (ours)
        unlink(path);
    return false;
}

bool file_replace(const char *path, const Text *content, Text *error) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* a pipe or a device cannot be replaced */
        return write_new(path, "we", content) || fail_to_write(path, error);
    if (exists && access(path, W_OK) != 0)
        return fail_to_write(path, error);
    char *const resolved = realpath(path, NULL);
    const char *const target = resolved ? resolved : path;
    char *const name = xformat(".ghostdbg-%ld.tmp", (long)getpid());
    char *const temporary = path_beside(name, target);
    const bool replaced = write_new(temporary, "wxe", content) &&
                          (!exists || chmod(temporary, old.st_mode & 0777) == 0) &&
                          rename(temporary, target) == 0;
    if (!replaced) {
        fail_to_write(path, error);
        unlink(temporary);
    }
    free(temporary);
    free(name);
    free(resolved);
    return replaced;
}

bool file_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

char *path_beside(const char *path, const char *from) {
    const char *const slash = strrchr(from, '/');
    return xformat("%.*s%s", slash && *path != '/' ? (int)(slash - from) + 1 : 0, from, path);
}

/* The real folder that holds the file, with a final slash. The file's own name may be a link. */
static char *real_folder(const char *path) {
    char *const folder = path_beside(".", path);
    char *const real = realpath(folder, NULL);
    char *const result = xformat("%s/", real && real[1] ? real : "");
    free(real);
    free(folder);
    return result;
}

char *path_relative(const char *path, const char *from) {
    char *const target = real_folder(path);
    char *const start = real_folder(from);
    size_t shared = 0;
    for (size_t i = 0; target[i] && target[i] == start[i]; i++)
        if (target[i] == '/')
            shared = i + 1;
    Text relative = {0};
    for (const char *rest = start + shared; *rest; rest++)
        if (*rest == '/')
            text_add(&relative, "../");
    const char *const slash = strrchr(path, '/');
    text_printf(&relative, "%s%s%s", relative.length ? "" : "./", target + shared, slash ? slash + 1 : path);
    free(target);
    free(start);
    return text_take(&relative);
}
