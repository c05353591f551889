#include "debug/aim.h"

#include "debug/motion.h"
#include "debug/runs.h"
#include "debug/state.h"

static bool is_step_on(const Recording *run, int step, FileLine line) {
    return is_on_line(program_span(run->program, run->steps[step].pc), line);
}

void take_aim(Session *session) {
    Aim *const aim = &session->aim;
    if (aim->motions == session->revision.motions)
        return;
    const Destination present = session_here(session);
    if (present.moment.ghost != NO_GHOST)
        session_select(session, present.moment.ghost);
    const Cpu *const cpu = session_cpu(session);
    const FileLine line = line_of(program_span(session_program(session), cpu->pc));
    location_free(&aim->line);
    *aim = (Aim){.destination = present,
                 .ghost = session->selected,
                 .line = location_of_line(session_program(session),
                                          session_program_index(session, session->selected), line),
                 .is_inside = session_is_running(session) && cpu->steps > 0,
                 .is_at_end = present.moment.ghost != NO_GHOST && !session_is_running(session)};
    const Recording *const run = aim->is_inside ? session_latest_run(session) : NULL;
    for (int step = 0; run && step < cpu->steps; step++)
        aim->pass += is_step_on(run, step, line);
}

/* From the start of the selected ghost's run. */
static bool go_to_pass(Session *session, const Aim *aim) {
    const Recording *const run = session_latest_run(session);
    FileLine line = {location_file(&aim->line, run->program), aim->line.number};
    int found = aim->is_at_end ? run->count : 0;
    if (line.file != NO_FILE)
        program_addresses_from(run->program, &line);
    int pass = 0;
    for (int step = 0; aim->is_inside && step < run->count && pass <= aim->pass; step++)
        if (is_step_on(run, step, line)) {
            found = step;
            pass++;
        }
    session_goto(session, (Destination){step_moment(run, found)});
    return pass || !aim->is_inside;
}

bool go_to_aim(Session *session, bool has_same_moves) {
    const Aim *const aim = &session->aim;
    Destination destination = aim->destination;
    destination.is_tick = destination.moment.ghost != NO_GHOST;
    destination.is_collision &= has_same_moves;
    session_select(session, aim->ghost);
    session_goto(session, destination);
    return !session_is_running(session) || !(aim->is_inside || aim->is_at_end) || go_to_pass(session, aim);
}
