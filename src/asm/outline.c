#include "asm/outline.h"

#include "asm/lexer.h"
#include "base/random.h"

typedef struct {
    uint64_t file, block, label; /* each is a hash that includes those before it */
} Surroundings;

static void add_line(Outline *outline, const char *text, OutlineItem item, Surroundings *around) {
    uint64_t hash = HASH_START;
    bool begins_block = false;
    for (Token token = lex(text); token.kind != TOKEN_END; token = lex_after(token)) {
        if (token.kind == TOKEN_COLON) {
            around->label = hash_bytes(around->block, &hash, sizeof hash);
            hash = HASH_START;
            item.word_count = 0;
            continue;
        }
        begins_block |= hash == HASH_START && (token_is(token, "proc") || token_is(token, "macro"));
        if ((token.kind == TOKEN_WORD || token.kind == TOKEN_PARAMETER) && item.word_count < MOST_WORDS)
            item.words[item.word_count++] =
                (uint32_t)hash_bytes(HASH_START, token.start, (size_t)token.length);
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
