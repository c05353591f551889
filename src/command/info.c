/* `info`: all that the screen shows, as text. */
#include <inttypes.h>
#include <string.h>

#include "analysis/check.h"
#include "command/commands.h"
#include "game/trace.h"
#include "timeline/effect.h"

bool run_info(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return run_help(console, command, "info");
    const Command *const topic = command_find(info_topics, &arguments, &console->error);
    return topic && (topic->run == info_registers || at_end(console, arguments)) &&
           topic->run(console, topic, arguments);
}

static const Cpu *selected_cpu(const Console *console) {
    return &session_game(console->session)->ghosts[console->session->selected].cpu;
}

static bool show_register(Text *out, const Console *console, const char *name) {
    const Cpu *const cpu = selected_cpu(console);
    const Program *const program = session_program(console->session);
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

bool info_variables(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Program *const program = session_program(console->session);
    const Cpu *const cpu = selected_cpu(console);
    Text text = {0};
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        const int cell = operand_cell(symbol->value, cpu->cells);
        if (symbol->is_label)
            continue;
        text_printf(&text, "%s = %d  (", symbol->spelling, operand_value(symbol->value, cpu->pc, cpu->cells));
        if (symbol->value.kind != OPERAND_CONSTANT)
            format_operand(&text, symbol->value);
        else if (program->cell_symbols[CELL_MEMORY + symbol->value.value] == (int)i)
            text_printf(&text, "constant; [%s] = %d", symbol->spelling,
                        cpu->cells[CELL_MEMORY + symbol->value.value]);
        else
            text_add(&text, "constant");
        if (cell != NO_CELL &&
            console->session->previous[console->session->selected][cell] != cpu->cells[cell])
            text_printf(&text, "; was %d", console->session->previous[console->session->selected][cell]);
        text_add(&text, ")\n");
    }
    text_add(&text, text.length ? "" : "The program names no variables.\n");
    return say_text(console, &text);
}

bool info_labels(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Program *const program = session_program(console->session);
    Text text = {0};
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label)
            text_printf(&text, "%s%7d %5d  %s\n", text.length ? "" : "Address  Line  Label\n",
                        symbol->address, symbol->line, symbol->spelling);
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
                    index == console->session->selected ? '*' : ' ', index, pose.x, pose.y,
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
    const Match *const match = console->session->match;
    const Game *const game = session_game(console->session);
    const Status *const status = &game->status;
    const Pose pose = game->view.lambdaman;
    Text text = {0};
    text_printf(&text, "Tick %d of %d; score %" PRId64 "; lives %d; %d pill%s left.\n",
                game_end_tick_number(game), game_last_tick(game), status->score, status->lives,
                status->pills_left, plural((uint64_t)status->pills_left));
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

static void format_probes(Text *out, Session *session) {
    const Recording *const recording = session_latest_run(session);
    const int done = recording ? session_game(session)->ghosts[session->selected].cpu.steps : 0;
    const size_t start = out->length;
    for (int step = 0; step < done; step++)
        if (is_interrupt(step_instruction(recording, step), INT_SQUARE))
            text_printf(out, "%s %d,%d", out->length == start ? "Probed in this run:" : "",
                        recording->steps[step].given[CELL_A], recording->steps[step].given[CELL_B]);
    text_add(out, out->length == start ? "" : "\n");
}

bool info_maze(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Game *const game = session_game(console->session);
    const Maze *const maze = game->setup.maze;
    const size_t stride = (size_t)maze->width + 1;
    Text text = {0};
    for (int y = 0; y < maze->height; y++) {
        for (int x = 0; x < maze->width; x++)
            text_append(
                &text,
                &SQUARE_CHARACTERS[game->view.squares[y][x] > SQUARE_FRUIT ? SQUARE_EMPTY
                                                                           : game->view.squares[y][x]],
                1);
        text_add(&text, "\n");
    }
    for (int n = game->view.ghost_count; n >= 0 && text.bytes; n--) {
        const int ghost = n ? n - 1 : console->session->selected;
        text.bytes[game->view.ghosts[ghost].y * stride + game->view.ghosts[ghost].x] =
            (char)(ghost < 10 ? '0' + ghost : '=');
    }
    if (game->view.has_lambdaman && text.bytes)
        text.bytes[game->view.lambdaman.y * stride + game->view.lambdaman.x] = '\\';
    format_probes(&text, console->session);
    return say_text(console, &text);
}

bool info_moment(Console *console, const Command *command, const char *arguments) {
    const Timeline *const timeline = console->session->timeline;
    say(console, "Moment %s\n", moment_name(session_now(console->session)).text);
    if (is_before(session_now(console->session), timeline->furthest))
        say(console, "Played as far as tick %d.\n", timeline->furthest.tick);
    if (timeline->changes.count)
        say(console, "You have made %zu change%s to the game.\n", timeline->changes.count,
            plural(timeline->changes.count));
    return !console->marks.count || run_mark(console, command, arguments);
}

bool info_profile(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Session *const session = console->session;
    const Profile *const profile =
        session_profile(session, session_program_index(session, session->selected));
    if (!profile)
        return reject(console, "Interrupted.");
    Text text = {0};
    profile_format(&text, profile, session_program(session));
    return say_text(console, &text);
}

static Diagnostics check_programs(Session *session) {
    const Setup *const setup = &session->match->setup;
    Diagnostics diagnostics = {0};
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            check_ghost(session_flow(session, i), &diagnostics);
    return diagnostics;
}

bool info_warnings(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Diagnostics diagnostics = check_programs(console->session);
    Text text = {0};
    diagnostics_format(&diagnostics, &text);
    text_add(&text, diagnostics.warnings ? "" : "No warnings.\n");
    diagnostics_free(&diagnostics);
    return say_text(console, &text);
}

void tell_of_warnings(Console *console) {
    Diagnostics diagnostics = check_programs(console->session);
    if (diagnostics.warnings)
        notify(console, "The checks give %zu warning%s; 'info warnings' shows %s.\n", diagnostics.warnings,
               plural(diagnostics.warnings), diagnostics.warnings == 1 ? "it" : "them");
    diagnostics_free(&diagnostics);
}

void console_greet(Console *console) {
    say(console, PACKAGE_STRING ". Try 'step', 'break LABEL', 'continue', 'why' or 'help'.\n");
    tell_of_warnings(console);
    if (lambdaman_is(console->session->match->lambdaman, "keys"))
        notify(console, "Type 'animate', and steer Lambda-Man with the arrow keys.\n");
    report_position(console);
}
