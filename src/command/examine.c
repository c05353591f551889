/* The command `x`. */
#include "command/handlers.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/values.h"

/* As in gdb, the format and the size are those of the previous `x`, unless they are given. */
static bool take_letters(Console *console, const char **cursor, Examination *examination) {
    static const char sizes[] = "bhwg";
    char *next = NULL;
    const long count = strtol(*cursor + 1, &next, 10);
    examination->count = next == *cursor + 1 ? 1 : (int)MAX(-256, MIN(count, 256));
    for (; isalnum((unsigned char)*next); next++) {
        if (strchr(sizes, *next))
            examination->size = 1 << (strchr(sizes, *next) - sizes);
        else if (strchr(FORMAT_LETTERS, *next))
            examination->format = *next;
        else
            return reject_format(console, *next);
    }
    *cursor = skip_spaces(next);
    return true;
}

/* As in C, an array stands for its address. */
static bool read_address(Console *console, const char *text, int *address) {
    ShownValue value;
    if (!session_evaluate_all(console->session, text, &value, &console->error))
        return false;
    const int64_t number = value.length && value.cell != NO_CELL ? value.cell - CELL_MEMORY : value.number;
    *address = (int)number;
    return (number >= 0 && number <= 255) ||
           reject(console, "The address must be from 0 to 255, not %" PRId64 ".", number);
}

static void format_instructions(Text *out, const Session *session, int first, int end) {
    for (int address = first; address < end; address++) {
        text_add(out, session_is_running(session) && address == session_cpu(session)->pc ? "=> " : "   ");
        format_code(out, session_program(session), address);
        text_add(out, "\n");
    }
}

/* The low byte comes first. */
static void format_unit(Text *out, const uint8_t *bytes, const Examination *examination) {
    uint64_t value = 0;
    for (int i = examination->size; i-- > 0;)
        value = value << 8 | bytes[i];
    if (examination->format == 'x' || examination->format == 'z') {
        text_printf(out, "\t0x%0*" PRIx64, 2 * examination->size, value);
    } else {
        text_add(out, "\t");
        format_value_as(out, (int64_t)value, examination->format);
    }
}

static void format_memory(Text *out, const uint8_t *memory, const Examination *examination, int first,
                          int end) {
    const int bytes_per_row = examination->size == 1 ? 8 : 16;
    for (int address = first; address < end; address += examination->size) {
        if ((address - first) % bytes_per_row == 0)
            text_printf(out, "%s[%d]:", address == first ? "" : "\n", address);
        format_unit(out, memory + address, examination);
    }
    text_add(out, first < end ? "\n" : "");
}

bool run_examine(Console *console, const Command *command, const char *arguments) {
    Examination examination = console->examination;
    if (*arguments)
        examination.count = 1;
    if (*arguments == '/' && !take_letters(console, &arguments, &examination))
        return false;
    if (!*arguments && !examination.used)
        return reject_usage(console, command);
    if (*arguments && !read_address(console, arguments, &examination.next))
        return false;
    const bool is_code = examination.format == 'i';
    const int size = is_code ? 1 : examination.size;
    const int limit = is_code ? session_program(console->session)->length : 256;
    const int start = MIN(examination.next, limit);
    const int count = MIN(abs(examination.count), (examination.count < 0 ? start : limit - start) / size);
    const int first = examination.count < 0 ? start - count * size : start;
    if (!count && examination.count)
        return reject(console, "That is beyond the %s, which is 0 to %d.", is_code ? "program" : "memory",
                      limit - 1);
    Text text = {0};
    if (is_code)
        format_instructions(&text, console->session, first, first + count);
    else
        format_memory(&text, session_cpu(console->session)->cells + CELL_MEMORY, &examination, first,
                      first + count * size);
    examination.next = examination.count < 0 ? first : first + count * size;
    examination.used = true;
    console->examination = examination;
    return say_text(console, &text);
}
