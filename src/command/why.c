/* The command `why`, which prints what debug/why.h finds. A decision is a branch, request, call or computed
 * jump of the run. A branch leads to a direction if the ghost would go there with that branch flipped. */
#include "command/handlers.h"

#include <ctype.h>
#include <string.h>

#include "console/arguments.h"
#include "console/naming.h"
#include "console/output.h"
#include "console/sums.h"
#include "console/why_rows.h"
#include "console/wording.h"
#include "debug/why.h"
#include "timeline/value_trace.h"

enum { WIDEST_CODE = 26, BRANCHES_SHOWN = 5, DEEPEST_INDENT = 4 };

typedef struct {
    WhichMove which;
    bool all;
    bool is_negated; /* by `not` */
    int direction;   /* or NO_DIRECTION */
} Question;

/* Rows of a moment, a line, its text and what it did, in columns no wider than they need. */
typedef struct {
    const Why *why;
    bool indents; /* rows are indented by the depth of calls */

    LIST(const Decision *) rows;
    int widths[3];
} DecisionTable;

static int indent_of(const DecisionTable *table, const Step *step) {
    return table->indents ? MIN(step->depth, DEEPEST_INDENT) : 0;
}

static void add_row(DecisionTable *table, const Decision *decision) {
    const Recording *const run = table->why->run;
    const Step *const step = &run->steps[decision->step];
    const int widths[] = {
        (int)strlen(moment_name(step_moment(run, decision->step)).text),
        (int)strlen(program_line_name(run->program, step->pc).text),
        MIN(indent_of(table, step) + (int)strlen(program_written(run->program, step->pc)), WIDEST_CODE)};
    for (size_t i = 0; i < COUNT(widths); i++)
        table->widths[i] = MAX(table->widths[i], widths[i]);
    PUSH(table->rows, decision);
}

static void format_step(Text *out, const DecisionTable *table, const char *moment, const Step *step) {
    const Program *const program = table->why->run->program;
    const int indent = indent_of(table, step);
    text_printf(out, " %-*s line %-*s %*s%-*s  ", table->widths[0], moment, table->widths[1],
                program_line_name(program, step->pc).text, indent, "", table->widths[2] - indent,
                program_written(program, step->pc));
    explain_step(out, program, step);
}

static void format_call(Text *out, const Recording *run, const Decision *call) {
    if (!call->returned)
        text_add(out, ", which never returned");
    for (int i = 0; call->returned && i < call->result_count; i++) {
        text_add(out, i ? ", " : ", which left ");
        format_cell_at(out, run->program, run->steps[call->step].pc, call->results[i].cell);
        text_printf(out, " = %d", call->results[i].value);
    }
    text_add(out, call->ignored ? ", unread" : "");
}

static void format_decision(Text *out, const DecisionTable *table, const Decision *decision) {
    const Recording *const run = table->why->run;
    const Step *const step = &run->steps[decision->step];
    format_step(out, table, moment_name(step_moment(run, decision->step)).text, step);
    if (decision->otherwise != SAME_MOVE) {
        text_printf(out, ", else %s", direction_names[decision->otherwise]);
    } else if (decision->winner != NO_STEP) {
        text_add(out, ", as ");
        format_comparison(out, run, decision->winner, 1, false);
        text_printf(out, " on line %s",
                    program_line_name(run->program, run->steps[decision->winner].pc).text);
    } else if (decision->kind == DECISION_CALL) {
        format_call(out, run, decision);
    } else if (decision->kind == DECISION_STRAY_RETURN) {
        text_add(out, step->depth ? ", which is not its caller" : ", though no call was made");
    }
    text_add(out, "\n");
}

/* Frees the rows. */
static void format_table(Text *out, DecisionTable *table) {
    for (size_t i = 0; i < table->rows.count; i++)
        format_decision(out, table, table->rows.items[i]);
    free(table->rows.items);
}

static void format_all_decisions(Text *out, const Why *why) {
    DecisionTable table = {.why = why, .indents = true};
    bool decided = false;
    for (size_t i = 0; i < why->decisions.count; i++) {
        add_row(&table, &why->decisions.items[i]);
        decided |= why->decisions.items[i].otherwise != SAME_MOVE;
    }
    if (table.rows.count)
        text_printf(out, "Every decision%s:\n",
                    decided ? "; 'else' is the move if that branch goes the other way" : "");
    format_table(out, &table);
}

/* Returns how many rows it has added. */
static int format_rows(LinkedText *out, Session *session, const Why *why) {
    WhyRows rows = why_rows(session, why);
    const int count = rows.count;
    for (int i = 0; i < count; i++) {
        if (rows.rows[i].has_moment)
            link_next_row(out, rows.rows[i].moment);
        text_printf(&out->text, "%s\n", rows.rows[i].text.bytes);
    }
    why_rows_free(&rows);
    return count;
}

static void format_score(LinkedText *linked, const Why *why, int direction) {
    Text *const out = &linked->text;
    const Recording *const run = why->run;
    const Score *const score = &why->scores.of[direction];
    const int maker = maker_of(score->id);
    if (maker == NO_STEP) {
        format_cell(out, run->program, score->id - OLD_VALUES);
        text_printf(out, " = %d, from an earlier run; 'origin' traces it.\n", score->value);
        return;
    }
    format_cell_at(out, run->program, run->steps[maker].pc, run->steps[maker].cell);
    text_add(out, " = ");
    format_tagged(out, score->value, score->tag);
    text_add(out, "\n");
    format_sum(linked, run, maker, ALL_ARITHMETIC, 0);
}

