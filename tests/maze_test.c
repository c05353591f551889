#include <string.h>

#include "analysis/check.h"
#include "tests/support/support.h"

static void reads_odd_but_clear_files(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int width, height;
    } cases[] = {
        {"####  \n#\\.#  \n####\t\n", 4, 3},
        {" ###\n#\\.#\n####\n", 4, 3}, /* a gap in the top row is no title */
        {"### \n#\\.#\n####\n", 4, 3},
        {"Maze #1\n\n###\r\n#\\#\r\n###\r\n \r\n", 3, 3},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Diagnostics diagnostics = {0};
        Maze *const maze = maze_parse(source_of("m.txt", cases[i].text), true, &diagnostics);
        assert_non_null(maze);
        assert_int_equal(maze->width, cases[i].width);
        assert_int_equal(maze->height, cases[i].height);
        maze_free(maze);
        diagnostics_free(&diagnostics);
    }
}

static void names_what_is_wrong(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"###\n#\t#\n###", "m.txt:2:2: error: a tab is not a square"},
        {"###\n#\\##\n###", "m.txt:2:4: error: this row has 4 squares, but the first has 3"},
        {"###\n#\\#\n\n###", "m.txt:3:1: error: this row has 0 squares"},
        {"#####\n#\\%%#\n#####", "m.txt:2:4: error: a second fruit place"},
        {"###\n#.#\n###", "no '\\' for Lambda-Man"},
        {"", "there is no maze"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Diagnostics diagnostics = {0};
        Text text = {0};
        assert_null(maze_parse(source_of("m.txt", cases[i][0]), true, &diagnostics));
        diagnostics_format(&diagnostics, &text);
        assert_contains(text.bytes, cases[i][1]);
        text_free(&text);
        diagnostics_free(&diagnostics);
    }
}

static void assert_has_loop_and_dead_end(const Maze *maze) {
    int squares = 0;
    int exits = 0;
    int dead_ends = 0;
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++) {
            const int count = maze_is_open(maze, x, y) ? __builtin_popcount(maze->exits[y][x]) : 0;
            squares += count > 0;
            exits += count;
            dead_ends += count == 1;
        }
    assert_true(exits / 2 >= squares); /* a tree has one link fewer */
    assert_true(dead_ends > 0 || (maze->width - 1) / 2 * ((maze->height - 1) / 2) <= 6);
}

static void random_mazes_obey_the_contest(void **state) {
    (void)state;
    Random random = {1};
    for (int seed = 0; seed < 600; seed++) {
        const int width = seed ? 5 + random_below(&random, seed % 2 ? 6 : 40) : MAX_SIDE;
        const int height = seed ? 5 + random_below(&random, seed % 2 ? 6 : 40) : MAX_SIDE;
        char *const name = xformat("random:%dx%d:%d", width, height, seed);
        Diagnostics diagnostics = {0};
        Maze *const maze = checked(maze_open(name, true, &diagnostics));
        check_maze(maze, &diagnostics);
        assert_int_equal(diagnostics.list.count, 0);
        assert_true(maze->width == width && maze->height == height && maze->ghost_count == 4 &&
                    maze->pill_count > 0);
        assert_has_loop_and_dead_end(maze);
        maze_free(maze);
        free(name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_odd_but_clear_files),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(random_mazes_obey_the_contest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
