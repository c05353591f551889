#include "game/maze.h"

#include <string.h>

#include "base/random.h"
#include "game/generate.h"

void maze_free(Maze *maze) {
    if (maze)
        source_free(maze->source);
    free(maze);
}

bool maze_is_open(const Maze *maze, int x, int y) {
    return maze_has_square(maze, x, y) && maze->squares[y][x] != SQUARE_WALL;
}

Place maze_place(const Maze *maze, int x, int y) {
    const int line = maze->first_line + y;
    return (Place){
        .file = maze->source->name, .line = line, .column = x + 1, .text = source_line(maze->source, line)};
}

static size_t trimmed_length(const char *line) {
    size_t length = strlen(line);
    while (length && (line[length - 1] == ' ' || line[length - 1] == '\t'))
        length--;
    return length;
}

static bool is_row(const char *line) {
    return strspn(line, SQUARE_CHARACTERS) >= trimmed_length(line) && strchr(line, '#');
}

/* Skips any title above the maze. A top row that begins with a gap in the wall is not skipped, because that
 * would change the game. */
static void find_rows(Maze *maze, Diagnostics *diagnostics) {
    const Source *const source = maze->source;
    int first = 1;
    int last = source_line_count(source);
    while (first <= last && *source_line(source, first) != '#' && !is_row(source_line(source, first)))
        first++;
    while (last >= first && trimmed_length(source_line(source, last)) == 0)
        last--;
    maze->first_line = first;
    maze->height = last - first + 1;
    for (int line = 1; line < first && maze->height; line++)
        if (trimmed_length(source_line(source, line))) {
            report_note(diagnostics, (Place){.file = source->name, .line = line, .column = 1},
                        "skipping the text above the maze, which starts on line %d", first);
            break;
        }
}

/* Spaces that end the top row are squares only if another row needs them. */
static size_t find_width(const Maze *maze) {
    const char *const top = source_line(maze->source, maze->first_line);
    size_t width = trimmed_length(top);
    for (int y = 1; y < maze->height; y++)
        width = MAX(width, MIN(trimmed_length(source_line(maze->source, maze->first_line + y)), strlen(top)));
    return width;
}

static void set_unique(const Maze *maze, bool *found, Pose *place, Pose here, const char *what,
                       Diagnostics *diagnostics) {
    if (*found)
        report_error(diagnostics, maze_place(maze, here.x, here.y), "a second %s; the first is on line %d",
                     what, maze->first_line + place->y);
    else
        *place = here;
    *found = true;
}

static void add_square(Maze *maze, Pose here, Square square, Diagnostics *diagnostics) {
    maze->squares[here.y][here.x] = (uint8_t)square;
    maze->pill_count += square == SQUARE_PILL;
    if (square == SQUARE_LAMBDAMAN)
        set_unique(maze, &maze->has_start, &maze->start, here, "start for Lambda-Man", diagnostics);
    if (square == SQUARE_FRUIT)
        set_unique(maze, &maze->has_fruit, &maze->fruit, here, "fruit place", diagnostics);
    if (square != SQUARE_GHOST)
        return;
    if (maze->ghost_count < MAX_GHOSTS)
        maze->homes[maze->ghost_count] = here;
    if (maze->ghost_count++ == MAX_GHOSTS)
        report_error(diagnostics, maze_place(maze, here.x, here.y), "a maze may have at most %d ghosts",
                     MAX_GHOSTS);
}

