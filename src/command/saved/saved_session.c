/* `save session` writes a script that rebuilds the session by replay. In order, it has a `game` line that
 * opens the files, and a `verify` line for each; the user's definitions; the changes and steering, each after
 * a `goto` to its moment; the names, stops, displays and the like; and a `goto` to the present. The hidden
 * settings of restoring.c bring back the few things that no ordinary command can. */
#include "command/saved/saved_session.h"

#include <inttypes.h>
#include <string.h>

#include "base/escapes.h"
#include "base/file.h"
#include "command/definitions.h"
#include "command/handlers.h"
#include "command/marks.h"
#include "command/saved/saved_stops.h"
#include "console/arguments.h"
#include "console/blocks.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/changes.h"
#include "debug/displays.h"
#include "debug/frames.h"
#include "debug/names.h"
#include "debug/reopening.h"
#include "debug/skips.h"
#include "debug/values.h"

typedef struct {
    Console *console;
    const Session *session;
    const char *path;
    Text head, checks, body; /* up to the `game` line, the `verify` lines, and the rest */
    int selected;            /* the ghost that the script has selected so far, or -1 */
    bool has_steered;
} Saver;

/* Adds a file to the `game` line under that key, unless the key is null, and verifies its hash. The path gets
 * an extra ./ for each of the earlier `copies`. */
static bool save_file(Saver *saver, const char *key, const char *name, Provenance provenance, uint64_t hash,
                      int copies) {
    if (provenance == FROM_PIPE)
        return reject(saver->console, "%s is a pipe, so a saved session could not open it again.", name);
    const char *const prefix = provenance == FROM_BUNDLE ? BUNDLED_PREFIX : "";
    char *saved = provenance == FROM_FILE ? path_relative(name, saver->path) : xformat("%s%s", prefix, name);
    for (; copies > 0; copies--) {
        char *const longer = xformat("./%s", saved);
        free(saved);
        saved = longer;
    }
    if (key) {
        text_printf(&saver->head, " %s ", key);
        text_add_quoted(&saver->head, saved);
    }
    if (hash) {
        text_add(&saver->checks, "verify ");
        text_add_quoted(&saver->checks, saved);
        text_printf(&saver->checks, " %016" PRIx64 "\n", hash);
    }
    free(saved);
    return true;
}

static bool save_source(Saver *saver, const char *key, const Source *source, int copies) {
    return save_file(saver, key, source->name, source->provenance, source->hash, copies);
}

/* How many earlier programs came from the same file by another name. Saved under one name, they would be
 * reopened as one program. */
static int count_earlier_copies(const Setup *setup, const Program *program) {
    int copies = 0;
    for (int i = 0; setup->programs[i] != program && program->source->provenance == FROM_FILE; i++)
        copies += setup_first_use(setup, setup->programs[i]) == i &&
                  file_same(setup->programs[i]->source->name, program->source->name);
    return copies;
}

static bool save_game(Saver *saver) {
    const Match *const match = session_match(saver->session);
    const Lambdaman *const lambdaman = match->lambdaman;
    text_printf(&saver->head, SESSION_HEADER "%d\n# Open it with: ghostdbg -x FILE\ngame", SESSION_VERSION);
    bool saved = save_source(saver, "maze", match->maze->source, 0) &&
                 save_file(saver, "lambdaman", lambdaman->name, lambdaman->provenance, lambdaman->hash, 0);
    for (int i = 0; i < match->setup.program_count && saved; i++)
        saved = save_source(saver, "ghost", match->programs[i]->source,
                            count_earlier_copies(&match->setup, match->programs[i]));
    for (int i = 0; i < match->setup.program_count; i++)
        for (size_t file = 0; file < match->programs[i]->includes.count &&
                              setup_first_use(&match->setup, match->programs[i]) == i;
             file++)
            save_source(saver, NULL, match->programs[i]->includes.items[file], 0);
    const Defines *const defines = &match->programs[0]->defines;
    for (size_t i = 0; i < defines->count; i++)
        text_printf(&saver->head, " define \"%s=%d\"", defines->items[i].name, defines->items[i].value);
    text_printf(&saver->head, " seed %" PRId64 " slowdown %d", match->seed, match->setup.slowdown);
    if (match->setup.until != NEVER)
        text_printf(&saver->head, " until %d", match->setup.until);
    text_add(&saver->head, "\n");
    return saved;
}

