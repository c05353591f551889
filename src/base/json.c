#include "base/json.h"

#include "base/alloc.h"

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (!string) {
        Text visible = {0};
        text_add_visible(&visible, text);
        string = json_string(text_string(&visible));
        text_free(&visible);
    }
    return string;
}

void json_add_line(Text *out, json_t *value) {
    char *const line = checked(json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII));
    /* jansson leaves DEL as it is, and a terminal should not get one. */
    for (const char *byte = line; *byte; byte++)
        if (*byte == '\x7f')
            text_add(out, "\\u007F");
        else
            text_append(out, byte, 1);
    text_add(out, "\n");
    free(line);
    json_decref(value);
}

json_t *json_words(const Lines *words) {
    json_t *const array = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(array, json_text(words->items[i]));
    return array;
}
