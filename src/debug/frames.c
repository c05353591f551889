#include "debug/frames.h"

#include "debug/runs.h"
#include "debug/state.h"
#include "timeline/lines.h"

int session_macro_level(Session *session, int ghost) {
    const Game *const game = session_game(session);
    const Program *const program = game_program(game, ghost);
    const Ghost *const state = &game->ghosts[ghost];
    const int depth = program_macro_depth(program, program_span(program, state->cpu.pc).site);
    if (!depth || !is_running(game, ghost))
        return depth;
    return MAX(MIN(unentered_uses(session_recording(session, ghost, state->runs), state->cpu.steps),
                   depth - session->arrived.entered_uses),
               0);
}

Span session_shown_span(Session *session, int ghost) {
    const Game *const game = session_game(session);
    return program_span_at_level(game_program(game, ghost), game->ghosts[ghost].cpu.pc,
                                 session_macro_level(session, ghost));
}

static void add_frames(Backtrace *backtrace, const Recording *run, int step, int level) {
    const int call = run->steps[step].frame;
    const int pc = run->steps[step].pc;
    const int entry = call == OUTERMOST ? OUTERMOST : run->steps[call].next;
    int site = NO_SITE;
    do {
        site = program_site_at_level(run->program, pc, level + 1);
        PUSH(backtrace->frames, (Frame){.entry = entry,
                                        .site = site,
                                        .address = pc,
                                        .span = program_span_at_level(run->program, pc, level++)});
    } while (site != NO_SITE);
}

Backtrace session_backtrace(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    if (!state->runs)
        return (Backtrace){0};
    const int level = is_running(session_game(session), ghost) ? session_macro_level(session, ghost) : 0;
    const Recording *const recording = session_recording(session, ghost, state->runs);
    Backtrace backtrace = {.ended = state->cpu.steps == recording->count};
    for (int step = MIN(state->cpu.steps, recording->count - 1); step != OUTERMOST;
         step = recording->steps[step].frame)
        add_frames(&backtrace, recording, step, backtrace.frames.count ? 0 : level);
    return backtrace;
}

int session_frame_level(const Session *session) {
    return session->frame_level;
}

/* Avoids recording the run where it can. That is needed only in a macro, or after a run that did not end at a
 * hlt. */
static Frame innermost_frame(Session *session) {
    const Program *const program = session_program(session);
    const Cpu *const cpu = session_cpu(session);
    if (!session_game(session)->ghosts[session->selected].runs)
        return entry_frame(program);
    if (session_is_running(session))
        return (Frame){.address = cpu->pc, .span = session_shown_span(session, session->selected)};
    const int last = cpu->end == RUN_HALTED ? cpu->pc : session_latest_run(session)->steps[cpu->steps - 1].pc;
    return (Frame){.address = last, .span = program_span(program, last)};
}

void session_reset_frame(Session *session) {
    session->frame_level = 0;
    session->frame = innermost_frame(session);
}

void session_select(Session *session, int ghost) {
    session->selected = ghost;
    session->revision.views++;
    session_reset_frame(session);
}

bool session_select_frame(Session *session, int level, Text *error) {
    const Backtrace backtrace = session_backtrace(session, session->selected);
    const bool exists = level == 0 || (size_t)level < backtrace.frames.count;
    if (exists) {
        session->frame_level = level;
        session->frame = level ? backtrace.frames.items[level] : innermost_frame(session);
        session->revision.views++;
    }
    free(backtrace.frames.items);
    return exists || fail_with(error, "No frame at level %d.", level);
}

/* As a rule a call has one return point. Of several, it is the one that this run comes to. */
static int return_point(Session *session, const Recording *run, int call) {
    const Flow *const flow = session_flow(session, session_program_index(session, run->ghost));
    const int back = recording_find(run, call, run->steps[call].depth, false);
    const Set *const points = &flow->return_points[run->steps[call].pc];
    return back < run->count && set_has(points, run->steps[back].pc) ? run->steps[back].pc
                                                                     : set_next(points, 0);
}

/* The step that made the call which the frame at that level is in, or OUTERMOST. */
static int call_at_level(Session *session, int wanted, int *site) {
    const Backtrace backtrace = session_backtrace(session, session->selected);
    const Recording *const run = session_latest_run(session);
    int call = run->steps[session_cpu(session)->steps].frame;
    *site = NO_SITE;
    for (size_t level = 0; level < backtrace.frames.count && (int)level <= wanted; level++) {
        *site = backtrace.frames.items[level].site;
        if (*site == NO_SITE && (int)level < wanted)
            call = run->steps[call].frame;
    }
    free(backtrace.frames.items);
    return call;
}

int session_resume_address(Session *session) {
    const Program *const program = session_program(session);
    int site = NO_SITE;
    const int call = call_at_level(session, session->frame_level - 1, &site);
    if (site == NO_SITE)
        return return_point(session, session_latest_run(session), call);
    int address = session->frame.address;
    while (address < program->length - 1 && program_is_in_site(program, address, site))
        address++;
    return address;
}

bool session_return_address(Session *session, int *address, Text *error) {
    if (!session_is_running(session))
        return fail_with(error, "Ghost %d is not running.", session->selected);
    int site = NO_SITE;
    const int call = call_at_level(session, session->frame_level, &site);
    if (site != NO_SITE)
        return fail_with(error, "A macro cannot return; use 'finish' or 'jump', or go 'up' to a call.");
    if (call == OUTERMOST)
        return fail_with(error, "The outermost frame has no caller; 'finish' ends the run.");
    *address = return_point(session, session_latest_run(session), call);
    return true;
}

void format_frame(Text *out, const Program *program, Frame frame) {
    const int proc = program_position(program, frame.address)->proc;
    if (frame.site != NO_SITE)
        text_add(out, program->sites.items[frame.site].name);
    else if (frame.entry != OUTERMOST &&
             proc != NO_SYMBOL) /* after a tail call, it is not the one that was called */
        format_address(out, program, program->symbols.items[proc].address);
    else
        format_subroutine(out, program, MAX(frame.entry, 0));
}

/* The scopes that a line has: those of its instructions or, if it only declares names, of those names. */
static size_t find_scopes(const Program *program, FileLine line, Scope *scopes) {
    const Set addresses = program_code_on(program, line);
    size_t count = 0;
    FOR_EACH(address, &addresses) {
        Span span = program_span(program, address);
        while (span.site != NO_SITE && !is_on_line(span, line))
            span = program->sites.items[span.site].span;
        scopes[count++] = scope_at(program, address, span);
    }
    if (count)
        return count;
    for (const Symbol *symbol = program->symbols.items; symbol && symbol < LIST_END(program->symbols);
         symbol++)
        if (count < MAX_INSTRUCTIONS && is_on_line(symbol->span, line))
            scopes[count++] = scope_at(
                program,
                symbol->proc == NO_SYMBOL ? NO_ADDRESS : program->symbols.items[symbol->proc].address,
                symbol->span);
    return count;
}

Scope session_scope_on_line(Session *session, FileLine line) {
    const Program *const program = session_program(session);
    Scope scopes[MAX_INSTRUCTIONS];
    const size_t count = find_scopes(program, line, scopes);
    const Backtrace backtrace = session_backtrace(session, session->selected);
    Scope found = count ? scopes[0] : session_scope(session);
    for (int level = (int)backtrace.frames.count - 1; backtrace.frames.items && level >= session->frame_level;
         level--)
        for (size_t i = 0; i < count; i++)
            if (program_is_in_site(program, backtrace.frames.items[level].address, scopes[i].site))
                found = scopes[i];
    free(backtrace.frames.items);
    return found;
}
