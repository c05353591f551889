#include "game/trace.h"

#include <inttypes.h>
#include <string.h>

static bool differs(const Trace *trace, Pose *printed, Pose pose) {
    const bool changed = !trace->started || memcmp(printed, &pose, sizeof pose) != 0;
    *printed = pose;
    return changed;
}

void trace_rows(Trace *trace, const Game *game) {
    const Status *const status = &game->status;
    const Pose lambdaman = game->view.lambdaman;
    if (game->view.has_lambdaman && differs(trace, &trace->lambdaman, lambdaman))
        text_printf(&trace->out, "%d lambdaman %d,%d %s\n", status->tick, lambdaman.x, lambdaman.y,
                    direction_names[lambdaman.direction]);
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        const Pose pose = game->view.ghosts[ghost];
        if (differs(trace, &trace->ghosts[ghost], pose))
            text_printf(&trace->out, "%d ghost%d %d,%d %s %s\n", status->tick, ghost, pose.x, pose.y,
                        direction_names[pose.direction], vitality_names[pose.vitality]);
    }
    if (!trace->started || trace->score != status->score)
        text_printf(&trace->out, "%d score %" PRId64 "\n", status->tick, status->score);
    if (!trace->started || trace->lives != status->lives)
        text_printf(&trace->out, "%d lives %d\n", status->tick, status->lives);
    trace->score = status->score;
    trace->lives = status->lives;
    trace->started = true;
}

void trace_end(Trace *trace, const Game *game) {
    text_printf(&trace->out, "%d end %s\n", game_end_tick_number(game), outcome_name(game->status.outcome));
}

void format_registers(Text *out, const Game *game, const Cpu *cpu) {
    const uint8_t *const r = cpu->cells;
    text_printf(out, "%d trace ghost%d: %d %d %d %d %d %d %d %d %d\n", game->status.tick, cpu->index, cpu->pc,
                r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]);
}

void format_outcome(Text *out, const Game *game) {
    const Status *const status = &game->status;
    const bool decided =
        game->view.has_lambdaman && (status->outcome == OUTCOME_WON || status->outcome == OUTCOME_LOST);
    const char *const verb =
        status->outcome == OUTCOME_LOST && !decided ? "ended" : outcome_name(status->outcome);
    text_printf(out, "%s %s at tick %d: score %" PRId64 ", lives %d.\n", decided ? "Lambda-Man" : "The game",
                verb, game_end_tick_number(game), status->score, status->lives);
}

void format_points(Text *out, const Game *game) {
    static const char *const phrases[POINT_SOURCES] = {"pills", "power pills", "fruit", "eaten ghosts",
                                                       "winning"};
    const size_t start = out->length;
    uint64_t rest = (uint64_t)game->status.score;
    for (PointSource source = 0; source < POINT_SOURCES; source++) {
        const int64_t points = game->status.points[source];
        if (points)
            text_printf(out, "%s%s %" PRId64, out->length == start ? "Points: " : ", ", phrases[source],
                        points);
        rest -= (uint64_t)points;
    }
    if (rest)
        text_printf(out, "%sset by you %" PRId64, out->length == start ? "Points: " : ", ", (int64_t)rest);
    text_add(out, out->length > start ? ".\n" : "");
}

/* A starting square is shown empty, because everyone is drawn where they are now. */
char square_character(const Game *game, int x, int y) {
    const int square = game->view.squares[y][x];
    return SQUARE_CHARACTERS[square == SQUARE_LAMBDAMAN || square == SQUARE_GHOST ? SQUARE_EMPTY : square];
}

void format_maze(Text *out, const Game *game, int selected) {
    const Maze *const maze = game->setup.maze;
    const size_t start = out->length;
    const size_t stride = (size_t)maze->width + 1;
    for (int y = 0; y < maze->height; y++) {
        for (int x = 0; x < maze->width; x++)
            text_append(out, &(char){square_character(game, x, y)}, 1);
        text_add(out, "\n");
    }
    for (int n = game->view.ghost_count; n >= 0; n--) {
        const int ghost = n ? n - 1 : selected;
        out->bytes[start + game->view.ghosts[ghost].y * stride + game->view.ghosts[ghost].x] =
            (char)(ghost < 10 ? '0' + ghost : '=');
    }
    if (game->view.has_lambdaman)
        out->bytes[start + game->view.lambdaman.y * stride + game->view.lambdaman.x] = '\\';
}
