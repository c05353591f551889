/* What the judges' simulator refuses in a maze, and what the contest's constraints forbid. */
#include <string.h>

#include "analysis/check.h"

#define WARN_OF_MAZE(diagnostics, check, place, ...) \
    report((diagnostics), SEVERITY_WARNING, (place), check_name(check), __VA_ARGS__)

bool looks_like_maze(const Source *source) {
    int rows = 0;
    int others = 0;
    for (int line = 1; line <= source_line_count(source); line++) {
        const char *const text = source_line(source, line);
        if (*text == '#' || (strchr(text, '#') && !text[strspn(text, SQUARE_CHARACTERS)]))
            rows++;
        else
            others += *skip_spaces(text) != '\0';
    }
    return rows > others;
}

static Place start_of_line(const Source *source, int line) {
    return (Place){.file = source->name, .line = line, .column = 1};
}

static void check_format(const Maze *maze, Diagnostics *diagnostics) {
    const Source *const source = maze->source;
    const Place top = start_of_line(source, 1);
    if (source->has_bom)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_FORMAT, top,
                     "the judges refuse a byte-order mark; save the file without one");
    if (source->has_carriage_returns)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_FORMAT, top,
                     "the judges refuse carriage returns; save the file with Unix line endings");
    if (maze->first_line > 1)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_FORMAT, top,
                     "the judges refuse lines above the maze; delete them");
    for (int y = 0; y < maze->height; y++)
        if (strlen(source_line(source, maze->first_line + y)) > (size_t)maze->width) {
            WARN_OF_MAZE(diagnostics, CHECK_MAZE_FORMAT, maze_place(maze, maze->width, y),
                         "the judges refuse spaces after a row; delete them");
            break;
        }
    if (source_line_count(source) >= maze->first_line + maze->height)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_FORMAT, start_of_line(source, maze->first_line + maze->height),
                     "the judges' simulator refuses blank lines after the maze; delete them");
}

typedef struct {
    int count;
    int x, y; /* of the first */
} SquareCount;

static void count_square(SquareCount *squares, bool found, int x, int y) {
    if (found && squares->count++ == 0)
        *squares = (SquareCount){1, x, y};
}

static void report_squares(const Maze *maze, Diagnostics *diagnostics, CheckId check, SquareCount squares,
                           const char *problem) {
    if (squares.count == 1)
        WARN_OF_MAZE(diagnostics, check, maze_place(maze, squares.x, squares.y), "%s", problem);
    else if (squares.count)
        WARN_OF_MAZE(diagnostics, check, maze_place(maze, squares.x, squares.y), "%s (the first of %d)",
                     problem, squares.count);
}

static void flood(const Maze *maze, bool reached[MAX_SIDE][MAX_SIDE]) {
    LIST(Pose) pending = {0};
    PUSH(pending, maze->start);
    while (pending.count) {
        const Pose here = pending.items[--pending.count];
        for (int direction = 0; direction < DIRECTION_COUNT && !reached[here.y][here.x]; direction++)
            if (maze->exits[here.y][here.x] >> direction & 1)
                PUSH(pending, pose_after(here, direction));
        reached[here.y][here.x] = true;
    }
    free(pending.items);
}

static void check_shape(const Maze *maze, Diagnostics *diagnostics) {
    bool(*const reached)[MAX_SIDE] = xcalloc(MAX_SIDE, sizeof *reached);
    SquareCount gaps = {0};
    SquareCount areas = {0};
    SquareCount unreachable = {0};
    flood(maze, reached);
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++) {
            const bool open = maze_is_open(maze, x, y);
            const bool food = is_food(maze->squares[y][x]);
            count_square(&gaps, open && (x == 0 || y == 0 || x == maze->width - 1 || y == maze->height - 1),
                         x, y);
            count_square(&areas,
                         open && maze_is_open(maze, x + 1, y) && maze_is_open(maze, x, y + 1) &&
                             maze_is_open(maze, x + 1, y + 1),
                         x, y);
            count_square(&unreachable, food && maze->has_start && !reached[y][x], x, y);
        }
    free(reached);
    report_squares(maze, diagnostics, CHECK_MAZE_BORDER, gaps,
                   "a gap in the outer wall, which the contest forbids; close it with '#'");
    report_squares(maze, diagnostics, CHECK_MAZE_OPEN_AREA, areas,
                   "an open area of 2 by 2, which the contest forbids; corridors are one square wide");
    report_squares(maze, diagnostics, CHECK_MAZE_UNREACHABLE, unreachable,
                   "Lambda-Man cannot reach this food, which the contest forbids; open a way to it");
}

void check_maze(const Maze *maze, Diagnostics *diagnostics) {
    const size_t first = diagnostics->list.count;
    const Place top = start_of_line(maze->source, maze->first_line);
    check_format(maze, diagnostics);
    if (!maze->has_start)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_MISSING, top,
                     "the judges refuse a maze with no start for Lambda-Man; add a '\\'");
    if (!maze->has_fruit)
        WARN_OF_MAZE(diagnostics, CHECK_MAZE_MISSING, top,
                     "the judges refuse a maze with no fruit place; add a '%%'");
    check_shape(maze, diagnostics);
    diagnostics_sort(diagnostics, first);
}

bool has_legal_shape(const Maze *maze) {
    Diagnostics diagnostics = {0};
    check_shape(maze, &diagnostics);
    const bool is_legal = diagnostics.list.count == 0;
    diagnostics_free(&diagnostics);
    return is_legal;
}
