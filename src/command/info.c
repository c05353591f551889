/* The topics of `info` that show the state of the game and of the selected ghost. */
#include "command/info.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/findings.h"
#include "analysis/step_tree.h"
#include "asm/size.h"
#include "command/handlers.h"
#include "command/marks.h"
#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/changes.h"
#include "debug/runs.h"
#include "debug/variables.h"
#include "game/trace.h"

static bool show_register(Text *out, const Console *console, const char *name) {
    const Cpu *const cpu = session_cpu(console->session);
    const Program *const program = session_program(console->session);
    name += *name == '$';
    const bool is_pc = strcasecmp(name, "pc") == 0;
    const int cell = (*name | ' ') - 'a';
    if (!is_pc && (cell < 0 || cell >= REGISTER_COUNT || name[1]))
        return false;
    const int value = is_pc ? cpu->pc : cpu->cells[cell];
    text_printf(out, "%-3s %3d  0x%02x", name, value, value);
    if (is_pc && program_label_before(program, value)) {
        text_add(out, "  ");
        format_address(out, program, value);
    } else if (!is_pc && program->cell_symbols[cell] != NO_SYMBOL) {
        text_printf(out, "  %s", program->symbols.items[program->cell_symbols[cell]].spelling);
    }
    text_add(out, "\n");
    return true;
}

bool info_registers(Console *console, const Command *command, const char *arguments) {
    (void)command;
    char *const names = xstrdup(*arguments ? arguments : "a b c d e f g h pc");
    char *rest = NULL;
    Text text = {0};
    bool known = true;
    for (const char *name = strtok_r(names, " \t", &rest); name && known; name = strtok_r(NULL, " \t", &rest))
        known = show_register(&text, console, name) || reject(console, "There is no register '%s'.", name);
    free(names);
    return say_text(console, &text) && known;
}

static void format_variable(Text *out, const Variable *variable, const Cpu *cpu) {
    const bool constant = variable->symbol->value.kind == OPERAND_CONSTANT;
    if (variable->length) {
        text_printf(out, "%s = ", variable->name);
        format_cells(out, cpu->cells + variable->cell, variable->length, 'd');
        text_printf(out, "  ([%d] to [%d])\n", variable->symbol->value.value,
                    variable->symbol->value.value + variable->length - 1);
        return;
    }
    text_printf(out, "%s = %d  (", variable->name, variable->value);
    if (!constant)
        format_operand(out, variable->symbol->value);
    else if (variable->cell != NO_CELL)
        text_printf(out, "constant; [%s] = %d", variable->name, variable->content);
    else
        text_add(out, "constant");
    if (!constant && variable->before != UNCHANGED)
        text_printf(out, "; was %d", variable->before);
    text_add(out, ")\n");
}

bool info_variables(Console *console, const Command *command, const char *arguments) {
    (void)arguments;
    const Variables variables = session_variables(console->session, command->variant);
    Text text = {0};
    for (size_t i = 0; i < variables.count; i++)
        if (command->variant || variables.items[i].is_local == variables.items[0].is_local)
            format_variable(&text, &variables.items[i], session_cpu(console->session));
    text_add(&text, variables.count ? "" : "The program names no variables.\n");
    variables_free(variables);
    return say_text(console, &text);
}

void format_locals(Text *out, const Session *session, const char *margin) {
    const Variables variables = session_variables(session, false);
    for (size_t i = 0; i < variables.count && variables.items[i].is_local; i++) {
        text_add(out, margin);
        format_variable(out, &variables.items[i], session_cpu(session));
    }
    variables_free(variables);
}

bool info_labels(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Program *const program = session_program(console->session);
    Text text = {0};
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol_is_listed_label(program, symbol))
            text_printf(&text, "%s%7d %5s  %s\n", text.length ? "" : "Address  Line  Label\n",
                        symbol->address, span_line_name(program, symbol->span).text, symbol->spelling);
    }
    text_add(&text, text.length ? "" : "The program has no labels.\n");
    return say_text(console, &text);
}

bool info_ghosts(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Game *const game = session_game(console->session);
    Text text = {0};
    text_add(&text, "  Ghost  Square  Facing Vitality    Runs Budget Faults Overruled  Program\n");
    for (int index = 0; index < game->view.ghost_count; index++) {
        const Pose pose = game->view.ghosts[index];
        const Ghost *const ghost = &game->ghosts[index];
        text_printf(&text, "%c %-5d %3d,%-4d %-6s %-9s %6d %6d %6d %9d  %s%s\n",
                    index == session_selected(console->session) ? '*' : ' ', index, pose.x, pose.y,
                    direction_names[pose.direction], vitality_names[pose.vitality], ghost->runs,
                    ghost->overruns, ghost->faults, ghost->overruled,
                    source_basename(game_program(game, index)->source),
                    is_running(game, index) ? " (running)" : "");
    }
    return say_text(console, &text);
}

