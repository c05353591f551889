#include "asm/versions.h"

#include "asm/lexer.h"
#include "base/random.h"

enum { GAP = 2, EDIT = 3 }; /* the costs of adding or deleting a statement, and of altering one */
/* Past this many pairs of statements, those that differ are paired in order. */
enum { MOST_PAIRS = 1 << 22 };
/* A statement has moved only if so many of its neighbours have come with it. */
enum { LEAST_NEIGHBOURS = 2, MOST_NEIGHBOURS = 8 };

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

/* Aligns the two by their edit distance, and returns the index in `to` of statement `wanted`. Where several
 * statements have been rewritten as fewer, the spare ones go to the last of those. */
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
    size_t altered = SIZE_MAX; /* the latest, since the last statement that is the same in both */
    bool is_paired = false;
    for (size_t i = 0; j < to.count; is_paired = false) {
        const int *const cost = &costs[i * width + j];
        is_paired = *cost == cost[width + 1] + pairing_cost(from, i, to, j);
        const bool is_inserted = !is_paired && *cost == cost[1] + GAP;
        if (i == wanted && !is_inserted)
            break;
        if (is_paired)
            altered = pairing_cost(from, i, to, j) ? j : SIZE_MAX;
        i += !is_inserted;
        j += is_paired || is_inserted;
    }
    free(costs);
    *is_gone = !is_paired && altered == SIZE_MAX;
    return is_paired || *is_gone ? j : altered;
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

/* How many statements around the two are the same, with no gap. */
static size_t count_neighbours(const Outline *from, size_t i, const Outline *to, size_t j) {
    size_t above = 0;
    size_t below = 0;
    while (above < MIN(MIN(i, j), MOST_NEIGHBOURS) &&
           from->items[i - above - 1].hash == to->items[j - above - 1].hash)
        above++;
    while (below < MOST_NEIGHBOURS && i + below + 1 < from->count && j + below + 1 < to->count &&
           from->items[i + below + 1].hash == to->items[j + below + 1].hash)
        below++;
    return above + below;
}

/* The copy of a statement that has most of its neighbours, and more than `fewest`; or SIZE_MAX. */
static size_t find_copy(const Outline *from, size_t wanted, const Outline *to, size_t fewest) {
    size_t best = SIZE_MAX;
    for (size_t j = 0; j < to->count; j++) {
        const size_t neighbours =
            to->items[j].hash == from->items[wanted].hash ? count_neighbours(from, wanted, to, j) : 0;
        if (neighbours > fewest && neighbours >= LEAST_NEIGHBOURS) {
            best = j;
            fewest = neighbours;
        }
    }
    return best;
}

/* An alignment keeps the order, so it takes a block that has moved for one deleted and one added. A copy
 * elsewhere is the statement itself, unless that copy was there before. */
static FollowedLine follow_with_moves(const Outline *from, const Outline *to, size_t wanted) {
    bool is_gone = false;
    const size_t aligned = MIN(follow_statement(from, to, wanted, &is_gone), to->count - 1);
    const size_t neighbours = is_gone ? 0 : count_neighbours(from, wanted, to, aligned);
    const bool is_in_place = !is_gone && neighbours && to->items[aligned].hash == from->items[wanted].hash;
    const size_t copy = is_in_place ? SIZE_MAX : find_copy(from, wanted, to, neighbours);
    if (copy != SIZE_MAX) {
        bool is_new = false;
        const size_t origin = MIN(follow_statement(to, from, copy, &is_new), from->count - 1);
        if (is_new || from->items[origin].hash != to->items[copy].hash ||
            count_neighbours(from, origin, to, copy) < LEAST_NEIGHBOURS)
            return (FollowedLine){.line = to->items[copy].line, .is_sure = true};
    }
    return (FollowedLine){.line = to->items[aligned].line,
                          .is_gone = is_gone,
                          .is_sure = is_in_place || neighbours >= LEAST_NEIGHBOURS};
}

static size_t statement_from(const Outline *outline, int line) {
    size_t index = 0;
    while (index < outline->count && outline->items[index].line < line)
        index++;
    return index;
}

FollowedLine follow_line(const Source *from, const Source *to, int line) {
    const Outline before = outline_of(from);
    const Outline after = outline_of(to);
    const size_t wanted = statement_from(&before, line);
    const FollowedLine followed = wanted < before.count && after.count
                                      ? follow_with_moves(&before, &after, wanted)
                                      : (FollowedLine){.line = line, .is_gone = true};
    free(before.items);
    free(after.items);
    return followed;
}

int find_moved_line(const Source *from, const Source *other, int line) {
    const Outline before = outline_of(from);
    const Outline after = outline_of(other);
    const size_t wanted = statement_from(&before, line);
    const size_t copy = wanted < before.count ? find_copy(&before, wanted, &after, 0) : SIZE_MAX;
    const int found = copy < after.count ? after.items[copy].line : 0;
    free(before.items);
    free(after.items);
    return found;
}
