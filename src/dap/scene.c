#include "dap/scene.h"

#include "console/why_rows.h"
#include "dap/frames.h"
#include "game/trace.h"

static json_t *pose_json(Pose pose) {
    return json_pack("{si si ss}", "x", pose.x, "y", pose.y, "direction", direction_names[pose.direction]);
}

static json_t *ghosts_json(const Game *game) {
    json_t *const ghosts = json_array();
    for (int index = 0; index < game->view.ghost_count; index++) {
        json_t *const ghost = pose_json(game->view.ghosts[index]);
        json_object_set_new(ghost, "vitality",
                            json_string(vitality_names[game->view.ghosts[index].vitality]));
        json_array_append_new(ghosts, ghost);
    }
    return ghosts;
}

static json_t *maze_json(const Game *game) {
    json_t *const rows = json_array();
    for (int y = 0; y < game->setup.maze->height; y++) {
        char row[MAX_SIDE];
        for (int x = 0; x < game->setup.maze->width; x++)
            row[x] = square_character(game, x, y);
        json_array_append_new(rows, json_stringn(row, (size_t)game->setup.maze->width));
    }
    return rows;
}

static json_t *why_json(Session *session) {
    static const char *const kinds[] = {[ROW_HEADING] = "heading",
                                        [ROW_MOVE] = "move",
                                        [ROW_LOST_WAY] = "lost",
                                        [ROW_PLAIN_WAY] = "plain",
                                        [ROW_NOTE] = "note"};
    WhyRows why = why_rows_for_pane(session);
    json_t *const rows = json_array();
    for (int i = 0; i < why.count; i++)
        json_array_append_new(
            rows,
            json_pack("{ss so so*}", "kind", kinds[why_row_kind(&why, i)], "text",
                      json_text(why.rows[i].text.bytes), "moment",
                      why.rows[i].has_moment ? json_string(moment_name(why.rows[i].moment).text) : NULL));
    why_rows_free(&why);
    return rows;
}

bool answer_scene(Adapter *adapter, const json_t *arguments, json_t *body) {
    if (!select_thread(adapter, arguments))
        return false;
    Session *const session = session_of(adapter);
    const Game *const game = session_game(session);
    const Console *const console = adapter->console;
    const bool is_news =
        console->waiting.reason || console->motions_at_report == session_revision(session).motions;
    json_object_update_new(
        body,
        json_pack("{si sI si si so so so? so so sb}", "tick", game_end_tick_number(game), "score",
                  (json_int_t)game->status.score, "lives", game->status.lives, "selected",
                  session_selected(session), "maze", maze_json(game), "ghosts", ghosts_json(game),
                  "lambdaman", game->view.has_lambdaman ? pose_json(game->view.lambdaman) : NULL, "why",
                  why_json(session), "edit", json_text(is_news ? text_string(&console->edit_report) : ""),
                  "editWaits", console->waiting.reason != WAITS_FOR_NOTHING));
    return true;
}