static void select_ghost(Saver *saver, int ghost) {
    if (ghost != saver->selected)
        text_printf(&saver->body, "ghost %d\n", ghost);
    saver->selected = ghost;
}

static void save_moment(Saver *saver, Destination destination) {
    text_printf(&saver->body, "goto %s\n", destination_name(destination).text);
    if (destination.is_collision)
        saver->selected = -1;
    else if (destination.moment.ghost != NO_GHOST)
        saver->selected = destination.moment.ghost;
}

static void save_change(Saver *saver, const Change *change) {
    static const char *const targets[] = {
        [CHANGE_PC] = "pc",        [CHANGE_REQUEST] = "$request", [CHANGE_LIVES] = "$lives",
        [CHANGE_SCORE] = "$score", [CHANGE_FRIGHT] = "$fright",   [CHANGE_VITALITY] = "$vitality"};
    Text *const out = &saver->body;
    if (change->kind == CHANGE_GHOST || change->kind == CHANGE_LAMBDAMAN) {
        if (change->kind == CHANGE_GHOST)
            text_printf(out, "place ghost %d", change->ghost);
        else
            text_add(out, "place lambdaman");
        text_printf(out, " %d,%d %s\n", change->pose.x, change->pose.y,
                    direction_names[change->pose.direction]);
        return;
    }
    select_ghost(saver, change->ghost);
    text_add(out, "set var ");
    if (change->kind == CHANGE_CELL)
        format_operand(out, cell_operand(change->cell));
    else if (change->kind == CHANGE_SQUARE)
        text_printf(out, "$square(%d,%d)", change->pose.x, change->pose.y);
    else
        text_add(out, targets[change->kind]);
    text_printf(out, " = %" PRId64 "\n", change->value);
}

static void save_changes(Saver *saver, const Changes *changes) {
    for (size_t i = 0; i < changes->count; i++) {
        const Change *const change = &changes->items[i];
        if (i == 0 || !same_moment(change->moment, change[-1].moment))
            save_moment(saver, (Destination){change->moment});
        save_change(saver, change);
    }
}

static void save_steerings(Saver *saver, const Steerings *steerings) {
    if (steerings->count || saver->has_steered) /* his first move comes before the start */
        save_moment(saver, (Destination){ORIGIN});
    if (saver->has_steered) /* this drops the steering that an earlier checkpoint needed */
        text_add(&saver->body, "steer stop at 0\n");
    for (size_t i = 0; i < steerings->count; i++) {
        const Steering steering = steerings->items[i];
        text_printf(&saver->body, "steer %s at %d\n",
                    steering.direction == STAY ? "stop" : direction_names[steering.direction], steering.move);
    }
    saver->has_steered = steerings->count;
}

/* A checkpoint has its own changes, so the script makes them, sets the checkpoint, and drops them again with
 * `start`. */
static void save_checkpoints(Saver *saver, const Marks *marks) {
    for (const Mark *mark = marks->items; mark && mark < marks->items + marks->count; mark++) {
        if (!mark->checkpoint)
            continue;
        save_steerings(saver, &mark->steerings);
        save_changes(saver, &mark->changes);
        text_printf(&saver->body, "checkpoint %d %s\n%s", mark->checkpoint,
                    destination_name(mark->destination).text, mark->changes.count ? "start\n" : "");
        if (mark->changes.count)
            saver->selected = -1;
    }
}

