#include "asm/outline.h"

#include "asm/lexer.h"
#include "base/random.h"

typedef struct {
    uint64_t file, block, label; /* each is a hash that includes those before it */
} Surroundings;

static uint64_t word_bits(Token word, bool is_first) {
    const uint64_t hash = hash_bytes(HASH_START, word.start, (size_t)word.length);
    return UINT64_C(1) << hash % 61 | (is_first ? 0 : UINT64_C(1) << hash % 59);
}

static void add_line(Outline *outline, const char *text, OutlineItem item, Surroundings *around) {
    uint64_t hash = HASH_START;
    bool begins_block = false;
    for (Token token = lex(text); token.kind != TOKEN_END; token = lex_after(token)) {
        if (token.kind == TOKEN_COLON) {
            around->label = hash_bytes(around->block, &hash, sizeof hash);
            hash = HASH_START;
            item.words = 0;
            continue;
        }
        const bool is_first = hash == HASH_START;
        begins_block |= is_first && (token_is(token, "proc") || token_is(token, "macro"));
        if (token.kind == TOKEN_WORD || token.kind == TOKEN_PARAMETER)
            item.words |= word_bits(token, is_first);
        hash = hash_bytes(hash, token.start, (size_t)token.length);
    }
    if (hash == HASH_START)
        return;
    if (begins_block)
        around->block = around->label = hash_bytes(around->file, &hash, sizeof hash);
    item.hashes[BY_TEXT] = hash;
    item.hashes[BY_TEXT_AND_PLACE] = hash_bytes(around->label, &hash, sizeof hash);
    PUSH(*outline, item);
}

void outline_add(Outline *outline, const Source *source, int file, int identity) {
    const uint64_t hash = hash_bytes(HASH_START, &identity, sizeof identity);
    Surroundings around = {hash, hash, hash};
    OutlineItem edge = {.file = file, .is_edge = true, .hashes = {hash, hash}, .partner = NO_PARTNER};
    PUSH(*outline, edge);
    for (int line = 1; line <= source_line_count(source); line++)
        add_line(outline, source_line(source, line), (OutlineItem){file, line, .partner = NO_PARTNER},
                 &around);
    edge.line = INT32_MAX;
    PUSH(*outline, edge);
}
