#include "dap/adapter.h"

#include <string.h>

#include "dap/framing.h"

enum { MAX_BUFFERED_OUTPUT = 1 << 18 };

static void send_message(Adapter *adapter, json_t *message, json_t *body) {
    Text bytes = {0};
    json_object_set_new(message, "seq", json_integer(++adapter->last_seq));
    if (json_object_size(body)) /* Helix takes an empty body for a failure */
        json_object_set(message, "body", body);
    json_decref(body);
    framing_add_message(&bytes, message);
    adapter->is_over |= !adapter->host.send(adapter->host.context, &bytes);
    text_free(&bytes);
    json_decref(message);
}

static void send_bare_event(Adapter *adapter, const char *name, json_t *body) {
    send_message(adapter, json_pack("{ss ss}", "type", "event", "event", name), body);
}

void flush_output(Adapter *adapter) {
    static const char *const categories[] = {
        [TONE_RESULT] = "stdout", [TONE_NOTICE] = "console", [TONE_ERROR] = "stderr"};
    if (adapter->output.length)
        send_bare_event(adapter, "output",
                        json_pack("{ss so}", "category", categories[adapter->output_tone], "output",
                                  json_text(adapter->output.bytes)));
    text_clear(&adapter->output);
}

/* The editor shows the source line itself, so an echo of it is dropped unless a typed command printed it. */
void add_output(Adapter *adapter, Tone tone, const char *text) {
    if (tone == TONE_ECHO && !adapter->collects_results)
        return;
    if (tone == TONE_ECHO)
        tone = TONE_RESULT;
    if (tone != adapter->output_tone || adapter->output.length > MAX_BUFFERED_OUTPUT)
        flush_output(adapter);
    adapter->output_tone = tone;
    text_add(&adapter->output, text);
}

void send_event(Adapter *adapter, const char *name, json_t *body) {
    flush_output(adapter);
    send_bare_event(adapter, name, body);
}

void send_important(Adapter *adapter, const char *text) {
    send_event(adapter, "output", json_pack("{ss so}", "category", "important", "output", json_text(text)));
}

/* A failed launch sets `showUser`, or the editor would not show the error at all. */
void send_response(Adapter *adapter, const json_t *request, json_t *body) {
    const char *const command = string_in(request, "command");
    const bool failed = adapter->error.length;
    json_t *const response =
        json_pack("{ss sO ss sb}", "type", "response", "request_seq", json_object_get(request, "seq"),
                  "command", command, "success", !failed);
    if (failed) {
        json_decref(body);
        json_object_set_new(response, "message", json_text(adapter->error.bytes));
        body = json_pack("{s{si so sb}}", "error", "id", 1, "format", json_text(adapter->error.bytes),
                         "showUser", strcmp(command, "launch") == 0);
    }
    text_clear(&adapter->error);
    flush_output(adapter);
    send_message(adapter, response, body);
}
