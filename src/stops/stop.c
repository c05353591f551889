#include "stops/stop.h"

const StopKindInfo stop_kinds[] = {
    [STOP_BREAK] = {"break", "breakpoint", "Breakpoint"},
    [STOP_DPRINTF] = {"dprintf", "dprintf", "Dprintf"},
    [STOP_WATCH] = {"watch", "watchpoint", "Watchpoint"},
    [STOP_RWATCH] = {"rwatch", "read watch", "Read watchpoint"},
    [STOP_AWATCH] = {"awatch", "access watch", "Access watchpoint"},
    [STOP_CATCH] = {"catch", "catchpoint", "Catchpoint"},
};

StopSpec stop_spec(StopKind kind, int program) {
    return (StopSpec){.kind = kind,
                      .ghost = ANY_GHOST,
                      .interrupt = ANY_INTERRUPT,
                      .location = {.kind = LOCATION_ADDRESS, .program = program}};
}

void stop_spec_free(StopSpec *spec) {
    location_free(&spec->location);
    free(spec->subject);
    free(spec->condition);
}

Stop *stops_add(Stops *stops, const StopSpec *spec, int number) {
    Stop *const stop = xcalloc(1, sizeof *stop);
    *stop = (Stop){.number = number, .spec = *spec, .enabled = true, .lost = true};
    stop->spec.location = location_copy(&spec->location);
    stop->spec.subject = copy_text(spec->subject);
    stop->spec.condition = copy_text(spec->condition);
    PUSH(stops->list, stop);
    stops->version++;
    return stop;
}

static void unbind(Stop *stop) {
    expr_free(stop->watched);
    expr_free(stop->condition);
    format_free(stop->format);
    stop->watched = stop->condition = NULL;
    stop->format = NULL;
    stop->addresses = (Set){{0}};
}

static bool bind_watch(Stop *stop, ExprContext context, Text *error) {
    context.occasion = FOR_DISPLAY;
    stop->watched = expr_parse_all(stop->spec.subject, context, error);
    if (!stop->watched)
        return false;
    if (stop->watched->kind == NODE_RANGE)
        return fail_with(error,
                         "A watched range must stay where it is; -l watches the cells that it has now.");
    const Uses *const uses = &stop->watched->uses;
    if (uses->kept && !uses->ghost && !uses->terms)
        return fail_with(error, "The game cannot change '%s'. Test it in the condition that sets it.",
                         stop->spec.subject);
    if (!uses->ghost && !uses->world)
        return fail_with(error, "'%s' is a constant. To watch memory, put its address in brackets.",
                         stop->spec.subject);
    return stop->spec.kind == STOP_WATCH || uses->any_memory || set_size(&uses->cells) ||
           fail_with(error, "Only registers and memory can be watched for reads.");
}

static bool bind_texts(Stop *stop, ExprContext context, Text *error) {
    const StopSpec *const spec = &stop->spec;
    if (is_watch(spec) && !bind_watch(stop, context, error))
        return false;
    if (spec->kind == STOP_DPRINTF) {
        stop->format = format_parse(spec->subject, context, error);
        if (!stop->format)
            return false;
    }
    stop->condition = spec->condition ? expr_parse_all(spec->condition, context, error) : NULL;
    return !spec->condition || stop->condition;
}

/* Makes `*all` use `*other` at that address, and takes it over, unless it is the same as at the stop's first
 * address. */
static void add_case(Expr **all, const Expr *first, Expr **other, int address) {
    if (expr_same(first, *other))
        return;
    *all = expr_at_address(address, *other, *all);
    *other = NULL;
}

/* A line of a macro has several addresses, and a local name may mean another cell at each. So the stop's
 * expressions are compiled for each address, and choose by pc. */
