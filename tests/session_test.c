/* The debugger's interface, used as a front end would use it, with no console. */
#include <string.h>

#include "debug/displays.h"
#include "debug/frames.h"
#include "debug/motion.h"
#include "debug/origin.h"
#include "debug/variables.h"
#include "debug/why.h"
#include "tests/support/support.h"

static int open_brilliant(void **state) {
    MatchOptions match_options = DEFAULT_MATCH_OPTIONS;
    match_options.ghosts = (const char *[]){DEFAULT_GHOST};
    match_options.ghost_count = 1;
    *state = session_new(checked(match_open(&match_options, &(Diagnostics){0})), OWNS_MATCH, MEGABYTE);
    return 0;
}

static int close_session(void **state) {
    session_free(*state);
    return 0;
}

static const Stop *break_at(Session *session, const char *label, bool temporary) {
    StopSpec spec = stop_spec(STOP_BREAK, 0);
    Text error = {0};
    spec.location = (Location){LOCATION_LABEL, .label = xstrdup(label)};
    spec.temporary = temporary;
    const Stop *const stop = session_add_stop(session, &spec, &error);
    stop_spec_free(&spec);
    text_free(&error);
    return stop;
}

static Variable variable_named(const Session *session, const char *name) {
    const Variables variables = session_variables(session, true);
    Variable found = {0};
    for (size_t i = 0; i < variables.count; i++)
        if (strcmp(variables.items[i].name, name) == 0)
            found = variables.items[i];
    variables_free(variables);
    assert_non_null(found.name);
    return found;
}

static void the_defining_use(void **state) {
    Session *const session = *state;
    const int address = program_label(session_program(session), "lwalling1")->address;
    assert_null(break_at(session, "lwalling", false));
    assert_int_equal(break_at(session, "lwalling1", true)->number, 1);
    assert_int_equal(variable_named(session, "%good_dir_num").value, 0);

    const Arrival arrival = session_move(session, MOTION_CONTINUE, false, 1);
    assert_int_equal(arrival.kind, ARRIVED_AT_STOP);
    assert_true(arrival.switched);
    assert_int_equal(arrival.hits->count, 1);
    assert_int_equal(arrival.hits->items[0].stop->number, 1);
    assert_int_equal(session_stops(session)->list.count, 0);
    assert_int_equal(session_selected(session), 1);
    assert_int_equal(session_cpu(session)->pc, address);
    assert_int_equal(variable_named(session, "%good_dir_num").value, 1);
    assert_int_equal(variable_named(session, "%good_dir_num").before, UNCHANGED);

    const Moment there = session_now(session);
    assert_true(session_move(session, MOTION_STEP, true, 1).stepped);
    assert_int_equal(session_now(session).step, there.step - 1);
    while (variable_named(session, "%good_dir_num").value == 1)
        assert_int_equal(session_move(session, MOTION_STEP, true, 1).kind, ARRIVED);
    assert_int_equal(variable_named(session, "%good_dir_num").before, 1);
    assert_int_equal(session_move(session, MOTION_CONTINUE, false, 1).kind, ARRIVED_AT_END);
}

static void a_stops_commands_come_back_as_data(void **state) {
    Session *const session = *state;
    Lines lines = {0};
    PUSH(lines, xstrdup("silent"));
    PUSH(lines, xstrdup("print a"));
    session_set_commands(session, break_at(session, "lwalling1", false)->number, &lines);
    lines_clear(&lines);
    const Arrival arrival = session_move(session, MOTION_CONTINUE, false, 2);
    assert_true(arrival.hits->items[0].silent);
    assert_string_equal(arrival.hits->items[0].stop->commands.items[1], "print a");
    assert_false(session_move(session, MOTION_CONTINUE, true, 1).hits->items[0].silent);
}

static void frames_displays_and_origins_are_data(void **state) {
    Session *const session = *state;
    const Program *const program = session_program(session);
    Text error = {0};
    const Display *const display = session_add_display(session, "%good_dir_num + 1", 'd', &error);
    break_at(session, "lwalling1", false);
    session_move(session, MOTION_CONTINUE, false, 1);
    const DisplayValue value = session_display_value(session, display);
    assert_true(value.known && value.changed && value.value.number == 2);

    const Backtrace backtrace = session_backtrace(session, 1);
    assert_int_equal(backtrace.frames.count, 2);
    assert_int_equal(backtrace.frames.items[0].entry, program_label(program, "follow")->address);
    assert_int_equal(backtrace.frames.items[1].entry, OUTERMOST);
    assert_int_equal(backtrace.frames.items[1].span.line, 133);
    free(backtrace.frames.items);

    OriginTree origin;
    assert_true(session_origin(session, "%good_dir_num", MAX_LINKS, &origin, &error));
    assert_true(origin.count > 1 && origin.items[0].kind == LINK_INSTRUCTION && origin.items[0].value == 1);
    assert_true(origin.items[1].parent == 0 && origin.items[1].value == 0);
    assert_int_equal(program->code[origin.items[0].step.pc].opcode, OP_INC);
    free(origin.items);
}

static void why_is_a_list_of_decisions(void **state) {
    Session *const session = *state;
    Text error = {0};
    Why why;
    assert_false(session_why(session, MOVE_LAST, &why, &error));
    session_move(session, MOTION_MOVE, false, 2);
    assert_true(session_why(session, MOVE_LAST, &why, &error));
    assert_int_equal(why.request.kind, REQUEST_BY_STEP);
    assert_true(why.decisions.count > 1);
    for (size_t i = 1; i < why.decisions.count; i++)
        assert_true(why.decisions.items[i - 1].step < why.decisions.items[i].step);
    assert_int_equal(why.decisions.items[why.decisions.count - 1].step, why.request.step);
    free(why.decisions.items);
    text_free(&error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_defining_use, open_brilliant, close_session),
        cmocka_unit_test_setup_teardown(a_stops_commands_come_back_as_data, open_brilliant, close_session),
        cmocka_unit_test_setup_teardown(frames_displays_and_origins_are_data, open_brilliant, close_session),
        cmocka_unit_test_setup_teardown(why_is_a_list_of_decisions, open_brilliant, close_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
