#include "testing/example.h"

bool is_smaller(const Example *other, const Example *kept) {
    const int64_t keys[][2] = {{other->is_forced, kept->is_forced},
                               {other->ghosts, kept->ghosts},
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

bool keep_dearer(Example *kept, const Example *other) {
    const bool is_dearer = other->moment.step == kept->moment.step ? is_smaller(other, kept)
                                                                   : other->moment.step > kept->moment.step;
    if (is_dearer)
        *kept = *other;
    return is_dearer;
}
