#include "stops/stop.h"

const CatchInfo catches[CATCH_COUNT] = {
    {"budget", "a run has spent its 1024 instructions"},
    {"fault", "a run has divided by zero, or gone past the last instruction"},
    {"overruled", "a run has ended with a request that is illegal"},
    {"wrap", "arithmetic has wrapped round"},
    {"uninit", "an instruction has read memory that was never written"},
    {"int", "'int N' is about to run; with no N, any interrupt"},
    {"death", "a ghost has caught Lambda-Man"},
    {"eaten", "Lambda-Man has eaten a ghost"},
    {"fright", "Lambda-Man has eaten a power pill"},
};

bool location_address(const Location *location, const Program *program, int *address, Text *error) {
    const char *const file = program->source->name;
    *address = location->number;
    if (location->kind == LOCATION_LINE) {
        *address = program_address_of_line(program, location->number);
        return *address >= 0 ||
               fail_with(error, "There is no instruction on or after line %d of %s.", location->number, file);
    }
    if (location->kind == LOCATION_LABEL) {
        const Symbol *const label = program_symbol(program, location->label, true);
        const char *const nearest = label ? NULL : program_nearest_name(program, location->label);
        if (nearest && program_symbol(program, nearest, true))
            return fail_with(error, "There is no label '%s' in %s. Did you mean '%s'?", location->label, file,
                             nearest);
        if (!label)
            return fail_with(error, "There is no label '%s' in %s.", location->label, file);
        *address += label->address;
    }
    return *address < program->length ||
           fail_with(error, "There is no instruction at address %d; the last in %s is at %d.", *address, file,
                     program->length - 1);
}

void format_location(Text *out, const Location *location) {
    if (location->kind == LOCATION_LABEL)
        text_printf(out, "'%s'", location->label);
    if (location->kind == LOCATION_LABEL && location->number)
        text_printf(out, "+%d", location->number);
    if (location->kind != LOCATION_LABEL)
        text_printf(out, "%s%d", location->kind == LOCATION_ADDRESS ? "*" : "", location->number);
}

static void unbind(Stop *stop) {
    expr_free(stop->watched);
    expr_free(stop->condition);
    format_free(stop->format);
    stop->watched = stop->condition = NULL;
    stop->format = NULL;
    stop->lost = true;
}

static bool bind_watch(Stop *stop, Scope scope, Text *error) {
    stop->watched = expr_parse_all(stop->subject, scope, error);
    if (!stop->watched)
        return false;
    const Uses *const uses = &stop->watched->uses;
    if (!uses->ghost && !uses->world)
        return fail_with(error, "'%s' is a constant. To watch memory, put its address in brackets.",
                         stop->subject);
    return stop->kind == STOP_WATCH || uses->any_memory || set_size(&uses->cells) ||
           fail_with(error, "Only registers and memory can be watched for reads.");
}

bool stop_bind(Stop *stop, const Setup *setup, Text *error) {
    const Scope scope = {setup->programs[stop->location.program], NULL};
    unbind(stop);
    if (stop->kind <= STOP_DPRINTF &&
        !location_address(&stop->location, scope.program, &stop->address, error))
        return false;
    if (stop_is_watch(stop) && !bind_watch(stop, scope, error))
        return false;
    if (stop->kind == STOP_DPRINTF) {
        stop->format = format_parse(stop->subject, scope, error);
        if (!stop->format)
            return false;
    }
    stop->condition = stop->condition_text ? expr_parse_all(stop->condition_text, scope, error) : NULL;
    stop->lost = stop->condition_text && !stop->condition;
    return !stop->lost;
}

void stop_clear_commands(Stop *stop) {
    while (stop->commands.count)
        free(stop->commands.items[--stop->commands.count]);
}

static char *copy_text(const char *text) {
    return text ? xstrdup(text) : NULL;
}

Stop *stop_copy(const Stop *stop) {
    Stop *const copy = xcalloc(1, sizeof *copy);
    *copy = (Stop){.number = stop->number,
                   .kind = stop->kind,
                   .enabled = stop->enabled,
                   .temporary = stop->temporary,
                   .lost = true,
                   .ghost = stop->ghost,
                   .location = stop->location,
                   .event = stop->event,
                   .interrupt = stop->interrupt,
                   .subject = copy_text(stop->subject),
                   .condition_text = copy_text(stop->condition_text)};
    copy->location.label = copy_text(stop->location.label);
    return copy;
}

void stop_free(Stop *stop) {
    unbind(stop);
    stop_clear_commands(stop);
    free(stop->commands.items);
    free(stop->location.label);
    free(stop->subject);
    free(stop->condition_text);
    free(stop);
}

Stop *stops_find(const Stops *stops, int number) {
    for (size_t i = stops->list.count; i-- > 0;)
        if (stops->list.items[i]->number == number)
            return stops->list.items[i];
    return NULL;
}

void stops_add(Stops *stops, Stop *stop) {
    PUSH(stops->list, stop);
    stops->version++;
}

void stops_delete(Stops *stops, Stop *stop) {
    size_t index = stops->list.count - 1;
    while (stops->list.items[index] != stop)
        index--;
    REMOVE(stops->list, index);
    stop_free(stop);
    stops->version++;
}

void stops_free(Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++)
        stop_free(stops->list.items[i]);
    free(stops->list.items);
}

bool stops_before(const Stop *stop, const Instruction *instruction, int pc) {
    if (stop->kind <= STOP_DPRINTF)
        return pc == stop->address;
    return stop->kind == STOP_CATCH && stop->event == CATCH_INT && instruction->opcode == OP_INT &&
           (stop->interrupt < 0 || is_interrupt(instruction, stop->interrupt));
}
