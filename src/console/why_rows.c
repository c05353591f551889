#include "console/why_rows.h"

#include <string.h>

#include "asm/source_map.h"
#include "console/naming.h"
#include "console/wording.h"
#include "timeline/value_trace.h"

/* A double flip plays the run once for each pair of branches, and the pane has 16 ms. */
enum { FIRST_BRANCHES_TRIED = 8 };

typedef struct {
    Session *session;
    const Why *why;
    const Recording *run;
    int score_width;
} WhyWording;

void format_why_heading(Text *out, const Why *why) {
    const Recording *const run = why->run;
    text_printf(out, "Ghost %d, tick %d, at %d,%d facing %s: ", run->ghost, run->tick, run->pose.x,
                run->pose.y, direction_names[run->pose.direction]);
    if (run->turn.rule == RULE_WALLED_IN)
        text_add(out, why->is_next ? "will stay." : "stayed.");
    else
        text_printf(out, "%s %s.", why->is_next ? "will go" : "went", direction_names[run->turn.direction]);
}

bool format_untried_branches(Text *out, const Why *why) {
    if (!why->first_step || why->first_step >= why->run->count)
        return false;
    text_printf(out, "You changed the game at %s, so earlier branches were not tried.",
                moment_name(step_moment(why->run, why->first_step)).text);
    return true;
}

/* Adds the words and a step's line, to which the row then leads. */
static void add_line(WhyRow *row, const Recording *run, const char *words, int step) {
    text_printf(&row->text, "%sline %s", words, program_line_name(run->program, run->steps[step].pc).text);
    row->has_moment = true;
    row->moment = step_moment(run, step);
}

/* The names are left out if they do not fit, and then the values too. */
static void add_comparison(WhyRow *row, const Recording *run, const char *link, int step, int first) {
    for (int with_names = 1; with_names >= 0; with_names--) {
        Text comparison = {0};
        format_comparison(&comparison, run, step, first, with_names);
        const bool fits = row->text.length + strlen(link) + comparison.length <= WHY_WIDTH;
        if (fits)
            text_printf(&row->text, "%s%s", link, comparison.bytes);
        text_free(&comparison);
        if (fits)
            return;
    }
}

static int first_side(const Recording *run, int step) {
    return run->steps[step].operands[1].cell == NO_CELL ? 2 : 1;
}

static const Decision *decision_of(const Why *why, int step) {
    for (size_t i = 0; i < why->decisions.count; i++)
        if (why->decisions.items[i].step == step)
            return &why->decisions.items[i];
    return NULL;
}

/* A score is its own reason. Without one, the reason is the branch that led to the request. */
static void add_request(WhyRow *row, const WhyWording *wording) {
    const Why *const why = wording->why;
    if (why->request.kind == REQUEST_NONE) {
        text_add(&row->text, "straight on, as nothing was asked for");
        return;
    }
    if (why->request.kind == REQUEST_BY_USER) {
        text_add(&row->text, "asked for by 'set var'");
        return;
    }
    add_line(row, why->run, "asked for on ", why->request.step);
    const Decision *const request = decision_of(why, why->request.step);
    if (wording->score_width || !request || request->winner == NO_STEP)
        return;
    add_comparison(row, why->run, ", as ", request->winner, first_side(why->run, request->winner));
}

static void add_illegal_way(WhyRow *row, const WhyWording *wording) {
    const Recording *const run = wording->run;
    text_add(&row->text, run->exits >> row->direction & 1 ? "its reverse" : "a wall");
    if (row->direction == run->request && wording->why->request.kind != REQUEST_NONE) {
        text_add(&row->text, ", yet ");
        add_request(row, wording);
    }
}

static void add_move(WhyRow *row, const WhyWording *wording) {
    const Recording *const run = wording->run;
    const bool has_asked = wording->why->request.kind != REQUEST_NONE;
    if (run->turn.rule == RULE_DEAD_END)
        text_add(&row->text, "the only way out of a dead end");
    else if (!has_choice(run->exits, run->pose.direction))
        text_add(&row->text, "the only way");
    else if (run->turn.rule == RULE_GRANTED)
        add_request(row, wording);
    else if (run->turn.rule == RULE_KEEP_GOING)
        text_add(&row->text, "straight on, as the request is illegal");
    else
        text_printf(&row->text, "the first legal way, as %s",
                    has_asked ? "the request is illegal" : "nothing was asked for");
}