static void save_past(Saver *saver) {
    save_checkpoints(saver, session_marks(saver->session));
    save_steerings(saver, session_steerings(saver->session));
    save_changes(saver, session_changes(saver->session));
}

static void save_stops(Saver *saver, const Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        if (!has_location(&stop->spec))
            select_ghost(saver, stop->spec.location.program);
        text_printf(&saver->body, "set next-stop %d\n", stop->number);
        format_stop_script(&saver->body, saver->console, stop, true);
    }
    if (stops->last_number && !session_find_stop(saver->session, stops->last_number))
        text_printf(&saver->body, "set next-stop %d\n", stops->last_number + 1);
}

static void save_skips(Saver *saver, const Skips *skips) {
    for (size_t i = 0; i < skips->list.count; i++) {
        text_printf(&saver->body, "set next-skip %d\nskip %s ", skips->list.items[i].number,
                    skips->list.items[i].is_file ? "file" : "function");
        text_add_quoted(&saver->body, skips->list.items[i].name);
        text_add(&saver->body, "\n");
        if (!skips->list.items[i].enabled)
            text_printf(&saver->body, "skip disable %d\n", skips->list.items[i].number);
    }
    if (skips->last_number != (skips->list.count ? skips->list.items[skips->list.count - 1].number : 0))
        text_printf(&saver->body, "set next-skip %d\n", skips->last_number + 1);
}

static void save_displays(Saver *saver, const Displays *displays) {
    int last = 0;
    for (size_t i = 0; i < displays->list.count; i++) {
        const Display *const display = &displays->list.items[i];
        last = display->number;
        text_printf(&saver->body, "set next-display %d\ndisplay/%c ", last, display->format);
        add_script_line(&saver->body, display->text);
    }
    if (last != displays->last_number)
        text_printf(&saver->body, "set next-display %d\n", displays->last_number + 1);
}

static void save_pins(Saver *saver, const Pins *pins) {
    Text line = {0};
    for (size_t i = 0; i < pins->count; i++) {
        const Pin *const pin = &pins->items[i];
        text_set(&line, "pin %s %s, %s", pin->name, pin->texts[0], pin->texts[1]);
        add_script_line(&saver->body, line.bytes);
    }
    text_free(&line);
}

static bool mentions(const char *text, const char *name) {
    return text && strcasestr(text, name);
}

/* Whether anything that is saved may depend on the name. */
static bool is_needed(const Console *console, const char *name) {
    const Session *const session = console->session;
    const Stops *const stops = session_stops(session);
    const Displays *const displays = session_displays(session);
    const Pins *const pins = session_pins(session);
    bool needed = false;
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        needed |= mentions(stop->spec.subject, name) || mentions(stop->spec.condition, name);
        for (size_t line = 0; line < stop->commands.count; line++)
            needed |= mentions(stop->commands.items[line], name);
    }
    for (size_t i = 0; i < displays->list.count; i++)
        needed |= mentions(displays->list.items[i].text, name);
    for (size_t i = 0; i < pins->count; i++)
        needed |= mentions(pins->items[i].texts[0], name) || mentions(pins->items[i].texts[1], name);
    for (size_t i = 0; i < console->definitions.count; i++) {
        const Definition *const definition = &console->definitions.items[i];
        needed |= mentions(definition->alias, name);
        for (size_t line = 0; line < definition->body.count; line++)
            needed |= mentions(definition->body.items[line], name);
    }
    for (size_t i = 0; i < session_skips(session)->list.count; i++)
        needed |= mentions(session_skips(session)->list.items[i].name, name);
    return needed;
}

/* Saves the names that the user gave. Lifted names that are in use are saved too, because a later release may
 * choose others. */
