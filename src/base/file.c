#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

static bool write_and_close(FILE *file, const Text *content) {
    if (!file)
        return false;
    bool written = fwrite(text_string(content), 1, content->length, file) == content->length;
    if (written)
        written = fflush(file) == 0;
    if (written)
        written = fsync(fileno(file)) == 0 || errno == EINVAL; /* a pipe or a terminal cannot be synced */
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
    if (write_and_close(fopen(path, "wxe"), content))
        return true;
    const bool created = errno != EEXIST;
    fail_to_write(path, error);
    if (created)
        unlink(path);
    return false;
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

/* The descriptor that a path such as /dev/fd/1 names, or -1. */
static int descriptor_of(const char *path) {
    const char *const slash = strrchr(path, '/');
    char *const folder = real_folder(path);
    char *const descriptors = real_folder("/dev/fd/0");
    int64_t number = -1;
    if (strcmp(folder, descriptors) == 0 && folder[1])
        parse_number(slash ? slash + 1 : path, 0, INT_MAX, &number);
    free(descriptors);
    free(folder);
    return (int)number;
}

/* Stops at a path such as /dev/fd/1. On Linux that is a link too, but to a file that someone else has
 * opened. */
char *path_followed(const char *path) {
    enum { MAX_LINKS = 40 };
    char *followed = xstrdup(path);
    for (int links = 0; links < MAX_LINKS && descriptor_of(followed) < 0; links++) {
        char link[PATH_MAX] = {0};
        if (readlink(followed, link, sizeof link - 1) < 0)
            break;
        char *const next = path_beside(link, followed);
        free(followed);
        followed = next;
    }
    return followed;
}

/* Writes a temporary file and renames it over the target. `old` is null if the target does not exist. */
static bool replace_by_rename(const char *target, const struct stat *old, const Text *content) {
    char *const name = xformat(".ghostdbg-%ld.tmp", (long)getpid());
    char *const temporary = path_beside(name, target);
    bool replaced = write_and_close(fopen(temporary, "wxe"), content);
    if (replaced && old)
        replaced = chmod(temporary, old->st_mode & 0777) == 0;
    if (replaced)
        replaced = rename(temporary, target) == 0;
    const int cause = errno;
    if (!replaced)
        unlink(temporary);
    free(temporary);
    free(name);
    errno = cause;
    return replaced;
}

static bool write_target(const char *target, const Text *content) {
    const int descriptor = descriptor_of(target);
    struct stat old;
    if (descriptor >= 0) /* reopening the file would lose its position, and overwrite what is there */
        return write_and_close(fdopen(dup(descriptor), "w"), content);
    if (stat(target, &old) != 0)
        return errno == ENOENT && replace_by_rename(target, NULL, content);
    if (!S_ISREG(old.st_mode))
        return write_and_close(fopen(target, "we"), content);
    return access(target, W_OK) == 0 && replace_by_rename(target, &old, content);
}

bool file_replace(const char *path, const Text *content, Text *error) {
    char *const target = path_followed(path);
    const bool written = write_target(target, content) || fail_to_write(path, error);
    free(target);
    return written;
}

bool file_has_content(const char *path) {
    char *const target = path_followed(path);
    struct stat status;
    const bool has_content = descriptor_of(target) < 0 && stat(target, &status) == 0 &&
                             S_ISREG(status.st_mode) && status.st_size > 0;
    free(target);
    return has_content;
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

char *path_absolute(const char *path, const char *folder) {
    char *const whole = xformat("%s/%s", *path == '/' ? "" : folder, path);
    Text plain = {0};
    for (const char *part = whole; *(part += strspn(part, "/")); part += strcspn(part, "/")) {
        const int length = (int)strcspn(part, "/");
        char *const slash = plain.length ? strrchr(plain.bytes, '/') : NULL;
        if (length > 2 || strncmp(part, "..", (size_t)length) != 0) {
            text_printf(&plain, "/%.*s", length, part);
        } else if (length == 2 && slash) {
            *slash = '\0';
            plain.length = (size_t)(slash - plain.bytes);
        }
    }
    if (!plain.length)
        text_add(&plain, "/");
    char *const real = realpath(whole, NULL);
    char *const real_of_plain = realpath(plain.bytes, NULL);
    if (real && !(real_of_plain && strcmp(real, real_of_plain) == 0))
        text_set(&plain, "%s", real);
    free(real);
    free(real_of_plain);
    free(whole);
    return text_take(&plain);
}

const char *path_base(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