static bool bind_other_addresses(Stop *stop, ExprContext context, Text *error) {
    const Program *const program = context.scope.program;
    Stop first = {.spec = stop->spec};
    bool valid = bind_texts(&first, context, error);
    for (int address = context.scope.address;
         valid && (address = set_next(&stop->addresses, address + 1)) != SET_END;) {
        Stop other = {.spec = stop->spec};
        context.scope = location_scope(&stop->spec.location, program, address);
        valid = bind_texts(&other, context, error);
        if (valid)
            add_case(&stop->condition, first.condition, &other.condition, address);
        for (size_t i = 0;
             valid && stop->format && first.format && other.format && i < stop->format->arguments.count; i++)
            add_case(&stop->format->arguments.items[i], first.format->arguments.items[i],
                     &other.format->arguments.items[i], address);
        unbind(&other);
    }
    unbind(&first);
    return valid;
}

static bool bind_spec(Stop *stop, ExprContext context, Text *error) {
    const Location *const location = &stop->spec.location;
    const Program *const program = context.scope.program;
    if (!has_location(&stop->spec))
        return bind_texts(stop, context, error);
    if (!location_addresses(location, program, &stop->addresses, error))
        return false;
    stop->if_taken = location_branches(location, program);
    context.scope = location_scope(location, program, set_next(&stop->addresses, 0));
    return bind_texts(stop, context, error) && bind_other_addresses(stop, context, error);
}

bool stops_bind(Stops *stops, Stop *stop, const Setup *setup, Text *error) {
    const ExprContext context = {.scope = global_scope(setup->programs[stop->spec.location.program]),
                                 .kept = stops->kept,
                                 .occasion = FOR_STOP,
                                 .was_accepted = stop->was_accepted};
    unbind(stop);
    stop->lost = !bind_spec(stop, context, error);
    stops->version++;
    return !stop->lost;
}

void stops_enable(Stops *stops, Stop *stop, bool enabled) {
    stop->enabled = enabled;
    stops->version++;
}

void stops_restart_count(Stops *stops, Stop *stop) {
    const HitCondition condition = stop->hit_condition;
    if (condition.ignored || condition.limit || condition.period)
        stop->ignore = condition.ignored;
    if (!condition.limit)
        return;
    if (!stop->hits_left) /* it has had all its hits */
        stops_enable(stops, stop, true);
    stop->hits_left = condition.limit;
}

void stops_remove(Stops *stops, const Stop *stop) {
    size_t index = stops->list.count - 1;
    while (stops->list.items[index] != stop)
        index--;
    REMOVE(stops->list, index);
    stops->version++;
}

Stop *stops_find(const Stops *stops, int number) {
    for (size_t i = stops->list.count; i-- > 0;)
        if (stops->list.items[i]->number == number)
            return stops->list.items[i];
    return NULL;
}

void stop_free(Stop *stop) {
    unbind(stop);
    lines_clear(&stop->commands);
    stop_spec_free(&stop->spec);
    free(stop);
}

void stops_free(Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++)
        stop_free(stops->list.items[i]);
    free(stops->list.items);
    *stops = (Stops){.kept = stops->kept, .version = stops->version + 1};
}

bool stop_assigns(const Stop *stop) {
    bool assigns = stop->condition && stop->condition->uses.assigns;
    for (size_t i = 0; stop->format && i < stop->format->arguments.count; i++)
        assigns |= stop->format->arguments.items[i]->uses.assigns;
    return assigns;
}

bool stop_catches_instruction(const Stop *stop, const Instruction *instruction, int pc) {
    const StopSpec *const spec = &stop->spec;
    return spec->kind == STOP_CATCH && events[spec->event].can_happen_at &&
           events[spec->event].can_happen_at(instruction, pc) &&
           (spec->interrupt == ANY_INTERRUPT || is_interrupt(instruction, spec->interrupt));
}

bool stops_before(const Stop *stop, const Instruction *instruction, int pc) {
    return set_has(&stop->addresses, pc) ||
           (stop_catches_at(stop, BEFORE_INSTRUCTION) && stop_catches_instruction(stop, instruction, pc));
}

bool stop_is_tested_before(const Stop *stop, const Instruction *instruction, int pc) {
    return stops_before(stop, instruction, pc) && (!stop->assert || stop->assert->always) &&
           !stop_follows_kinds(stop);
}
