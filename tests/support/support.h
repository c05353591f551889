/* What the C tests share: games made from text, and random programs. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "console/interpreter.h"

#define SMALL_MAZE "#########\n#\\..o..=#\n#.###.#.#\n#...%..=#\n#########\n"

Source *source_of(const char *name, const char *text);
/* Fails the test if the text has errors. */
Program *program_of(const char *text);
/* `maze` is text or a name. Free the result with match_free(). */
Match *match_of(const char *maze, const char *lambdaman, const char *const *ghosts, int count);
/* A file of the source tree. The result lasts until the next call. */
const char *source_path(const char *name);
/* The whole file. The caller frees it. */
char *read_whole(const char *path);
/* It uses few cells, so that its instructions affect one another. The caller frees it. */
char *random_ghost(Random *random);
/* A console on a session that owns the match. */
Console *console_of(Match *match, size_t history_cap, FrontEnd front);
/* A front end that adds all output to the text. */
FrontEnd capturing(Text *output);
void assert_contains(const char *text, const char *part);
void assert_same_game(const Game *a, const Game *b);
/* One of the patterns, with each %d a number below 4 and each %t a tick. The caller frees it. */
char *random_command(Random *random, const char *const *patterns, size_t count);
/* With the files in it. It must hold no folder. */
void remove_folder(const char *path);
