#include "arena/tally.h"

bool is_smaller(const Example *other, const Example *kept) {
    const int64_t keys[][2] = {{other->ghosts, kept->ghosts},
                               {other->area, kept->area},
                               {moment_rank(other->moment), moment_rank(kept->moment)},
                               {(int64_t)other->game, (int64_t)kept->game}};
    size_t key = 0;
    while (key + 1 < COUNT(keys) && keys[key][0] == keys[key][1])
        key++;
    return other->ghosts && (!kept->ghosts || keys[key][0] < keys[key][1]);
}

void keep_smaller(Example *kept, const Example *other) {
    if (is_smaller(other, kept))
        *kept = *other;
}

void sightings_add(Sightings *total, const Sightings *part) {
    if (!part->times)
        return;
    total->times += part->times;
    total->games += part->games;
    keep_smaller(&total->smallest, &part->smallest);
}

static void add_share(Share *total, Share part) {
    total->towards += part.towards;
    total->away += part.away;
}

static void add_choices(Choices *total, const Choices *part) {
    add_share(&total->share, part->share);
    add_share(&total->along, part->along);
    for (int towards = 0; towards < 2; towards++) {
        keep_smaller(&total->examples[towards], &part->examples[towards]);
        for (int trait = 0; trait < TRAIT_KINDS; trait++)
            for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
                total->traits[towards][trait][pc] += part->traits[towards][trait][pc];
    }
}

void tally_add(Tally *total, const Tally *part) {
    total->runs += part->runs;
    total->still_games += part->still_games;
    total->frightened += part->frightened;
    total->hiding += part->hiding;
    total->tried += part->tried;
    total->swayed += part->swayed;
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++) {
        total->executions[pc] += part->executions[pc];
        total->requests[pc] += part->requests[pc];
        for (int sight = 0; sight < SIGHT_COUNT; sight++)
            sightings_add(&total->sightings[sight][pc], &part->sightings[sight][pc]);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        add_choices(&total->groups[group], &part->groups[group]);
}
