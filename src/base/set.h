/* A set of small numbers: a byte's values, addresses, or cells. It is plain data, and all zeros is empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SET_WORDS = 5, SET_END = 64 * SET_WORDS };

typedef struct {
    uint64_t words[SET_WORDS];
} Set;

#define ANY_BYTE ((Set){{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}})
#define FOR_EACH(member, set) \
    for (int member = set_next((set), 0); (member) < SET_END; (member) = set_next((set), (member) + 1))

static inline bool set_has(const Set *set, int member) {
    return set->words[member / 64] >> member % 64 & 1;
}

static inline void set_add(Set *set, int member) {
    set->words[member / 64] |= UINT64_C(1) << member % 64;
}

static inline void set_remove(Set *set, int member) {
    set->words[member / 64] &= ~(UINT64_C(1) << member % 64);
}

static inline Set set_of(int member) {
    Set set = {{0}};
    set_add(&set, member);
    return set;
}

static inline Set set_range(int lowest, int highest) {
    Set set = {{0}};
    for (int first = lowest; first <= highest; first = (first | 63) + 1) {
        const int last = highest < (first | 63) ? highest : first | 63;
        set.words[first / 64] = UINT64_MAX >> (63 - (last & 63)) & UINT64_MAX << (first & 63);
    }
    return set;
}

/* Returns whether the set grew. */
static inline bool set_join(Set *set, const Set *other) {
    uint64_t fresh = 0;
    for (int i = 0; i < SET_WORDS; i++) {
        fresh |= other->words[i] & ~set->words[i];
        set->words[i] |= other->words[i];
    }
    return fresh;
}

static inline Set set_common(Set set, const Set *other) {
    for (int i = 0; i < SET_WORDS; i++)
        set.words[i] &= other->words[i];
    return set;
}

static inline Set set_without(Set set, const Set *other) {
    for (int i = 0; i < SET_WORDS; i++)
        set.words[i] &= ~other->words[i];
    return set;
}

static inline int set_size(const Set *set) {
    int size = 0;
    for (int i = 0; i < SET_WORDS; i++)
        size += __builtin_popcountll(set->words[i]);
    return size;
}

static inline bool set_is_empty(const Set *set) {
    uint64_t any = 0;
    for (int i = 0; i < SET_WORDS; i++)
        any |= set->words[i];
    return !any;
}

static inline bool set_meets(const Set *set, const Set *other) {
    const Set common = set_common(*set, other);
    return !set_is_empty(&common);
}

static inline bool set_is_within(const Set *set, const Set *other) {
    const Set rest = set_without(*set, other);
    return set_is_empty(&rest);
}

/* The least member from `from` on, or SET_END. */
static inline int set_next(const Set *set, int from) {
    for (; from < SET_END; from = (from | 63) + 1)
        if (set->words[from / 64] >> from % 64)
            return from + __builtin_ctzll(set->words[from / 64] >> from % 64);
    return SET_END;
}

/* The greatest member, or -1. */
static inline int set_last(const Set *set) {
    for (int i = SET_WORDS; i-- > 0;)
        if (set->words[i])
            return 64 * i + 63 - __builtin_clzll(set->words[i]);
    return -1;
}

/* The only member, or -1. */
static inline int set_single(const Set *set) {
    return set_size(set) == 1 ? set_next(set, 0) : -1;
}