/* Returns false, adding nothing, if the direction is legal and is not the move. */
static bool format_obstacle(Text *out, const Recording *run, int direction) {
    const char *const name = direction_names[direction];
    if (direction == run->turn.direction)
        text_printf(out, "The move is %s; 'why' explains it.\n", name);
    else if (!(run->exits >> direction & 1))
        text_printf(out, "Going %s is illegal: that is a wall.\n", name);
    else if (direction == reverse(run->pose.direction))
        text_printf(out, "Going %s is illegal: that is a U-turn, which only a dead end allows.\n", name);
    else
        return false;
    return true;
}

/* Adds the latest few branches that lead to the direction. Those that test a loop's counter are added only if
 * there are no others. Returns how many there are of both kinds. */
static size_t add_leading_branches(DecisionTable *table, int direction) {
    const Decisions *const decisions = &table->why->decisions;
    size_t counts[2] = {0};
    for (size_t i = 0; i < decisions->count; i++)
        counts[decisions->items[i].counts_loop] += decisions->items[i].otherwise == direction;
    const bool counters = !counts[false];
    for (size_t i = 0, left = counts[counters]; i < decisions->count; i++)
        if (decisions->items[i].otherwise == direction && decisions->items[i].counts_loop == counters &&
            left-- <= BRANCHES_SHOWN)
            add_row(table, &decisions->items[i]);
    return counts[false] + counts[true];
}

static void format_double_flip(Text *out, Session *session, const Why *why, int direction) {
    const Recording *const run = why->run;
    const DoubleFlip flip = session_double_flip(session, why, direction, BUDGET);
    DecisionTable table = {.why = why, .widths = {(int)strlen("and then")}};
    size_t branches = 0;
    for (size_t i = 0; i < why->decisions.count; i++) {
        const Decision *const decision = &why->decisions.items[i];
        branches += decision->kind == DECISION_BRANCH && decision->step >= why->first_step;
        if (flip.found && decision->step == flip.first)
            add_row(&table, decision);
    }
    free(table.rows.items);
    if (flip.found) {
        text_add(out, "No one branch leads there, but these two do if both go the other way:\n");
        format_step(out, &table, moment_name(step_moment(run, flip.first)).text, &run->steps[flip.first]);
        text_add(out, "\n");
        format_step(out, &table, "and then", &flip.second);
        text_add(out, "\n");
        return;
    }
    text_printf(out, "None of the run's %zu branch%s leads there, alone or with one other.\n", branches,
                branches == 1 ? "" : "es");
    if (why->request.kind == REQUEST_BY_STEP)
        text_printf(out, "To see how the request was worked out, 'goto %s' and 'origin a'.\n",
                    moment_name(step_moment(run, why->request.step)).text);
}

static void format_why_not(Text *out, Session *session, const Why *why, int direction) {
    if (format_obstacle(out, why->run, direction))
        return;
    DecisionTable table = {.why = why};
    const size_t leading = add_leading_branches(&table, direction);
    const size_t omitted = leading - table.rows.count;
    if (format_untried_branches(out, why))
        text_add(out, "\n");
    text_printf(out, "Going %s is legal. ", direction_names[direction]);
    if (!leading)
        format_double_flip(out, session, why, direction);
    else
        text_add(out, table.rows.count == 1 ? "This branch leads there if it goes the other way:\n"
                                            : "Each of these leads there if it goes the other way:\n");
    format_table(out, &table);
    if (omitted)
        text_printf(out, "So would %zu more; see 'why %s all'.\n", omitted, why->is_next ? "next" : "last");
}

static bool read_question(Console *console, const Command *command, const char *cursor, Question *question) {
    *question = (Question){.which = MOVE_USUAL, .direction = NO_DIRECTION};
    for (uint8_t direction = 0; *cursor;) {
        const char *const word = cursor;
        if (take_word(&cursor, "next"))
            question->which = MOVE_NEXT;
        else if (take_word(&cursor, "last"))
            question->which = MOVE_LAST;
        else if (take_word(&cursor, "all"))
            question->all = true;
        else if (take_word(&cursor, "not"))
            question->is_negated = true;
        else if (question->direction != NO_DIRECTION)
            return reject_usage(console, command);
        else if (take_direction(console, &cursor, &direction))
            question->direction = direction;
        else
            return isdigit((unsigned char)*word) ? false : reject_usage(console, command);
    }
    const bool has_direction = question->direction != NO_DIRECTION;
    return (has_direction ? !question->all : !question->is_negated) || reject_usage(console, command);
}

/* Returns how many rows the plain answer has, or 0 for any other. */
static int format_answer(LinkedText *out, Session *session, const Why *why, Question question) {
    const int direction = question.direction;
    if (direction != NO_DIRECTION && !question.is_negated && why->scores.of[direction].exists &&
        is_legal_way(why->run, direction)) {
        format_score(out, why, direction);
    } else if (direction == NO_DIRECTION || (direction == why->run->turn.direction && !question.is_negated)) {
        const int rows = format_rows(out, session, why);
        if (!question.all)
            return rows;
        format_all_decisions(&out->text, why);
    } else {
        format_why_heading(&out->text, why);
        text_add(&out->text, "\n");
        format_why_not(&out->text, session, why, direction);
    }
    return 0;
}

bool run_why(Console *console, const Command *command, const char *arguments) {
    Question question;
    Why why;
    if (!read_question(console, command, arguments, &question) ||
        !session_why(console->session, question.which, &why, &console->error))
        return false;
    LinkedText text = {0};
    const int rows = format_answer(&text, console->session, &why, question);
    if (rows && rows < MAX_WHY_ROWS && question.which == MOVE_USUAL && !why.is_next &&
        session_is_running(console->session))
        text_add(&text.text, "'why next' explains the run that begins here.\n");
    free(why.decisions.items);
    console->has_explained = true;
    return say_linked(console, &text);
}
