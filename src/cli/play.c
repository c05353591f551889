/* `play`: plays one game, and prints its result, trace or profile. */

#include "analysis/profile.h"
#include "arena/records.h"
#include "base/json.h"
#include "cli/cli.h"
#include "game/trace.h"

typedef struct {
    const Match *match;
    Game *game;
    Player *player;
    Trace trace;
} PlayRun;

/* Prints the trace once it has `least` bytes. It is ASCII that we made, so it needs no escaping. */
static void flush_trace(PlayRun *play, size_t least) {
    if (play->trace.out.length < least)
        return;
    fputs(text_string(&play->trace.out), stdout);
    text_clear(&play->trace.out);
}

enum { CHUNK = 1 << 15 };

static void print_registers(void *context, const Cpu *cpu) {
    PlayRun *const play = context;
    format_registers(&play->trace.out, play->game, cpu);
    flush_trace(play, CHUNK);
}

static void print_message(void *context, const char *message) {
    PlayRun *const play = context;
    text_printf(&play->trace.out, "%d %s\n", play->game->status.tick, message);
    flush_trace(play, CHUNK);
}

static void play_game(PlayRun *play, bool tracing, Profile *profiles) {
    Game *const game = play->game;
    Code *const codes = game_decode(&game->setup, (Printer){tracing ? print_registers : NULL, play});
    if (tracing)
        trace_rows(&play->trace, game);
    if (play->player) {
        play->player->listen = tracing ? print_message : NULL;
        play->player->context = play;
        play->player->start(play->player, game);
    }
    while (!game_over(game) && !(tracing && ferror(stdout))) {
        if (profiles)
            profile_play_tick(profiles, game, play->player, codes);
        else
            game_play_tick(game, play->player, codes);
        if (tracing) {
            trace_rows(&play->trace, game);
            flush_trace(play, CHUNK);
        }
    }
    if (tracing && game->status.outcome != OUTCOME_ABORTED)
        trace_end(&play->trace, game);
    flush_trace(play, 0);
    free(codes);
}

static void format_json(Text *out, const PlayRun *play) {
    const Game *const game = play->game;
    json_t *const ghosts = json_array();
    for (int index = 0; index < game->view.ghost_count; index++) {
        const Ghost *const ghost = &game->ghosts[index];
        json_array_append_new(ghosts, json_pack("{so si si si si}", "program",
                                                json_text(game_program(game, index)->source->name), "runs",
                                                ghost->runs, "overruns", ghost->overruns, "faults",
                                                ghost->faults, "overruled", ghost->overruled));
    }
    json_t *const result =
        json_pack("{ss si sI si si so}", "outcome", outcome_name(game->status.outcome), "tick",
                  game_end_tick_number(game), "score", (json_int_t)game->status.score, "lives",
                  game->status.lives, "pills_left", game->status.pills_left, "ghosts", ghosts);
    json_add_points(result, game->status.points);
    PlayerFailure *const failure = player_failure_of(play->match, play->player);
    if (failure)
        json_add_player_failure(result, failure);
    player_failure_free(failure);
    json_add_line(out, result);
}

static void format_result(Text *out, const Game *game) {
    int overruns = 0;
    int faults = 0;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        overruns += game->ghosts[ghost].overruns;
        faults += game->ghosts[ghost].faults;
    }
    format_outcome(out, game);
    format_points(out, game);
    if (overruns || faults)
        text_printf(out, "Of the ghosts' runs, %d spent the budget and %d faulted.\n", overruns, faults);
}

static int report_game(const PlayRun *play, const Options *options, const Profile *profiles) {
    const Setup *const setup = &play->game->setup;
    if (play->game->status.outcome == OUTCOME_ABORTED)
        return refuse("%s: %s", options_for_match(options).lambdaman, text_string(&play->player->error));
    if (options->trace)
        return EXIT_SUCCESS;
    Text text = {0};
    if (play->player && play->player->failures) {
        text_printf(&text, "ghostdbg: %d of Lambda-Man's runs failed; the first: %s\n",
                    play->player->failures, text_string(&play->player->failure));
        emit(stderr, &text);
    }
    if (options->json)
        format_json(&text, play);
    else
        format_result(&text, play->game);
    for (int i = 0; profiles && i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i) {
            text_add(&text, "\n");
            Flow *const flow = flow_analyse(setup->programs[i]);
            if (options->lines)
                profile_format_lines(&text, &profiles[i], setup->programs[i]);
            else
                profile_format_tree(&text, &profiles[i], flow);
            free(flow);
        }
    emit(stdout, &text);
    return EXIT_SUCCESS;
}

int play_main(const Options *options) {
    if (options->trace + options->json + options->profile > 1)
        return refuse("choose one of --trace, --json and --profile");
    if (options->lines && !options->profile)
        return refuse("--lines goes with --profile");
    const MatchOptions match_options = options_for_match(options);
    Diagnostics diagnostics = {0};
    Match *const match = match_open(&match_options, &diagnostics);
    emit_diagnostics(&diagnostics);
    if (!match)
        return EXIT_BAD_INPUT;
    if (lambdaman_is(match->lambdaman, "keys")) {
        match_free(match);
        return refuse("the player 'keys' needs the debugger's screen: leave out 'play'");
    }
    PlayRun play = {.match = match,
                    .game = game_new(&match->setup),
                    .player = lambdaman_player(match->lambdaman, (uint64_t)match->seed)};
    Profile *const profiles =
        options->profile ? xcalloc((size_t)match_options.ghost_count, sizeof(Profile)) : NULL;
    play_game(&play, options->trace, profiles);
    const int status = report_game(&play, options, profiles);
    free(profiles);
    text_free(&play.trace.out);
    player_free(play.player);
    free(play.game);
    match_free(match);
    return status;
}
