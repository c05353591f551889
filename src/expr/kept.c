#include "expr/kept.h"

#include <strings.h>

int kept_find(const KeptValues *kept, const char *name) {
    for (size_t i = 0; i < kept->named.count; i++)
        if (strcasecmp(kept->named.items[i].name, name) == 0)
            return (int)i;
    return NOT_KEPT;
}

int kept_declare(KeptValues *kept, const char *name) {
    if (kept_find(kept, name) == NOT_KEPT && kept->named.count < MAX_KEPT_VALUES)
        PUSH(kept->named, (ConvenienceVariable){xstrdup(name)});
    return kept_find(kept, name);
}

void kept_free(KeptValues *kept) {
    for (size_t i = 0; i < kept->named.count; i++)
        free(kept->named.items[i].name);
    for (size_t i = 0; i < kept->printed.count; i++)
        free(kept->printed.items[i].cells);
    free(kept->named.items);
    free(kept->printed.items);
}