static void parse_row(Maze *maze, int y, Diagnostics *diagnostics) {
    static const char characters[] = SQUARE_CHARACTERS;
    const char *const line = source_line(maze->source, maze->first_line + y);
    const int valid = (int)strspn(line, characters);
    const int length = (int)trimmed_length(line);
    if (valid < length) {
        Text found = {0};
        describe_character(&found, line + valid);
        report_error(diagnostics, maze_place(maze, valid, y),
                     "%s is not a square; the squares are # . o %% \\ = and the space", text_string(&found));
        text_free(&found);
    } else if (valid < maze->width || length > maze->width) {
        report_error(diagnostics, maze_place(maze, MIN(valid, maze->width), y),
                     "this row has %d squares, but the first has %d", MAX(length, MIN(valid, maze->width)),
                     maze->width);
    } else {
        for (int x = 0; x < maze->width; x++)
            add_square(
                maze,
                (Pose){.x = (uint8_t)x, .y = (uint8_t)y, .direction = DOWN, .vitality = VITALITY_STANDARD},
                (Square)(strchr(characters, line[x]) - characters), diagnostics);
    }
}

static void find_exits(Maze *maze, int x, int y) {
    maze->exits[y][x] = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (maze_is_open(maze, x + step_x(direction), y + step_y(direction)))
            maze->exits[y][x] |= (uint8_t)(1 << direction);
}

static void parse_rows(Maze *maze, Diagnostics *diagnostics) {
    find_rows(maze, diagnostics);
    maze->width = (int)find_width(maze);
    if (maze->height == 0)
        report_error(diagnostics, (Place){.file = maze->source->name, .line = 1, .column = 1},
                     "there is no maze: no line begins with '#'");
    else if (maze->width > MAX_SIDE)
        report_error(diagnostics, maze_place(maze, MAX_SIDE, 0), "a maze may be at most %d squares wide",
                     MAX_SIDE);
    else if (maze->height > MAX_SIDE)
        report_error(diagnostics, maze_place(maze, 0, MAX_SIDE), "a maze may be at most %d squares high",
                     MAX_SIDE);
    else
        for (int y = 0; y < maze->height; y++)
            parse_row(maze, y, diagnostics);
}

Maze *maze_parse(Source *source, bool needs_lambdaman, Diagnostics *diagnostics) {
    if (!source)
        return NULL;
    const size_t errors = diagnostics->errors;
    Maze *const maze = xcalloc(1, sizeof *maze);
    maze->source = source;
    parse_rows(maze, diagnostics);
    if (diagnostics->errors == errors && needs_lambdaman && !maze->has_start)
        report_error(diagnostics, (Place){.file = source->name, .line = maze->first_line, .column = 1},
                     "the maze has no '\\' for Lambda-Man to start on; add one, or use --lambdaman none");
    if (diagnostics->errors != errors) {
        maze_free(maze);
        return NULL;
    }
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++)
            find_exits(maze, x, y);
    return maze;
}

Maze *maze_open(const char *name, bool needs_lambdaman, Diagnostics *diagnostics) {
    if (!is_random_maze(name))
        return maze_parse(source_open(name, SOURCE_MAZE, diagnostics), needs_lambdaman, diagnostics);
    MazePlan plan;
    Text text = {0};
    Source *source = NULL;
    if (maze_plan_parse(name, &plan, &text) && maze_generate(&plan, &text))
        source = source_from_bytes(name, text.bytes, text.length, diagnostics);
    else
        report_error(diagnostics, (Place){.file = name}, "%s", text_string(&text));
    text_free(&text);
    return maze_parse(source, needs_lambdaman, diagnostics);
}

void maze_set_square(Maze *maze, int x, int y, Square square) {
    const Pose here = {.x = (uint8_t)x, .y = (uint8_t)y};
    if ((maze->squares[y][x] == SQUARE_WALL) != (square == SQUARE_WALL))
        maze->wall_edits ^= random_stream(1, (uint64_t)y * MAX_SIDE + (uint64_t)x).state;
    if (maze->has_fruit && (square == SQUARE_FRUIT || same_square(maze->fruit, here))) {
        maze->squares[maze->fruit.y][maze->fruit.x] = SQUARE_EMPTY;
        maze->has_fruit = false;
    }
    if (square == SQUARE_FRUIT) {
        maze->fruit = here;
        maze->has_fruit = true;
    }
    maze->squares[y][x] = (uint8_t)square;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, maze->height - 1); row++)
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, maze->width - 1); column++)
            find_exits(maze, column, row);
}
