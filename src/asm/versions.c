/* Statements are paired in steps, from the surest evidence to the weakest:
 *
 * 1. A statement is an anchor if each version has it just once with the same two neighbours. Pairs then
 *    spread to like neighbours. Order does not count, so a block that has moved is found.
 * 2. That is done first with each statement's proc and label counted in, so that the `ret` of one proc is
 *    not taken for another's. It is then done by text alone, for code that was renamed or moved elsewhere.
 * 3. Between two pairs, statements that share a word were edited in place. Edit distance aligns them.
 * 4. A statement that is left just once in each version has moved alone.
 * 5. Whatever else stands in the same place was rewritten. */
#include "asm/versions.h"

#include "base/random.h"

/* The costs of adding or deleting a statement, and of altering one. Altering is always cheaper than both, and
 * the more so the more words it keeps. */
enum { GAP = 64, LEAST_EDIT = GAP - 1, MOST_EDIT = 2 * GAP - 1 };
/* Past this many pairs of statements, a stretch that was rewritten is paired in order. */
enum { MOST_PAIRS = 1 << 22 };

static bool is_free(const Outline *outline, int index) {
    return index >= 0 && index < (int)outline->count && !outline->items[index].is_edge &&
           outline->items[index].partner == NO_PARTNER;
}

static void pair(Versions *versions, int from, int to) {
    versions->from.items[from].partner = to;
    versions->to.items[to].partner = from;
}

/* `step` is 1 to go forwards, or -1 to go backwards. */
static void spread_one_way(Versions *versions, Likeness likeness, int step) {
    const Outline *const from = &versions->from;
    const Outline *const to = &versions->to;
    for (int i = step > 0 ? 0 : (int)from->count - 1; i >= 0 && i < (int)from->count; i += step) {
        const int j = from->items[i].partner;
        if (j != NO_PARTNER && is_free(from, i + step) && is_free(to, j + step) &&
            from->items[i + step].hashes[likeness] == to->items[j + step].hashes[likeness])
            pair(versions, i + step, j + step);
    }
}

static void spread(Versions *versions, Likeness likeness) {
    spread_one_way(versions, likeness, 1);
    spread_one_way(versions, likeness, -1);
}

typedef struct {
    uint64_t hash;
    bool is_new; /* it is in the version `to` */
    int index;
} AnchorKey;

typedef LIST(AnchorKey) AnchorKeys;

static int by_hash(const void *left, const void *right) {
    const AnchorKey *const first = left;
    const AnchorKey *const second = right;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    return first->is_new - second->is_new;
}

static void add_keys(AnchorKeys *keys, const Outline *outline, bool is_new, Likeness likeness, int reach) {
    for (int i = 0; i < (int)outline->count; i++) {
        if (!is_free(outline, i))
            continue;
        uint64_t hash = HASH_START;
        for (int near = i - reach; near <= i + reach; near++)
            hash = hash_bytes(hash, &outline->items[near].hashes[likeness], sizeof hash);
        PUSH(*keys, (AnchorKey){hash, is_new, i});
    }
}

/* `reach` is how many neighbours on each side must agree: 0 or 1. */
static void pair_anchors(Versions *versions, Likeness likeness, int reach) {
    AnchorKeys keys = {0};
    add_keys(&keys, &versions->from, false, likeness, reach);
    add_keys(&keys, &versions->to, true, likeness, reach);
    if (keys.count)
        qsort(keys.items, keys.count, sizeof *keys.items, by_hash);
    for (size_t first = 0, end = 0; first < keys.count; first = end) {
        while (end < keys.count && keys.items[end].hash == keys.items[first].hash)
            end++;
        if (end - first == 2 && !keys.items[first].is_new && keys.items[first + 1].is_new)
            pair(versions, keys.items[first].index, keys.items[first + 1].index);
    }
    free(keys.items);
}

/* Statements in a row that have no partner. */
typedef struct {
    int first, count;
} Stretch;

/* The one that begins next to a statement, on the side that `step` gives. */
static Stretch stretch_beside(const Outline *outline, int index, int step) {
    int count = 0;
    while (index != NO_PARTNER && is_free(outline, index + step * (count + 1)))
        count++;
    return (Stretch){step > 0 ? index + 1 : index - count, count};
}

/* An operand weighs twice what the first word does, because there are so few instructions. */
static void weigh_words(const OutlineItem *item, const OutlineItem *other, int *shared, int *all) {
    for (int i = 0; i < item->word_count; i++) {
        bool is_shared = false;
        for (int j = 0; j < other->word_count; j++)
            is_shared |= item->words[i] == other->words[j];
        const int weight = i ? 2 : 1;
        *shared += is_shared ? weight : 0;
        *all += weight;
    }
}

static int pairing_cost(const Versions *versions, int from, int to) {
    const OutlineItem *const old = &versions->from.items[from];
    const OutlineItem *const new = &versions->to.items[to];
    if (old->hashes[BY_TEXT] == new->hashes[BY_TEXT])
        return 0;
    int shared = 0;
    int all = 0;
    weigh_words(old, new, &shared, &all);
    weigh_words(new, old, &shared, &all);
    return MOST_EDIT - (MOST_EDIT - LEAST_EDIT) * shared / MAX(all, 1);
}

