#include "dap/memory.h"

#include <string.h>

#include "asm/renaming.h"
#include "dap/frames.h"
#include "dap/sources.h"
#include "debug/changes.h"

enum { MEMORY_SIZE = 256, MAX_DISASSEMBLED = 10000, MAX_VIEWS = 64 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static json_t *base64_json(const uint8_t *bytes, int count) {
    char text[MEMORY_SIZE * 2];
    size_t length = 0;
    for (int bit = 0; bit < 8 * count; bit += 6) {
        const int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < count ? bytes[bit / 8 + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    while (length % 4)
        text[length++] = '=';
    return json_stringn(text, length);
}

/* Returns the decoded length, or -1 if the text is not base64. It stores only the first MEMORY_SIZE bytes. */
static int read_base64(const char *text, uint8_t *bytes) {
    const size_t length = strspn(text, digits);
    unsigned bits = 0;
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        bits = (bits << 6 | (unsigned)(strchr(digits, text[i]) - digits)) & 0xfff;
        if (i % 4 && count++ < MEMORY_SIZE)
            bytes[count - 1] = (uint8_t)(bits >> (6 - i % 4 * 2));
    }
    return text[length + strspn(text + length, "=")] ? -1 : count;
}

static bool read_place(Adapter *adapter, const json_t *arguments, int owners, int *owner, int *address) {
    const char *const reference = string_in(arguments, "memoryReference");
    const bool valid = read_address(reference, owners, owner, address);
    *address += integer_in(arguments, "offset");
    return valid || refuse_request(adapter, "'%.40s' is no address here.", reference);
}

bool answer_read_memory(Adapter *adapter, const json_t *arguments, json_t *body) {
    const Game *const game = session_game(session_of(adapter));
    const int wanted = MAX(integer_in(arguments, "count"), 0);
    int ghost = 0;
    int address = 0;
    if (!read_place(adapter, arguments, game->view.ghost_count, &ghost, &address))
        return false;
    if (json_object_size(adapter->memory_views) < MAX_VIEWS)
        json_object_set_new(adapter->memory_views, string_in(arguments, "memoryReference"), json_true());
    const int first = MAX(0, MIN(address, MEMORY_SIZE));
    const int count = address < 0 ? 0 : MIN(wanted, MEMORY_SIZE - first);
    json_object_set_new(body, "address", json_sprintf("0x%02x", MAX(ghost * MEMORY_SIZE + address, 0)));
    json_object_set_new(body, "data",
                        base64_json(game->ghosts[ghost].cpu.cells + CELL_MEMORY + first, count));
    json_object_set_new(body, "unreadableBytes",
                        json_integer(address < 0 ? MIN(wanted, -address) : wanted - count));
    return true;
}

static void send_memory_event(Adapter *adapter, const char *reference) {
    send_event(adapter, "memory",
               json_pack("{ss si si}", "memoryReference", reference, "offset", 0, "count", MEMORY_SIZE));
}

/* VS Code refreshes a view only for an event with the very reference that the view was opened at. */
void send_memory_events(Adapter *adapter, int changed_ghost) {
    if (!adapter->supports_memory_event)
        return;
    json_t *const changed = changed_ghost == NO_GHOST ? NULL : address_json(changed_ghost, 0);
    if (changed && !json_object_get(adapter->memory_views, json_string_value(changed)))
        send_memory_event(adapter, json_string_value(changed));
    for (void *view = json_object_iter(adapter->memory_views); view;
         view = json_object_iter_next(adapter->memory_views, view))
        send_memory_event(adapter, json_object_iter_key(view));
    json_decref(changed);
}

bool answer_write_memory(Adapter *adapter, const json_t *arguments, json_t *body) {
    Session *const session = session_of(adapter);
    uint8_t bytes[MEMORY_SIZE];
    const int given = read_base64(string_in(arguments, "data"), bytes);
    int ghost = 0;
    int address = 0;
    if (!read_place(adapter, arguments, session_game(session)->view.ghost_count, &ghost, &address))
        return false;
    if (given < 0)
        return refuse_request(adapter, "The data is not base64.");
    if (address < 0 || address > MEMORY_SIZE ||
        (given > MEMORY_SIZE - address && !is_true_in(arguments, "allowPartial")))
        return refuse_request(adapter, "A ghost's memory is from 0 to 255.");
    const int count = MIN(given, MEMORY_SIZE - address);
    for (int i = 0; i < count; i++) {
        const Change change = {
            .kind = CHANGE_CELL, .ghost = ghost, .cell = CELL_MEMORY + address + i, .value = bytes[i]};
        if (!session_change(session, change, &adapter->error))
            return false;
    }
    json_object_set_new(body, "bytesWritten", json_integer(count));
    return true;
}

static json_t *instruction_json(const Adapter *adapter, int index, int address) {
    const Program *const program = session_match(session_of(adapter))->programs[index];
    if (address < 0 || address >= program->length)
        return json_pack("{ss ss ss}", "address", "-1", "instruction", "", "presentationHint", "invalid");
    const Symbol *const label = program_label_at(program, address);
    Text text = {0};
    format_named_instruction(&text, program, address);
    json_t *const object =
        json_pack("{so so so*}", "address", address_json(index, address), "instruction",
                  json_text(text.bytes), "symbol", label ? json_text(label->spelling) : NULL);
    set_line(adapter, object, "location", index, line_of(program_span(program, address)));
    text_free(&text);
    return object;
}

/* The protocol requires exactly as many instructions as were asked for, so invalid ones pad the program. */
bool answer_disassemble(Adapter *adapter, const json_t *arguments, json_t *body) {
    const int count = integer_in(arguments, "instructionCount");
    int program = 0;
    int address = 0;
    if (!read_place(adapter, arguments, session_match(session_of(adapter))->setup.program_count, &program,
                    &address))
        return false;
    if (count > MAX_DISASSEMBLED)
        return refuse_request(adapter, "At most %d instructions can be asked for.", MAX_DISASSEMBLED);
    json_t *const instructions = json_array();
    const int64_t first = (int64_t)address + integer_in(arguments, "instructionOffset");
    for (int i = 0; i < count; i++)
        json_array_append_new(
            instructions, instruction_json(adapter, program, (int)MAX(-1, MIN(first + i, MAX_INSTRUCTIONS))));
    json_object_set_new(body, "instructions", instructions);
    return true;
}
