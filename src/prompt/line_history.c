#include "prompt/line_history.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "base/text.h"

enum { HISTORY_LINES = 1000 };

static bool is_open;
static char *file_path;
static Lines entered; /* the history's original lines, since readline edits its entries in place */

/* Only the user may read the file. Errors are ignored, since the debugger works without a history. */
static void create_file(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
}

void line_history_open(char *path) {
    if (is_open) {
        free(path);
        return;
    }
    is_open = true;
    file_path = path;
    if (path) {
        create_file(path);
        read_history(path);
    }
    stifle_history(HISTORY_LINES);
    for (int i = 0; i < history_length; i++)
        PUSH(entered, xstrdup(history_list()[i]->line));
}

void line_history_close(void) {
    if (file_path)
        history_truncate_file(file_path, HISTORY_LINES);
    free(file_path);
    file_path = NULL;
    is_open = false;
    lines_clear(&entered);
}

/* readline drops its oldest entries when the list is full, and when an inputrc sets `history-size`. */
static void trim_entered(void) {
    while (entered.count > (size_t)history_length) {
        free(entered.items[0]);
        REMOVE(entered, 0);
    }
}

/* Appending each line lets several sessions share the file. */
void line_history_add(const char *line) {
    if (!*skip_spaces(line) || (entered.count && strcmp(entered.items[entered.count - 1], line) == 0))
        return;
    add_history(line);
    PUSH(entered, xstrdup(line));
    trim_entered();
    if (file_path)
        append_history(1, file_path);
}

/* readline frees an undo list twice if a history entry, or the line that it saved while browsing, still holds
 * the list when the next line begins. So no entry may keep one. rl_free_undo_list() also clears every entry
 * that points to the list. */
void line_history_revert(void) {
    HIST_ENTRY *const edited = current_history();
    if (edited)
        edited->data = NULL; /* it was part of the line's own list, which is freed already */
    rl_maybe_save_line();    /* or the next call might ring the bell */
    rl_maybe_unsave_line();
    rl_free_undo_list();
    trim_entered();
    for (int i = 0; i < history_length; i++) {
        const HIST_ENTRY *const entry = history_list()[i];
        if (entry->data) {
            rl_undo_list = entry->data;
            rl_free_undo_list();
        }
        if (strcmp(entry->line, entered.items[i]) != 0)
            free_history_entry(replace_history_entry(i, entered.items[i], NULL));
    }
}
