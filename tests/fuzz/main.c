/* The entry point for libFuzzer. FUZZ_TARGET, in the environment, names the target. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *const name = getenv("FUZZ_TARGET");
    for (const FuzzTarget *target = fuzz_targets; name && target->name; target++)
        if (strcmp(name, target->name) == 0) {
            target->run(bytes, size);
            return 0;
        }
    abort();
}
