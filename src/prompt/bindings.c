/* Before readline 8.3, every history search but the incremental one can leave an undo list with two owners,
 * and both free it. Stepping through the history is safe, so this file builds the prefix and substring
 * searches from that, and replaces the other searches with the incremental one. */
#include "prompt/bindings.h"

#include <stdio.h>
#include <string.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "base/alloc.h"
#include "base/text.h"

enum { FIRST_SAFE_READLINE = 0x0803 };

static Text wanted; /* the text before the cursor at the first of a series of searches */

/* The nearest entry in direction `step` that matches and differs from the current line, or -1. */
static int find_entry(int step, bool anywhere) {
    for (int i = where_history() + step; i >= 0 && i < history_length; i += step) {
        const char *const line = history_list()[i]->line;
        const char *const match = strstr(line, wanted.bytes);
        if (match && (anywhere || match == line) && strcmp(line, rl_line_buffer) != 0)
            return i;
    }
    return -1;
}

static int search(int count, bool anywhere, bool is_repeat) {
    if (!is_repeat)
        text_set(&wanted, "%.*s", rl_point, rl_line_buffer);
    if (!wanted.length)
        return rl_get_next_history(count, 0);
    for (int left = abs(count); left > 0; left--) {
        const int found = find_entry(count < 0 ? -1 : 1, anywhere);
        if (found < 0) {
            rl_ding();
            break;
        }
        rl_get_next_history(found - where_history(), 0);
        if (anywhere)
            rl_point = (int)(strstr(rl_line_buffer, wanted.bytes) - rl_line_buffer);
        else
            rl_point = (int)wanted.length;
    }
    return 0;
}

static rl_command_func_t prefix_backward, substring_backward;

static int prefix_forward(int count, int key) {
    (void)key;
    return search(count, false, rl_last_func == prefix_forward || rl_last_func == prefix_backward);
}

static int prefix_backward(int count, int key) {
    return prefix_forward(-count, key);
}

static int substring_forward(int count, int key) {
    (void)key;
    return search(count, true, rl_last_func == substring_forward || rl_last_func == substring_backward);
}

static int substring_backward(int count, int key) {
    return substring_forward(-count, key);
}

/* Within a search, readline treats any key bound to rl_reverse_search_history as "search again". A key bound
 * to this wrapper is ordinary text, so vi's `n`, `N`, `/` and `?` can still be searched for. */
static int begin_backward(int count, int key) {
    return rl_reverse_search_history(count, key);
}

static int vi_search(int count, int key) {
    return begin_backward(key == '?' || key == 'N' ? -count : count, key);
}

static int read_inputrc_again(int count, int key) {
    const int result = rl_re_read_init_file(count, key);
    bindings_make_safe();
    return result;
}

static const struct {
    rl_command_func_t *unsafe, *safe;
} replacements[] = {
    {rl_history_search_backward, prefix_backward},
    {rl_history_search_forward, prefix_forward},
    {rl_history_substr_search_backward, substring_backward},
    {rl_history_substr_search_forward, substring_forward},
    {rl_noninc_reverse_search, begin_backward},
    {rl_noninc_reverse_search_again, begin_backward},
    {rl_noninc_forward_search, rl_forward_search_history},
    {rl_noninc_forward_search_again, rl_forward_search_history},
    {rl_vi_search, vi_search},
    {rl_vi_search_again, vi_search},
    {rl_re_read_init_file, read_inputrc_again},
};

static void replace_in(Keymap map) {
    for (KEYMAP_ENTRY *entry = map; entry < map + KEYMAP_SIZE; entry++) {
        if (entry->type == ISKMAP && entry->function)
            replace_in((Keymap)entry->function);
        for (size_t i = 0; i < COUNT(replacements) && entry->type == ISFUNC; i++)
            if (entry->function == replacements[i].unsafe)
                entry->function = replacements[i].safe;
    }
}

/* An unbound sequence that begins inside a search crashes too, so Esc and Ctrl-X must end the search. */
static void end_searches_at_prefixes(void) {
    static const char prefixes[] = "\\e\\C-x";
    const char *const chosen = rl_variable_value("isearch-terminators");
    if (chosen && strncmp(chosen, prefixes, strlen(prefixes)) == 0)
        return;
    char *const terminators = xformat("\"%s%s\"", prefixes, chosen ? chosen : "\\C-j");
    rl_variable_bind("isearch-terminators", terminators);
    free(terminators);
}

void bindings_make_safe(void) {
    if (rl_readline_version >= FIRST_SAFE_READLINE)
        return;
    replace_in(emacs_standard_keymap);
    replace_in(vi_insertion_keymap);
    replace_in(vi_movement_keymap);
    end_searches_at_prefixes();
    /* line_history_revert() does this job. readline's own code for it can use a list that it has freed. */
    rl_variable_bind("revert-all-at-newline", "off");
}

/* readline reads past the end of a line if a failed forward search is reversed. So in that state alone,
 * Ctrl-R begins a new search. */
void bindings_before_key(void) {
    static const char failed[] = "(failed i-search)";
    rl_command_func_t **const function = &rl_get_keymap()[CTRL('R')].function;
    if (rl_readline_version >= FIRST_SAFE_READLINE)
        return;
    if (*function != rl_reverse_search_history && *function != begin_backward)
        return;
    const bool has_failed = RL_ISSTATE(RL_STATE_ISEARCH) && strstr(rl_display_prompt, failed);
    *function = has_failed ? begin_backward : rl_reverse_search_history;
}
