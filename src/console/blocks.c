#include "console/blocks.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "console/output.h"

void nest_line(Nesting *nesting, const Command *table, const char *line) {
    if (strcasecmp(line, "end") == 0) {
        *nesting = (Nesting){nesting->depth - 1};
        return;
    }
    const Command *const command = nesting->in_text || !*line ? NULL : command_find(table, &line, NULL);
    if (command && command->flags & READS_LINES)
        *nesting = (Nesting){nesting->depth + 1, command->flags & READS_TEXT};
}

size_t block_find(const Block *block, const Command *table, size_t start, const char *word) {
    Nesting nesting = {0};
    for (size_t i = start; i < block->count; i++) {
        const char *const line = block->lines[i];
        if (nesting.depth == 0 && ((*word && strcasecmp(line, word) == 0) || strcasecmp(line, "end") == 0))
            return i;
        nesting.in_text |= !*word;
        nest_line(&nesting, table, line);
    }
    return block->count;
}

Block block_part(const Block *block, size_t start, size_t end) {
    start = MIN(start, end);
    return (Block){block->lines + start, end - start,
                   block->lines_after < 0 ? -1 : block->lines_after + (int)(block->count - end)};
}

bool fits_command(Console *console, size_t length) {
    return length <= MAX_COMMAND_LENGTH ||
           reject(console, "A command may have at most %d bytes.", MAX_COMMAND_LENGTH);
}

char *substitute_arguments(Console *console, const char *line) {
    const Lines *const arguments = console->context.arguments;
    Text out = {0};
    bool valid = true;
    for (const char *mark = NULL; valid && arguments && (mark = strstr(line, "$arg"));) {
        text_append(&out, line, (size_t)(mark - line));
        line = mark + strlen("$arg");
        if (isdigit((unsigned char)*line)) {
            char *end = NULL;
            const unsigned long index = strtoul(line, &end, 10);
            if (index < arguments->count)
                text_add(&out, arguments->items[index]);
            else
                valid = reject(console, "Missing argument %lu in user function.", index);
            line = end;
        } else if (*line == 'c') {
            text_printf(&out, "%zu", arguments->count);
            line++;
        } else {
            text_add(&out, "$arg");
        }
        valid = valid && fits_command(console, out.length + strlen(line));
    }
    text_add(&out, line);
    if (valid)
        return text_take(&out);
    text_free(&out);
    return NULL;
}

void add_script_line(Text *out, const char *text) {
    for (bool quoted = false; *text; text++) {
        if (*text == '\n')
            text_add(out, quoted ? "\\n" : " ");
        else
            text_append(out, text, 1);
        quoted ^= *text == '"';
        if (*text == '\\' && (text[1] == '"' || text[1] == '\\'))
            text_append(out, ++text, 1);
    }
    text_add(out, "\n");
}
