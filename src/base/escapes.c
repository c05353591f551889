#include "base/escapes.h"

#include <string.h>

/* Decodes the escape after a backslash, and returns its end. Returns null, and adds nothing, for an unknown
 * escape and for \0, which a C string cannot hold. */
static const char *read_escape(const char *cursor, Text *out) {
    static const char letters[] = "abefnrtv\\\"'?";
    static const char meanings[] = "\a\b\033\f\n\r\t\v\\\"'?";
    const char *const letter = *cursor ? strchr(letters, *cursor) : NULL;
    if (letter) {
        text_append(out, &meanings[letter - letters], 1);
        return cursor + 1;
    }
    const bool is_hex = *cursor == 'x';
    const char *const start = cursor + is_hex;
    const size_t length =
        is_hex ? MIN(strspn(start, "0123456789abcdefABCDEF"), 2U) : MIN(strspn(start, "01234567"), 3U);
    char digits[4] = {0};
    const long value = strtol(memcpy(digits, start, length), NULL, is_hex ? 16 : 8);
    if (value < 1 || value > UINT8_MAX)
        return NULL;
    text_append(out, &(char){(char)value}, 1);
    return start + length;
}

char *read_quoted(const char **cursor, Text *error) {
    Text out = {0};
    const char *next = skip_spaces(*cursor);
    if (*next++ != '"') {
        text_set(error, "Expected a string in double quotes.");
        return NULL;
    }
    while (next && *next && *next != '"')
        if (*next == '\\')
            next = read_escape(next + 1, &out);
        else
            text_append(&out, next++, 1);
    if (next && *next) {
        *cursor = skip_spaces(next + 1);
        return text_take(&out);
    }
    text_free(&out);
    text_set(error, "%s",
             next ? "The string needs a closing quote."
                  : "The escapes are C's, such as \\n, \\\", \\101 and \\x41, but not \\0.");
    return NULL;
}

void text_add_quoted(Text *out, const char *string) {
    Text escaped = {0};
    for (; *string; string++)
        if (*string == '"' || *string == '\\' || *string == '\n')
            text_printf(&escaped, "\\%c", *string == '\n' ? 'n' : *string);
        else
            text_append(&escaped, string, 1);
    text_add(out, "\"");
    text_add_visible(out, text_string(&escaped));
    text_add(out, "\"");
    text_free(&escaped);
}

void text_add_unescaped(Text *out, const char *text) {
    while (*text) {
        const bool is_escape = *text == '\\' && text[1];
        const char *const next = is_escape ? read_escape(text + 1, out) : NULL;
        if (next) {
            text = next;
        } else {
            text += is_escape;
            text_append(out, text++, 1);
        }
    }
}