bool info_game(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Match *const match = session_match(console->session);
    const Game *const game = session_game(console->session);
    const Status *const status = &game->status;
    const Pose pose = game->view.lambdaman;
    Text text = {0};
    text_printf(&text, "Tick %d of %d; score %" PRId64 "; lives %d; %d pill%s left.\n",
                game_end_tick_number(game), game_last_tick(game), status->score, status->lives,
                status->pills_left, plural((uint64_t)status->pills_left));
    format_points(&text, game);
    text_printf(&text, "Maze %s, %d by %d; Lambda-Man %s; seed %" PRId64 ".\n", match->maze->source->name,
                match->maze->width, match->maze->height, match->lambdaman->name, match->seed);
    if (game->view.has_lambdaman)
        text_printf(&text, "Lambda-Man is at %d,%d facing %s, and moves on tick %d.\n", pose.x, pose.y,
                    direction_names[pose.direction], status->clocks[LAMBDAMAN_CLOCK]);
    if (status->fright_end != NEVER)
        text_printf(&text, "Fright ends on tick %d.\n", status->fright_end);
    if (status->fruit)
        text_printf(&text, "The fruit expires on tick %d.\n", game_fruit_end(game));
    if (game_over(game))
        format_outcome(&text, game);
    return say_text(console, &text);
}

bool info_moment(Console *console, const Command *command, const char *arguments) {
    const Session *const session = console->session;
    const size_t changes = session_changes(session)->count;
    say(console, "Moment %s\n", destination_name(session_here(session)).text);
    if (is_before(session_now(session), session_furthest(session)))
        say(console, "Played as far as tick %d.\n", session_furthest(session).tick);
    if (changes)
        say(console, "You have made %zu change%s to the game.\n", changes, plural(changes));
    return !session_marks(session)->count || run_mark(console, command, arguments);
}

static bool show_run_profile(Console *console) {
    const Recording *const run = session_latest_run(console->session);
    if (!run)
        return reject(console, "Ghost %d has not run yet.", session_selected(console->session));
    const RunPath path = recording_path(run);
    Text text = {0};
    text_printf(&text, "The run at %s takes %d of %d steps", moment_name(step_moment(run, 0)).text,
                run->count, BUDGET);
    const int needed = run->end == RUN_BUDGET ? session_steps_needed(console->session, run) : run->count;
    if (needed > run->count)
        text_printf(&text, ", and would need %s%d", needed == MOST_STEPS_TRIED ? "over " : "", needed);
    text_add(&text, ".\n");
    format_step_tree(&text, run->flow, (const RunPath *[]){&path}, (const char *[]){"steps"}, 1);
    return say_text(console, &text);
}

bool info_profile(Console *console, const Command *command, const char *arguments) {
    Session *const session = console->session;
    const bool of_run = take_word(&arguments, "run");
    const bool by_line = !of_run && take_word(&arguments, "lines");
    if (*arguments)
        return reject_topic_usage(console, "info", command);
    if (of_run)
        return show_run_profile(console);
    const int program = session_program_index(session, session_selected(session));
    const Profile *const profile = session_profile(session, program);
    if (!profile)
        return reject(console, "Interrupted.");
    Text text = {0};
    if (by_line)
        profile_format_lines(&text, profile, session_program(session));
    else
        profile_format_tree(&text, profile, session_flow(session, program));
    if (!by_line && !profile->worst_steps)
        text_add(&text, "It counts what has been played. Try 'continue' first, or 'info profile run'.\n");
    return say_text(console, &text);
}

bool info_size(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Text text = {0};
    format_size(&text, session_program(console->session));
    return say_text(console, &text);
}

bool info_warnings(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Diagnostics diagnostics = session_warnings(console->session);
    Text text = {0};
    const size_t folded = fold_notes(&diagnostics);
    diagnostics_format(&diagnostics, &text);
    text_add(&text, diagnostics.warnings ? "" : "No warnings.\n");
    if (folded)
        text_printf(&text, "'ghostdbg check --notes' shows %zu note%s too.\n", folded, plural(folded));
    diagnostics_free(&diagnostics);
    return say_text(console, &text);
}
