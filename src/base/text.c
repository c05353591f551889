#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void lines_clear(Lines *lines) {
    for (size_t i = 0; i < lines->count; i++)
        free(lines->items[i]);
    free(lines->items);
    *lines = (Lines){0};
}

static char *reserve(Text *text, size_t extra) {
    if (!text->bytes || text->length + extra >= text->capacity) {
        text->capacity = 2 * (text->length + extra) + 64;
        text->bytes = checked(realloc(text->bytes, text->capacity));
    }
    return text->bytes + text->length;
}

void text_append(Text *text, const char *bytes, size_t length) {
    memcpy(reserve(text, length), bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    enum { USUAL_LENGTH = 128 };
    va_list again;
    va_copy(again, arguments);
    const int written = vsnprintf(reserve(text, USUAL_LENGTH), USUAL_LENGTH, format, arguments);
    const size_t length = (size_t)MAX(written, 0);
    if (length >= USUAL_LENGTH)
        vsnprintf(reserve(text, length), length + 1, format, again);
    va_end(again);
    text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_set(Text *text, const char *format, ...) {
    Text fresh = {0}; /* an argument may be the old text */
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&fresh, format, arguments);
    va_end(arguments);
    text_free(text);
    *text = fresh;
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

void text_add_wrapped(Text *text, const char *words, int indent, int width) {
    const char *const newline = strrchr(text_string(text), '\n');
    size_t column = newline ? strlen(newline + 1) : text->length;
    while (*words) {
        const size_t gap = strspn(words, " ");
        const size_t length = strcspn(words + gap, " \n");
        const bool is_newline = !length && words[gap] == '\n';
        if (is_newline || (column + gap + length > (size_t)width && column > (size_t)indent)) {
            words += gap + is_newline;
            text_printf(text, "\n%*s", *words ? indent : 0, "");
            column = (size_t)indent;
        } else {
            text_append(text, words, gap + length);
            words += gap + length;
            column += gap + length;
        }
    }
}

void text_clear(Text *text) {
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *text_take(Text *text) {
    char *const string = text->bytes ? text->bytes : xstrdup("");
    *text = (Text){0};
    return string;
}

/* Printable characters are judged in this locale, so that a script's output does not depend on the user's. */
static locale_t utf8;

static void open_utf8(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static size_t printable_character_length(const char *string) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_utf8);
    const locale_t usual = uselocale(utf8);
    wchar_t character = 0;
    const size_t length = mbrtowc(&character, string, strnlen(string, 4), &(mbstate_t){0});
    const bool printable = length <= 4 && iswprint((wint_t)character);
    uselocale(usual);
    return printable ? length : 0;
}

static bool is_plain(char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t';
}

void text_add_visible(Text *text, const char *string) {
    while (*string) {
        size_t length = 0;
        while (is_plain(string[length]))
            length++;
        if (length == 0)
            length = printable_character_length(string);
        if (length == 0)
            text_printf(text, "\\x%02x", (unsigned char)*string++);
        text_append(text, string, length);
        string += length;
    }
}

/* POSIX has no $'...', so printf makes the bytes. $(...) drops newlines at the end, so those are taken from
 * IFS, which a shell sets to a space, a tab and a newline. */
static void add_escaped_shell_word(Text *text, const char *word) {
    const char *end = word + strlen(word);
    while (end > word && end[-1] == '\n')
        end--;
    text_add(text, "\"$(printf '");
    for (const char *byte = word; byte < end; byte++)
        if (*byte < ' ' || *byte > '~' || strchr("'\\%", *byte) || (byte == word && *byte == '-'))
            text_printf(text, "\\%03o", (unsigned char)*byte);
        else
            text_append(text, byte, 1);
    text_add(text, "')");
    for (; *end; end++)
        text_add(text, "${IFS#??}");
    text_add(text, "\"");
}

void text_add_shell_word(Text *text, const char *word) {
    static const char bare[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    Text visible = {0};
    text_add_visible(&visible, word);
    if (*word && !word[strspn(word, bare)]) {
        text_add(text, word);
    } else if (visible.length != strlen(word) || strpbrk(word, "\n\t")) {
        add_escaped_shell_word(text, word);
    } else {
        text_add(text, "'");
        for (; *word; word++)
            if (*word == '\'')
                text_add(text, "'\\''");
            else
                text_append(text, word, 1);
        text_add(text, "'");
    }
    text_free(&visible);
}

bool parse_number(const char *string, int64_t lowest, int64_t highest, int64_t *number) {
    char *end = NULL;
    errno = 0;
    const intmax_t value = strtoimax(string, &end, 10);
    if (errno || end == string || *end || value < lowest || value > highest)
        return false;
    *number = value;
    return true;
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

enum { LONGEST_COMPARED = 48 };

/* Edit distance, ignoring case. Swapping two neighbours, the commonest typo, counts as one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    const size_t wanted_length = strlen(nearest->wanted);
    const size_t length = strlen(candidate);
    if (wanted_length > LONGEST_COMPARED || length > LONGEST_COMPARED)
        return;
    const size_t distance = edit_distance(nearest->wanted, wanted_length, candidate, length);
    if (distance <= (wanted_length + 2) / 3 && distance < wanted_length &&
        (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
