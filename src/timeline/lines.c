#include "timeline/lines.h"

static int depth_at(const Recording *run, int step) {
    return step < run->count ? run->steps[step].depth : 0;
}

static bool is_in_frame(const Recording *run, int step, int depth) {
    return step >= 0 && step < run->count && run->steps[step].depth == depth;
}

int unentered_uses(const Recording *run, int step) {
    const int before = recording_find(run, step, depth_at(run, step), true);
    int count = 0;
    for (int site; (site = program_site_at_level(run->program, run->steps[step].pc, count + 1)) != NO_SITE;
         count++)
        if (is_in_frame(run, before, depth_at(run, step)) &&
            program_is_in_site(run->program, run->steps[before].pc, site))
            break;
    return count;
}

static int statement_at(const Recording *run, int step, int level) {
    const int pc = run->steps[step].pc;
    return level ? run->program->sites.items[program_site_at_level(run->program, pc, level)].statement
                 : run->program->positions[pc].statement;
}

/* The nearest step of this frame, or of one outside it, that is no part of the step's line at that level. */
static int leave_line(const Recording *run, int step, int level, bool backward) {
    const int depth = depth_at(run, step);
    const int statement = statement_at(run, step, level);
    const bool is_one_instruction =
        level == 0 && run->program->positions[run->steps[step].pc].form == FORM_WRITTEN;
    do
        step = recording_find(run, step, depth, backward);
    while (!is_one_instruction && is_in_frame(run, step, depth) &&
           program_is_in_statement(run->program, run->steps[step].pc, statement));
    return step;
}

/* The jump at an `else` or an `endwhile` is not worth a stop. */
static bool is_glue(const Recording *run, int step) {
    return step >= 0 && step < run->count && run->program->positions[run->steps[step].pc].form == FORM_GLUE &&
           !unentered_uses(run, step);
}

int step_after_line(const Recording *run, int step, int level) {
    step = leave_line(run, step, level, false);
    while (is_glue(run, step))
        step++;
    return step;
}

static bool is_in_macro(const Recording *run, int step, int level) {
    return step < run->count &&
           program_site_at_level(run->program, run->steps[step].pc, level + 1) != NO_SITE;
}

int step_after_frame(const Recording *run, int step, int level) {
    return is_in_macro(run, step, level) ? leave_line(run, step, level + 1, false)
                                         : recording_find(run, step, depth_at(run, step) - 1, false);
}

static int first_of_line(const Recording *run, int step, int level) {
    return recording_find(run, leave_line(run, step, level, true), depth_at(run, step), false);
}

/* The level at which to show an earlier step: that of the outermost of its uses which the present line is not
 * inside. */
static int level_beside(const Recording *run, int earlier, int step, int level) {
    const Program *const program = run->program;
    const int present =
        step < run->count ? program_site_at_level(program, run->steps[step].pc, level + 1) : NO_SITE;
    int count = 0;
    for (int site; (site = program_site_at_level(program, run->steps[earlier].pc, count + 1)) != NO_SITE;
         count++)
        if (site <= present && program_is_in_site(program, run->steps[step].pc, site))
            break;
    return count;
}

int step_before_line(const Recording *run, int step, int level) {
    int earlier = step;
    for (bool goes_on = true; goes_on; goes_on = is_glue(run, earlier) && earlier > 0) {
        earlier = recording_find(run, earlier, depth_at(run, step), true);
        if (earlier >= 0)
            earlier = first_of_line(run, earlier, level_beside(run, earlier, step, level));
    }
    return earlier;
}

int step_before_frame(const Recording *run, int step, int level) {
    return is_in_macro(run, step, level) ? first_of_line(run, step, level + 1)
                                         : recording_find(run, step, depth_at(run, step) - 1, true);
}
