#include "dap/framing.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define LENGTH_FIELD "Content-Length:"
#define HEADER_END "\r\n\r\n"

enum { LONGEST_COMMAND = 40 };

void framer_feed(Framer *framer, const char *bytes, size_t length) {
    Text *const held = &framer->held;
    if (framer->used) {
        held->length -= framer->used;
        memmove(held->bytes, held->bytes + framer->used, held->length);
        framer->used = 0;
    }
    text_append(held, bytes, length);
}

/* Ignores the header's other fields. */
static bool read_length(const char *start, size_t size, int64_t *length, Text *error) {
    char *const header = xstrndup(start, size);
    char *rest = header;
    const char *value = NULL;
    for (const char *line = NULL; (line = strsep(&rest, "\r\n"));)
        if (strncasecmp(line, LENGTH_FIELD, strlen(LENGTH_FIELD)) == 0)
            value = skip_spaces(line + strlen(LENGTH_FIELD));
    const bool valid = value && parse_number(value, 0, MAX_MESSAGE_BYTES, length);
    free(header);
    return valid || fail_with(error, "A message needs a Content-Length from 0 to %d.", MAX_MESSAGE_BYTES);
}

/* What follows the first such key and its colon, or "". */
static const char *value_after(const char *text, const char *quoted_key) {
    const char *const key = strstr(text, quoted_key);
    return key ? key + strlen(quoted_key) + strspn(key + strlen(quoted_key), ": \t\r\n") : "";
}

/* The library refuses some valid JSON, such as a NUL or half a surrogate pair in a string. The client would
 * wait for ever, so the request's number and name are picked out of the text. Returns null if it has no
 * number. */
static json_t *salvage_request(const char *bytes, size_t length, const char *problem) {
    char *const text = xstrndup(bytes, length);
    const char *const seq = value_after(text, "\"seq\"");
    const char *command = value_after(text, "\"command\"");
    command += *command == '"';
    char *const name = xstrndup(command, MIN(strcspn(command, "\""), LONGEST_COMMAND));
    json_t *const request =
        isdigit((unsigned char)*seq)
            ? json_pack("{ss sI so so}", "type", "request", "seq", (json_int_t)strtoll(seq, NULL, 10),
                        "command", json_text(name), UNREADABLE_KEY, json_text(problem))
            : NULL;
    free(name);
    free(text);
    return request;
}

FramingResult framer_next(Framer *framer, json_t **message, Text *error) {
    const char *const start = text_string(&framer->held) + framer->used;
    const size_t available = framer->held.length - framer->used;
    const char *const end = memmem(start, MIN(available, MAX_HEADER_BYTES), HEADER_END, strlen(HEADER_END));
    int64_t length = 0;
    if (!end && available < MAX_HEADER_BYTES)
        return FRAMING_INCOMPLETE;
    if (!end) {
        text_set(error, "A message's header may have at most %d bytes.", MAX_HEADER_BYTES);
        return FRAMING_BROKEN;
    }
    if (!read_length(start, (size_t)(end - start), &length, error))
        return FRAMING_BROKEN;
    const size_t header = (size_t)(end - start) + strlen(HEADER_END);
    if (available < header + (size_t)length)
        return FRAMING_INCOMPLETE;
    json_error_t problem;
    framer->used += header + (size_t)length;
    *message = json_loadb(start + header, (size_t)length, 0, &problem);
    if (!*message) {
        text_set(error, "A message cannot be read as JSON: %s.", problem.text);
        *message = salvage_request(start + header, (size_t)length, error->bytes);
    }
    return *message ? FRAMING_MESSAGE : FRAMING_BAD_MESSAGE;
}

void framer_free(Framer *framer) {
    text_free(&framer->held);
}

/* The JSON is in ASCII, since some clients count characters where they should count bytes. */
void framing_add_message(Text *out, const json_t *message) {
    char *const body = checked(json_dumps(message, JSON_COMPACT | JSON_ENSURE_ASCII));
    text_printf(out, LENGTH_FIELD " %zu" HEADER_END "%s", strlen(body), body);
    free(body);
}
