#include "command/saved/saved_stops.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "command/breakpoints.h"
#include "command/definitions.h"
#include "command/handlers.h"
#include "console/arguments.h"
#include "console/blocks.h"
#include "console/output.h"

#define STOPS_HEADER "# ghostdbg breakpoints"

bool is_ours_to_replace(const char *path, const char *header) {
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    Diagnostics ignored = {0};
    Source *const source = S_ISREG(status.st_mode) ? source_open(path, SOURCE_SCRIPT, &ignored) : NULL;
    const bool is_ours = source && strncmp(source_line(source, 1), header, strlen(header)) == 0;
    source_free(source);
    diagnostics_free(&ignored);
    return is_ours;
}

static void format_stop_command(Text *out, const Setup *setup, const Stop *stop, const char *number) {
    Text line = {0};
    const Program *const program = setup->programs[stop->spec.location.program];
    const Symbol *const label =
        stop->spec.location.kind == LOCATION_LABEL ? program_label(program, stop->spec.location.label) : NULL;
    StopSpec spec = stop->spec;
    const bool needs_prefix =
        label && !symbol_is_local(label) && is_hidden_somewhere(program, label->spelling);
    char *const prefixed = needs_prefix ? xformat(GLOBAL_PREFIX "%s", label->spelling) : NULL;
    if (prefixed) /* the script may be read in a frame that has a label of that name too */
        spec.location.label = prefixed;
    format_stop(&line, &spec, setup->program_count > 1 || setup->programs[0]->includes.count);
    free(prefixed);
    if (stop->spec.condition && stop->spec.kind == STOP_DPRINTF) {
        add_script_line(out, line.bytes);
        text_set(&line, "condition %s %s", number, stop->spec.condition);
    } else if (stop->spec.condition) {
        text_printf(&line, " if %s", stop->spec.condition);
    }
    add_script_line(out, line.bytes);
    text_free(&line);
}

void format_stop_script(Text *out, const Console *console, const Stop *stop, bool in_session) {
    char *const number = in_session ? xformat("%d", stop->number) : xstrdup("$bpnum");
    format_stop_command(out, &session_match(console->session)->setup, stop, number);
    if (stop->spec.temporary && stop->spec.kind != STOP_BREAK && stop->spec.kind != STOP_CATCH)
        text_printf(out, "enable delete %s\n", number);
    if (stop->hits_left)
        text_printf(out, "enable count %" PRId64 " %s\n", stop->hits_left, number);
    if (!stop->enabled)
        text_printf(out, "disable %s\n", number);
    if (stop->hits && in_session)
        text_printf(out, "set hits %s %" PRId64 "\n", number, stop->hits);
    if (stop->ignore)
        text_printf(out, "ignore %s %" PRId64 "\n", number, stop->ignore);
    if (stop->commands.count) {
        text_printf(out, "commands %s\n", number);
        format_block(out, console, &stop->commands, "  ");
        text_add(out, "end\n");
    }
    free(number);
}

/* A stop with no location takes its names from the selected ghost, so `thread apply` selects that one. A stop
 * that a reload has lost is commented out, because its error would end the script. */
static void format_stops(Text *out, const Console *console) {
    const Stops *const stops = session_stops(console->session);
    text_add(out, STOPS_HEADER "\n");
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        Text script = {0};
        if (!has_location(&stop->spec) && session_match(console->session)->setup.program_count > 1)
            text_printf(&script, "thread apply %d -q ", stop->spec.location.program);
        format_stop_script(&script, console, stop, false);
        for (char *rest = script.bytes; *rest;)
            text_printf(out, "%s%s\n", stop->lost ? "# " : "", strsep(&rest, "\n"));
        text_free(&script);
    }
}

bool save_breakpoints(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (!session_stops(console->session)->list.count)
        return reject(console, "Nothing to save.");
    char *const path = read_path(console, arguments);
    if (!path)
        return false;
    Text script = {0};
    format_stops(&script, console);
    bool saved = false;
    if (is_ours_to_replace(path, STOPS_HEADER))
        saved = file_replace(path, &script, &console->error);
    else
        text_set(&console->error, "%s does not hold saved breakpoints, so it was not replaced.", path);
    if (saved)
        say(console, "Saved to file '%s'.\n", path);
    text_free(&script);
    free(path);
    return saved;
}
