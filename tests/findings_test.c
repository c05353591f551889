/* Replays each input that fuzzing found a fault with, through every target. The sanitizers judge the rest. */
#include <glob.h>
#include <string.h>

#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

static void every_target_survives_every_finding(void **state) {
    (void)state;
    glob_t files;
    assert_int_equal(glob(source_path("tests/fuzz/findings/*"), 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *const text = read_whole(files.gl_pathv[i]);
        for (const FuzzTarget *target = fuzz_targets; target->name; target++)
            target->run((const uint8_t *)text, strlen(text));
        free(text);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_target_survives_every_finding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
