#include "asm/versions.h"

#include "asm/lexer.h"
#include "base/random.h"

enum { GAP = 2, EDIT = 3 }; /* the costs of adding or deleting a statement, and of altering one */
/* Past this many pairs of statements, those that differ are paired in order. */
enum { MOST_PAIRS = 1 << 22 };

typedef struct {
    int line;
    uint64_t hash; /* without labels, comments or spaces */
} Statement;

typedef LIST(Statement) Outline;

static Outline outline_of(const Source *source) {
    Outline outline = {0};
    for (int line = 1; line <= source_line_count(source); line++) {
        uint64_t hash = HASH_START;
        for (Token token = lex(source_line(source, line)); token.kind != TOKEN_END; token = lex_after(token))
            hash =
                token.kind == TOKEN_COLON ? HASH_START : hash_bytes(hash, token.start, (size_t)token.length);
        if (hash != HASH_START)
            PUSH(outline, (Statement){line, hash});
    }
    return outline;
}

/* The statements of a version that lie between those which both versions begin and end with. */
typedef struct {
    const Statement *items;
    size_t count;
} Middle;

static int pairing_cost(Middle from, size_t i, Middle to, size_t j) {
    return from.items[i].hash == to.items[j].hash ? 0 : EDIT;
}

/* Aligns the two by their edit distance, and returns the index in `to` of statement `wanted`. */
static size_t align(Middle from, Middle to, size_t wanted, bool *is_gone) {
    const size_t width = to.count + 1;
    int *const costs =
        xcalloc(from.count + 1, width * sizeof *costs); /* of turning one's tail into the other's */
    for (size_t i = from.count + 1; i-- > 0;)
        for (size_t j = width; j-- > 0;) {
            int *const cost = &costs[i * width + j];
            if (i == from.count || j == to.count)
                *cost = GAP * (int)(from.count - i + to.count - j);
            else
                *cost = MIN(cost[width + 1] + pairing_cost(from, i, to, j), MIN(cost[width], cost[1]) + GAP);
        }
    size_t j = 0;
    *is_gone = true;
    for (size_t i = 0; j < to.count;) {
        const int *const cost = &costs[i * width + j];
        const bool is_paired = *cost == cost[width + 1] + pairing_cost(from, i, to, j);
        const bool is_inserted = !is_paired && *cost == cost[1] + GAP;
        if (i == wanted && !is_inserted) {
            *is_gone = !is_paired;
            break;
        }
        i += !is_inserted;
        j += is_paired || is_inserted;
    }
    free(costs);
    return j;
}

static size_t follow_statement(const Outline *from, const Outline *to, size_t wanted, bool *is_gone) {
    const size_t shorter = MIN(from->count, to->count);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && from->items[head].hash == to->items[head].hash)
        head++;
    while (head + tail < shorter &&
           from->items[from->count - 1 - tail].hash == to->items[to->count - 1 - tail].hash)
        tail++;
    if (wanted < head)
        return wanted;
    if (wanted >= from->count - tail)
        return to->count - (from->count - wanted);
    const Middle before = {from->items + head, from->count - head - tail};
    const Middle after = {to->items + head, to->count - head - tail};
    if (before.count * after.count > MOST_PAIRS)
        return MIN(wanted, head + after.count);
    return head + align(before, after, wanted - head, is_gone);
}

FollowedLine follow_line(const Source *from, const Source *to, int line) {
    const Outline before = outline_of(from);
    const Outline after = outline_of(to);
    FollowedLine followed = {MAX(MIN(line, source_line_count(to)), 1), true};
    size_t wanted = 0;
    while (wanted < before.count && before.items[wanted].line < line)
        wanted++;
    if (wanted < before.count && after.count) {
        followed.is_gone = false;
        const size_t index = follow_statement(&before, &after, wanted, &followed.is_gone);
        followed.line = after.items[MIN(index, after.count - 1)].line;
    }
    free(before.items);
    free(after.items);
    return followed;
}
