/* Tests a program's asserts as a game plays. An AssertTests is for one thread;
 * assert_tests_free() releases it. */
#pragma once

#include "stops/asserts.h"

typedef struct AssertTests AssertTests;

/* Null if the program has no assert. */
AssertTests *assert_tests_new(const Setup *setup, int program);
/* The stop of the program's assert with that index. The tests own it. */
Stop *assert_tests_stop(const AssertTests *tests, size_t index);
/* The addresses before or after which there is anything to test. */
Set assert_tests_addresses(const AssertTests *tests);
void assert_tests_free(AssertTests *tests);

/* The indexes of the asserts that have failed. They last until the next test. */
typedef LIST(size_t) FailedAsserts;

/* Both are for the running ghost: before its next instruction, and after the one at `pc`. */
const FailedAsserts *test_asserts_before(AssertTests *tests, const Game *game);
const FailedAsserts *test_asserts_after(AssertTests *tests, const Game *game, int pc);
