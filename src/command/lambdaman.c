/* The command `info lambdaman`. */
#include "command/handlers.h"

#include <inttypes.h>
#include <string.h>

#include "console/output.h"
#include "debug/lambdaman.h"
#include "lambdaman/gcc/player.h"

enum { LINES_SHOWN = 10, WIDEST_LINE = 400 };

static void format_movement(Text *out, const Session *session, const LambdamanReport *report) {
    const Game *const game = session_game(session);
    const Pose pose = game->view.lambdaman;
    text_printf(out, "Lambda-Man (%s) is at %d,%d facing %s, after %d move%s; lives %d.\n",
                session_match(session)->lambdaman->name, pose.x, pose.y, direction_names[pose.direction],
                game->status.lambdaman_moves, plural((uint64_t)game->status.lambdaman_moves),
                game->status.lives);
    if (report->moves_again && !same_square(report->from, pose))
        text_printf(out, "He is sent home to %d,%d.\n", report->from.x, report->from.y);
    if (!report->moves_again)
        text_add(out, "He makes no more moves.\n");
    else if (report->request == STAY)
        text_printf(out, "On tick %d he will stay where he is.\n", report->tick);
    else
        text_printf(out, "On tick %d he will %s %s%s.\n", report->tick, report->is_blocked ? "ask for" : "go",
                    direction_names[report->request], report->is_blocked ? ", which is a wall" : "");
}

static void format_instructions(Text *out, const LambdamanReport *report) {
    const PlayerRun *const latest = &report->runs[report->count - 1];
    const PlayerRun *costliest = latest;
    int64_t total = 0;
    text_printf(out, "His main used %d of %d instructions.\n", report->runs[0].instructions, GCC_MAIN_BUDGET);
    for (size_t i = report->count; --i > 0;) {
        total += report->runs[i].instructions;
        if (report->runs[i].instructions >= costliest->instructions)
            costliest = &report->runs[i];
    }
    if (report->count > 1)
        text_printf(out,
                    "His step for tick %d used %d of %d instructions.\nHis %zu step%s used %" PRId64
                    " in all, and at most %d, for tick %d.\n",
                    latest->tick, latest->instructions, GCC_STEP_BUDGET, report->count - 1,
                    plural(report->count - 1), total, costliest->instructions, costliest->tick);
}

static void format_failures(Text *out, const LambdamanReport *report) {
    const PlayerRun *first = NULL;
    const PlayerRun *latest = NULL;
    size_t count = 0;
    for (size_t i = 1; i < report->count; i++)
        if (report->runs[i].failure) {
            latest = &report->runs[i];
            if (!first)
                first = latest;
            count++;
        }
    if (report->runs[0].failure)
        text_printf(out, "His main failed with %s, so every step fails too.\n", report->runs[0].failure);
    else if (count > 1)
        text_printf(out, "%zu steps failed: first with %s for tick %d, and last with %s for tick %d.\n",
                    count, first->failure, first->tick, latest->failure, latest->tick);
    else if (first)
        text_printf(out, "His step for tick %d failed with %s.\n", first->tick, first->failure);
    else
        text_add(out, "No failures.\n");
}

static const char *next_line(const char *line) {
    return line + strcspn(line, "\n") + 1;
}

static void format_lines(Text *out, const LambdamanReport *report) {
    size_t first = report->count;
    size_t count = 0;
    while (first > 0 && count <= LINES_SHOWN)
        for (const char *line = report->runs[--first].lines; line && *line; line = next_line(line))
            count++;
    if (report->oldest > first)
        text_add(out, "His earlier DBUG lines are no longer kept; 'ghostdbg play --trace' shows them.\n");
    else if (!count)
        text_add(out, "No DBUG lines.\n");
    if (count)
        text_add(out, count > LINES_SHOWN ? "His latest DBUG lines:\n" : "His DBUG lines:\n");
    for (size_t i = first; i < report->count; i++)
        for (const char *line = report->runs[i].lines; line && *line; line = next_line(line)) {
            const int length = (int)strcspn(line, "\n");
            if (count-- <= LINES_SHOWN)
                text_printf(out, "%.*s%s\n", MIN(length, WIDEST_LINE), line,
                            length > WIDEST_LINE ? " ..." : "");
        }
}

bool info_lambdaman(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    LambdamanReport report;
    if (!session_lambdaman(console->session, &report, &console->error))
        return false;
    Text text = {0};
    format_movement(&text, console->session, &report);
    if (report.count) {
        format_instructions(&text, &report);
        format_failures(&text, &report);
        format_lines(&text, &report);
    }
    return say_text(console, &text);
}