/* Two statements that it aligns are paired only if that costs at most `dearest`. */
static void align(Versions *versions, Stretch from, Stretch to, int dearest) {
    const int width = to.count + 1;
    /* Row i and column j hold the least cost of turning `from`, after i statements, into `to`, after j. */
    int *const costs = xcalloc((size_t)from.count + 1, (size_t)width * sizeof *costs);
    for (int i = from.count; i >= 0; i--)
        for (int j = to.count; j >= 0; j--) {
            int *const cost = &costs[i * width + j];
            if (i == from.count || j == to.count)
                *cost = GAP * (from.count - i + to.count - j);
            else
                *cost = MIN(cost[width + 1] + pairing_cost(versions, from.first + i, to.first + j),
                            MIN(cost[width], cost[1]) + GAP);
        }
    for (int i = 0, j = 0; i < from.count && j < to.count;) {
        const int *const cost = &costs[i * width + j];
        const int own = pairing_cost(versions, from.first + i, to.first + j);
        const bool is_aligned = *cost == cost[width + 1] + own;
        const bool is_added = !is_aligned && *cost == cost[1] + GAP;
        if (is_aligned && own <= dearest)
            pair(versions, from.first + i, to.first + j);
        i += !is_added;
        j += is_aligned || is_added;
    }
    free(costs);
}

/* A stretch goes with the one that follows the same statement or, failing that, comes before the same. */
static void pair_edits(Versions *versions, int dearest) {
    const Outline *const old = &versions->from;
    for (int before = 0; before < (int)old->count; before++) {
        const Stretch from = stretch_beside(old, before, 1);
        if (!from.count)
            continue;
        Stretch to = stretch_beside(&versions->to, old->items[before].partner, 1);
        if (!to.count)
            to = stretch_beside(&versions->to, old->items[from.first + from.count].partner, -1);
        if ((int64_t)from.count * to.count <= MOST_PAIRS)
            align(versions, from, to, dearest);
        else
            for (int i = 0; i < MIN(from.count, to.count); i++)
                pair(versions, from.first + i, to.first + i);
        before += from.count;
    }
}

static void pair_statements(Versions *versions) {
    spread(versions, BY_TEXT_AND_PLACE); /* from the edges, which does nearly all of a small edit */
    pair_anchors(versions, BY_TEXT_AND_PLACE, 1);
    spread(versions, BY_TEXT_AND_PLACE);
    pair_anchors(versions, BY_TEXT, 1);
    spread(versions, BY_TEXT);
    pair_edits(versions, MOST_EDIT - 1);
    pair_anchors(versions, BY_TEXT, 0);
    pair_edits(versions, MOST_EDIT);
}

/* Adds two versions of a file, and pairs their edges. */
static void add_both(Versions *versions, const Source *from, int from_file, const Source *to, int to_file) {
    const int from_start = (int)versions->from.count;
    const int to_start = (int)versions->to.count;
    outline_add(&versions->from, from, from_file, from_file);
    outline_add(&versions->to, to, to_file, from_file);
    pair(versions, from_start, to_start);
    pair(versions, (int)versions->from.count - 1, (int)versions->to.count - 1);
}

static int same_file_in(const Program *other, const Program *program, int file) {
    return file == MAIN_FILE ? MAIN_FILE : program_file_at(other, program_file_path(program, file));
}

Versions versions_of(const Program *from, const Program *to) {
    Versions versions = {0};
    for (int file = 0; file < program_file_count(from); file++) {
        const int later = same_file_in(to, from, file);
        if (later == NO_FILE)
            outline_add(&versions.from, program_file(from, file), file, file);
        else
            add_both(&versions, program_file(from, file), file, program_file(to, later), later);
    }
    for (int file = 0; file < program_file_count(to); file++)
        if (same_file_in(from, to, file) == NO_FILE)
            outline_add(&versions.to, program_file(to, file), file, program_file_count(from) + file);
    pair_statements(&versions);
    return versions;
}

Versions versions_of_file(const Source *from, const Source *to) {
    Versions versions = {0};
    add_both(&versions, from, MAIN_FILE, to, MAIN_FILE);
    pair_statements(&versions);
    return versions;
}

void versions_free(Versions *versions) {
    free(versions->from.items);
    free(versions->to.items);
}

static Fingerprint fingerprint_of(const OutlineItem *item) {
    if (item->is_edge)
        return (Fingerprint){0};
    return (Fingerprint){item->hashes[BY_TEXT_AND_PLACE], item[-1].hashes[BY_TEXT], item[1].hashes[BY_TEXT]};
}

FollowedLine versions_follow(const Versions *versions, FileLine line) {
    int wanted = 0;
    while (versions->from.items[wanted].file != line.file ||
           versions->from.items[wanted].line < MAX(line.line, 1))
        wanted++;
    int kept = wanted;
    while (is_free(&versions->from, kept))
        kept++;
    const Fingerprint statement = fingerprint_of(&versions->from.items[wanted]);
    const int partner = versions->from.items[kept].partner;
    if (partner == NO_PARTNER)
        return (FollowedLine){line.line, true, NO_FILE, statement};
    const OutlineItem *found = &versions->to.items[partner];
    const bool is_gone = kept != wanted || found->is_edge;
    if (found->is_edge && kept != wanted)
        found--;
    return (FollowedLine){found->is_edge ? line.line : found->line, is_gone, found->file, statement};
}

FollowedLine versions_follow_back(const Versions *versions, FileLine line) {
    return versions_follow(&(Versions){versions->to, versions->from}, line);
}

bool versions_find_added(const Versions *versions, Fingerprint statement, FileLine *line) {
    int most = 0;
    for (int i = 0; i < (int)versions->to.count; i++) {
        const OutlineItem *const item = &versions->to.items[i];
        const Fingerprint other = fingerprint_of(item);
        const int neighbours = (other.above == statement.above) + (other.below == statement.below);
        if (is_free(&versions->to, i) && other.own == statement.own && neighbours > most) {
            *line = (FileLine){item->file, item->line};
            most = neighbours;
        }
    }
    return most > 0;
}
