#include "expr/format.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    bool left, zeros, plus, alternate;
    int width;
    char letter;
} Conversion;

static const char *read_escape(const char *cursor, Text *out) {
    static const char letters[] = "ntr\\\"'";
    static const char meanings[] = "\n\t\r\\\"'";
    const char *const letter = *cursor ? strchr(letters, *cursor) : NULL;
    if (letter) {
        text_append(out, &meanings[letter - letters], 1);
        return cursor + 1;
    }
    if (*cursor != 'x' || !isxdigit((unsigned char)cursor[1]) || !isxdigit((unsigned char)cursor[2]))
        return NULL;
    const char byte = (char)strtol((const char[]){cursor[1], cursor[2], '\0'}, NULL, 16);
    text_append(out, &byte, 1);
    return byte ? cursor + 3 : NULL;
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
                  : "The escapes are \\n \\t \\r \\\\ \\\" and \\x01 to \\xff.");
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

/* Starts after the %. Returns null if there is no such conversion. */
static const char *read_conversion(const char *cursor, Conversion *conversion) {
    *conversion = (Conversion){0};
    for (; *cursor && strchr("-0+#", *cursor); cursor++) {
        conversion->left |= *cursor == '-';
        conversion->zeros |= *cursor == '0';
        conversion->plus |= *cursor == '+';
        conversion->alternate |= *cursor == '#';
    }
    for (int digits = 0; digits < 3 && isdigit((unsigned char)*cursor); digits++)
        conversion->width = 10 * conversion->width + *cursor++ - '0';
    cursor += strspn(cursor, "lh");
    conversion->letter = *cursor;
    return *cursor && strchr("diuxXocD%", *cursor) ? cursor + 1 : NULL;
}

static bool check_conversions(const Format *format, Text *error) {
    size_t count = 0;
    Conversion conversion;
    for (const char *cursor = format->text; (cursor = strchr(cursor, '%'));) {
        cursor = read_conversion(cursor + 1, &conversion);
        if (!cursor)
            return fail_with(
                error,
                "The conversions are %%d %%i %%u %%x %%X %%o %%c %%%%, and %%D for a direction's name.");
        count += conversion.letter != '%';
    }
    return count == format->arguments.count || fail_with(error, "The format takes %zu value%s, not %zu.",
                                                         count, plural(count), format->arguments.count);
}

static bool parse_arguments(Format *format, const char *cursor, Scope scope, Text *error) {
    while (*cursor == ',') {
        cursor++;
        Expr *const argument = expr_parse(&cursor, scope, error);
        if (!argument)
            return false;
        PUSH(format->arguments, argument);
    }
    return !*cursor || fail_with(error, "Expected ',' before '%.40s'.", cursor);
}

Format *format_parse(const char *text, Scope scope, Text *error) {
    Format *const format = xcalloc(1, sizeof *format);
    format->text = read_quoted(&text, error);
    if (format->text && parse_arguments(format, text, scope, error) && check_conversions(format, error))
        return format;
    format_free(format);
    return NULL;
}

void format_free(Format *format) {
    if (!format)
        return;
    for (size_t i = 0; i < format->arguments.count; i++)
        expr_free(format->arguments.items[i]);
    free(format->arguments.items);
    free(format->text);
    free(format);
}

/* The user's format is never given to the C library, which would trust it. */
static void print_value(Text *out, Conversion conversion, int64_t value) {
    const unsigned long long bits = (unsigned long long)value;
    Text body = {0};
    switch (conversion.letter) {
    case 'u': text_printf(&body, "%llu", bits); break;
    case 'x': text_printf(&body, conversion.alternate ? "%#llx" : "%llx", bits); break;
    case 'X': text_printf(&body, conversion.alternate ? "%#llX" : "%llX", bits); break;
    case 'o': text_printf(&body, conversion.alternate ? "%#llo" : "%llo", bits); break;
    case 'c':
        text_printf(&body, isprint((uint8_t)bits & 127) && bits < 128 ? "%c" : "\\x%02x", (uint8_t)bits);
        break;
    case 'D': text_add(&body, bits < DIRECTION_COUNT ? direction_names[bits] : "nowhere"); break;
    default: text_printf(&body, conversion.plus ? "%+lld" : "%lld", (long long)value); break;
    }
    if (conversion.zeros && !conversion.left && !strchr("cD", conversion.letter)) {
        const size_t prefix = strncasecmp(body.bytes, "0x", 2) == 0 ? 2 : strspn(body.bytes, "+-");
        text_append(out, body.bytes, prefix);
        for (size_t length = body.length; length < (size_t)conversion.width; length++)
            text_add(out, "0");
        text_add(out, body.bytes + prefix);
    } else {
        text_printf(out, "%*s", conversion.left ? -conversion.width : conversion.width, body.bytes);
    }
    text_free(&body);
}

void format_print(const Format *format, Evaluation *evaluation, Text *out) {
    Text line = {0};
    size_t next = 0;
    Conversion conversion;
    for (const char *cursor = format->text; cursor && *cursor;) {
        const size_t plain = strcspn(cursor, "%");
        text_append(&line, cursor, plain);
        cursor = cursor[plain] ? read_conversion(cursor + plain + 1, &conversion) : NULL;
        if (cursor && conversion.letter == '%')
            text_add(&line, "%");
        else if (cursor)
            print_value(&line, conversion, expr_value(format->arguments.items[next++], evaluation));
    }
    if (!evaluation->error)
        text_add(out, text_string(&line));
    text_free(&line);
}
