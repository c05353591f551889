#include "expr/format.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/escapes.h"

typedef struct {
    bool left, zeros, plus, space, alternate;
    int width;
    int precision; /* or -1 */
    int h_count;   /* the count of h's: 1 for a short, 2 for a char */
    char letter;
} Conversion;

/* At most three digits, so that no field is huge. */
static int read_count(const char **cursor) {
    int count = 0;
    for (int digits = 0; digits < 3 && isdigit((unsigned char)**cursor); digits++)
        count = 10 * count + *(*cursor)++ - '0';
    return count;
}

/* Starts after the %. Returns null if there is no such conversion. */
static const char *read_conversion(const char *cursor, Conversion *conversion) {
    *conversion = (Conversion){.precision = -1};
    for (; *cursor && strchr("-0+ #", *cursor); cursor++) {
        conversion->left |= *cursor == '-';
        conversion->zeros |= *cursor == '0';
        conversion->plus |= *cursor == '+';
        conversion->space |= *cursor == ' ';
        conversion->alternate |= *cursor == '#';
    }
    conversion->width = read_count(&cursor);
    if (*cursor == '.') {
        cursor++;
        conversion->precision = read_count(&cursor);
    }
    conversion->h_count = (int)strspn(cursor, "h");
    cursor += strspn(cursor, "hljzt");
    conversion->letter = *cursor;
    return *cursor && strchr("diuxXocDv%", *cursor) ? cursor + 1 : NULL;
}

static bool check_conversions(const Format *format, Text *error) {
    size_t count = 0;
    Conversion conversion;
    for (const char *cursor = format->text; (cursor = strchr(cursor, '%'));) {
        cursor = read_conversion(cursor + 1, &conversion);
        if (!cursor)
            return fail_with(error, "The conversions are %%d %%i %%u %%x %%X %%o %%c %%%%, %%D for a "
                                    "direction's name, and %%v for an array.");
        count += conversion.letter != '%';
    }
    return count == format->arguments.count || fail_with(error, "The format takes %zu value%s, not %zu.",
                                                         count, plural(count), format->arguments.count);
}

static bool parse_arguments(Format *format, const char *cursor, ExprContext context, Text *error) {
    while (*cursor == ',') {
        cursor++;
        Expr *const argument = expr_parse(&cursor, context, error);
        if (!argument)
            return false;
        PUSH(format->arguments, argument);
    }
    return !*cursor || fail_with(error, "Expected ',' before '%.40s'.", cursor);
}

Format *format_parse(const char *text, ExprContext context, Text *error) {
    Format *const format = xcalloc(1, sizeof *format);
    format->text = read_quoted(&text, error);
    if (format->text && parse_arguments(format, text, context, error) && check_conversions(format, error))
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

static bool is_signed(Conversion conversion) {
    return conversion.letter == 'd' || conversion.letter == 'i';
}

/* A value has 64 bits, unless h or hh asks for fewer. */
static int64_t narrowed(Conversion conversion, int64_t value) {
    if (conversion.h_count == 1)
        return is_signed(conversion) ? (int16_t)value : (uint16_t)value;
    if (conversion.h_count)
        return is_signed(conversion) ? (int8_t)value : (uint8_t)value;
    return value;
}

/* Adds the number with any sign or 0x, but no padding. */
static void print_number(Text *out, Conversion conversion, int64_t value) {
    const uint64_t bits = (uint64_t)value;
    const int digits = conversion.precision;
    switch (conversion.letter) {
    case 'u': text_printf(out, "%.*" PRIu64, digits, bits); break;
    case 'x': text_printf(out, conversion.alternate ? "%#.*" PRIx64 : "%.*" PRIx64, digits, bits); break;
    case 'X': text_printf(out, conversion.alternate ? "%#.*" PRIX64 : "%.*" PRIX64, digits, bits); break;
    case 'o': text_printf(out, conversion.alternate ? "%#.*" PRIo64 : "%.*" PRIo64, digits, bits); break;
    default:
        text_add(out, conversion.space && !conversion.plus && value >= 0 ? " " : "");
        text_printf(out, conversion.plus ? "%+.*" PRId64 : "%.*" PRId64, digits, value);
    }
}

/* The user's format is never given to the C library, which would trust it. */
static void print_value(Text *out, Conversion conversion, int64_t value) {
    const bool is_number = !strchr("cD", conversion.letter);
    Text text = {0};
    if (is_number)
        print_number(&text, conversion, narrowed(conversion, value));
    else if (conversion.letter == 'c')
        text_printf(&text, value >= ' ' && value <= '~' ? "%c" : "\\x%02x", (uint8_t)value);
    else
        text_add(&text, value >= 0 && value < DIRECTION_COUNT ? direction_names[value] : "nowhere");
    const char *const body = text_string(&text);
    if (is_number && conversion.zeros && !conversion.left && conversion.precision < 0) {
        const size_t prefix = strncasecmp(body, "0x", 2) == 0 ? 2 : strspn(body, "+- ");
        text_append(out, body, prefix);
        for (size_t length = text.length; length < (size_t)conversion.width; length++)
            text_add(out, "0");
        text_add(out, body + prefix);
    } else {
        text_printf(out, "%*s", conversion.left ? -conversion.width : conversion.width, body);
    }
    text_free(&text);
}

/* Prints an array whole, and anything else as %d does. A stop in a macro chooses its argument by pc. */
static void print_whole(Text *out, Conversion conversion, const Expr *expr, Evaluation *evaluation) {
    while (expr->kind == NODE_CHOICE)
        expr = expr->parts[expr_value(expr->parts[0], evaluation) ? 1 : 2];
    if (expr->kind != NODE_ARRAY && expr->kind != NODE_RANGE) {
        print_value(out, conversion, expr_value(expr, evaluation));
        return;
    }
    const Extent extent = expr_extent(expr, evaluation);
    const uint8_t *const cells = expr->cells ? expr->cells : evaluation->cells + extent.cell;
    for (int i = 0; i < extent.length; i++) {
        text_add(out, i ? ", " : "{");
        print_value(out, conversion, cells[i]);
    }
    text_add(out, "}");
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
        else if (cursor && conversion.letter == 'v')
            print_whole(&line, conversion, format->arguments.items[next++], evaluation);
        else if (cursor)
            print_value(&line, conversion, expr_value(format->arguments.items[next++], evaluation));
    }
    if (!evaluation->error)
        text_add(out, text_string(&line));
    text_free(&line);
}