static void save_names(Saver *saver, int index) {
    const Program *const program = session_match(saver->session)->programs[index];
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        NameTarget target;
        if (symbol->author == BY_SOURCE || !name_target_of(symbol, &target) ||
            (symbol->author == BY_LIFTING && !is_needed(saver->console, symbol->spelling)))
            continue;
        if (target.is_address && target.number < program->length) {
            text_printf(&saver->body, "name #%d:*%d %s\n", index, target.number, symbol->spelling);
        } else if (!target.is_address && index < session_game(saver->session)->view.ghost_count) {
            select_ghost(saver, index);
            text_add(&saver->body, "name ");
            format_operand(&saver->body, symbol->value);
            if (symbol->length)
                text_printf(&saver->body, "@%d", symbol->length);
            text_printf(&saver->body, " %s\n", symbol->spelling);
        }
    }
}

static void save_user_state(Saver *saver) {
    const Setup *const setup = &session_match(saver->session)->setup;
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            save_names(saver, i);
    const Marks *const marks = session_marks(saver->session);
    const KeptValues *const kept = session_kept_values(saver->session);
    for (size_t i = 0; i < kept->named.count; i++)
        if (kept->named.items[i].is_set)
            text_printf(&saver->body, "set $%s = %" PRId64 "\n", kept->named.items[i].name,
                        kept->named.items[i].value);
    save_stops(saver, session_stops(saver->session));
    save_skips(saver, session_skips(saver->session));
    save_displays(saver, session_displays(saver->session));
    save_pins(saver, session_pins(saver->session));
    text_printf(&saver->body, "set trace %s\n", tracing_names[session_tracing(saver->session)]);
    for (size_t i = 0; i < marks->count; i++)
        if (!marks->items[i].checkpoint) {
            text_add(&saver->body, "mark ");
            format_mark(&saver->body, &marks->items[i]);
            text_add(&saver->body, "\n");
        }
}

static bool has_dprintf(const Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++)
        if (stops->list.items[i]->spec.kind == STOP_DPRINTF)
            return true;
    return false;
}

static bool fits_script(Console *console, const Text *script) {
    size_t longest = 0;
    for (const char *line = script->bytes; *line; line += strcspn(line, "\n") + 1)
        longest = MAX(longest, strcspn(line, "\n"));
    return (longest <= MAX_COMMAND_LENGTH && script->length <= source_size_limit(SOURCE_SCRIPT)) ||
           reject(console,
                  "The session was not saved: it passes the limits on a script, so it would not open.");
}

static bool save_to(Console *console, const char *path) {
    if (!is_ours_to_replace(path, SESSION_HEADER))
        return reject(console, "%s is not a saved session, so it was not replaced.", path);
    char *const real = path_followed(path);
    Saver saver = {.console = console, .session = console->session, .path = real, .selected = 0};
    bool saved = save_game(&saver);
    for (size_t i = 0; i < console->definitions.count; i++)
        format_definition(&saver.body, console, &console->definitions.items[i]);
    save_past(&saver);
    save_user_state(&saver);
    save_moment(&saver, session_here(console->session));
    select_ghost(&saver, session_selected(console->session));
    const HiddenState hidden = session_hidden_state(console->session);
    if (hidden.has_announced && has_dprintf(session_stops(console->session)))
        text_add(&saver.body, "set announced\n");
    if (hidden.entered_uses)
        text_printf(&saver.body, "set entered-uses %d\n", hidden.entered_uses);
    if (session_frame_level(console->session))
        text_printf(&saver.body, "frame %d\n", session_frame_level(console->session));
    if (hidden.is_at_choice)
        text_add(&saver.body, "set at-choice\n");
    text_printf(&saver.head, "%s%s", text_string(&saver.checks), text_string(&saver.body));
    saved = saved && fits_script(console, &saver.head) && file_replace(path, &saver.head, &console->error);
    if (saved)
        say(console, "Saved the session to %s.\n", path);
    text_free(&saver.head);
    text_free(&saver.checks);
    text_free(&saver.body);
    free(real);
    return saved;
}

bool save_session(Console *console, const Command *command, const char *arguments) {
    (void)command;
    char *const path = read_path(console, arguments);
    const bool saved = path && save_to(console, path);
    free(path);
    return saved;
}