/* No one branch leads there. Either two do together, or the request is not chosen by branches at all. */
static void add_unreached_way(WhyRow *row, const WhyWording *wording) {
    const Recording *const run = wording->run;
    const Why *const why = wording->why;
    const DoubleFlip flip = session_double_flip(wording->session, why, row->direction, FIRST_BRANCHES_TRIED);
    if (flip.found) {
        add_line(row, run, "ruled out on ", flip.first);
        if (flip.second.pc == run->steps[flip.first].pc)
            text_add(&row->text, ", twice");
        else
            text_printf(&row->text, " and line %s", program_line_name(run->program, flip.second.pc).text);
        add_comparison(row, run, ": ", flip.first, first_side(run, flip.first));
        return;
    }
    text_add(&row->text, "no one branch leads there");
    const int maker = why->request.kind == REQUEST_BY_STEP
                          ? maker_of(run->steps[why->request.step].operands[1].id)
                          : NO_STEP;
    if (maker != NO_STEP)
        add_line(row, run, "; the request comes from ", maker);
}

static void add_lost_way(WhyRow *row, const WhyWording *wording) {
    const Recording *const run = wording->run;
    const Why *const why = wording->why;
    const Score *const score = &why->scores.of[row->direction];
    const Decision *const branch = ruling_branch(why, row->direction);
    if (score->exists) {
        add_line(row, run, score->value == why->scores.of[run->request].value ? "lost a tie on " : "lost on ",
                 score->step);
        add_comparison(row, run, ": ", score->step, score->side);
    } else if (branch) {
        add_line(row, run, "ruled out on ", branch->step);
        add_comparison(row, run, ": ", branch->step, first_side(run, branch->step));
    } else {
        add_unreached_way(row, wording);
    }
}

static void add_way(WhyRow *row, const WhyWording *wording) {
    const Score *const score = &wording->why->scores.of[row->direction];
    Text number = {0};
    if (score->exists)
        format_tagged(&number, score->value, (ValueTag){.is_negative = score->tag.is_negative});
    text_printf(&row->text, "  %-5s  %*s%s", direction_names[row->direction], wording->score_width,
                text_string(&number), wording->score_width ? "  " : "");
    text_free(&number);
    if (!is_legal_way(wording->run, row->direction))
        add_illegal_way(row, wording);
    else if (row->direction == wording->run->turn.direction)
        add_move(row, wording);
    else
        add_lost_way(row, wording);
}

static WhyRow *new_row(WhyRows *rows, int direction) {
    rows->rows[rows->count] = (WhyRow){.direction = direction};
    return &rows->rows[rows->count++];
}

/* Many ghosts have no `hlt` after their last request. */
static bool has_odd_end(const Recording *run) {
    const bool falls_off = run->end == RUN_PAST_END &&
                           run->steps[run->count - 1].pc + 1 == run->program->length &&
                           run->end_pc == (uint8_t)run->program->length;
    return run->end != RUN_HALTED && !(falls_off && run->asked);
}

static void add_end(WhyRow *row, const Recording *run) {
    const Loop loop = run->end == RUN_BUDGET ? recording_loop(run) : (Loop){.head = NO_LOOP};
    if (run->end == RUN_DIVIDED_BY_ZERO) {
        add_line(row, run, "The run divides by zero on ", run->count - 1);
    } else if (run->end == RUN_PAST_END) {
        add_line(row, run, "The run goes past the last instruction, from ", run->count - 1);
    } else if (loop.head == NO_LOOP) {
        add_line(row, run, "The run spends its budget, and ends on ", run->count - 1);
    } else {
        text_printf(&row->text, "The run spends its budget %s the loop from line %s to %d",
                    loop.has_ended ? "after" : "in", span_line_name(run->program, loop.span).text,
                    loop.last_line);
        row->has_moment = true;
        row->moment = step_moment(run, run->count - 1);
    }
    text_add(&row->text, ".");
}

static bool is_bad_request(const Recording *run, const Decision *decision) {
    return decision->kind == DECISION_REQUEST && run->steps[decision->step].given[CELL_A] >= DIRECTION_COUNT;
}

static void add_oddity(WhyRow *row, const Recording *run, const Decision *decision) {
    const Step *const step = &run->steps[decision->step];
    if (decision->ignored) {
        add_line(row, run, "The call on ", decision->step);
        text_add(&row->text, " leaves ");
        format_cell_at(&row->text, run->program, step->pc, decision->results[0].cell);
        text_printf(&row->text, " = %d, which nothing reads.", decision->results[0].value);
    } else if (decision->kind == DECISION_STRAY_RETURN) {
        add_line(row, run, "The return on ", decision->step);
        text_add(&row->text, step->depth ? " does not go to its caller." : " is for no call.");
    } else {
        add_line(row, run, "The request on ", decision->step);
        text_printf(&row->text, " is for %d, which is no direction.", step->given[CELL_A]);
    }
}

/* A subroutine's last store to a register is likely to be scratch. So is any store, if another call from the
 * same place had its result read. */
static bool is_wasted_call(const Why *why, const Decision *call) {
    if (!call->ignored || call->results[0].cell < CELL_MEMORY)
        return false;
    for (size_t i = 0; i < why->decisions.count; i++) {
        const Decision *const other = &why->decisions.items[i];
        if (why->run->steps[other->step].pc == why->run->steps[call->step].pc && !other->ignored &&
            other->result_count)
            return false;
    }
    return true;
}

static bool is_odd(const Why *why, const Decision *decision) {
    return is_wasted_call(why, decision) || decision->kind == DECISION_STRAY_RETURN ||
           (is_bad_request(why->run, decision) && decision->step > why->request.step);
}

/* What is likely to be a bug, once for each instruction, the latest first. */
static void add_oddities(WhyRows *rows, const Why *why) {
    Set told = {{0}};
    for (size_t i = why->decisions.count; i-- > 0 && rows->count < MAX_WHY_ROWS;) {
        const Decision *const decision = &why->decisions.items[i];
        const int pc = why->run->steps[decision->step].pc;
        if (set_has(&told, pc) || !is_odd(why, decision))
            continue;
        set_add(&told, pc);
        add_oddity(new_row(rows, NO_DIRECTION), why->run, decision);
    }
}

static int score_width(const Scores *scores) {
    int width = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (scores->of[direction].exists)
            width = MAX(width, (int)strlen(scores->of[direction].tag.is_negative ? "128 (-128)" : "255"));
    return width;
}

WhyRows why_rows(Session *session, const Why *why) {
    const Recording *const run = why->run;
    const WhyWording wording = {
        .session = session, .why = why, .run = run, .score_width = score_width(&why->scores)};
    WhyRows rows = {.move = run->turn.direction};
    format_why_heading(&new_row(&rows, NO_DIRECTION)->text, why);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        add_way(new_row(&rows, direction), &wording);
    if (has_odd_end(run))
        add_end(new_row(&rows, NO_DIRECTION), run);
    Text untried = {0};
    if (format_untried_branches(&untried, why))
        new_row(&rows, NO_DIRECTION)->text = untried;
    add_oddities(&rows, why);
    return rows;
}

WhyRows why_rows_for_pane(Session *session) {
    const Game *const game = session_game(session);
    const int ghost = session_selected(session);
    const bool is_next = is_about_to_move(game, ghost) || !game->ghosts[ghost].runs;
    WhyRows rows = {0};
    Why why;
    Text ignored = {0};
    if (session_why(session, is_next ? MOVE_NEXT : MOVE_LAST, &why, &ignored)) {
        rows = why_rows(session, &why);
        free(why.decisions.items);
    }
    text_free(&ignored);
    return rows;
}

WhyRowKind why_row_kind(const WhyRows *rows, int index) {
    const WhyRow *const row = &rows->rows[index];
    if (row->direction == NO_DIRECTION)
        return index ? ROW_NOTE : ROW_HEADING;
    if (row->direction == rows->move)
        return ROW_MOVE;
    return row->has_moment ? ROW_LOST_WAY : ROW_PLAIN_WAY;
}

void why_rows_free(WhyRows *rows) {
    for (int i = 0; i < rows->count; i++)
        text_free(&rows->rows[i].text);
    rows->count = 0;
}
