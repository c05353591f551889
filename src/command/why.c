/* The command `why`, which prints what debug/why.h finds. A decision is a branch, request, call or computed
 * jump of the run. A pass is one execution of it, and the passes of a loop may share a row. A branch leads to
 * a direction if the ghost would go there with that branch flipped. */
#include "command/handlers.h"

#include <string.h>

#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/why.h"

enum { WIDEST_CODE = 26, PASSES_SHOWN = 4, BRANCHES_SHOWN = 5, DEEPEST_INDENT = 4, NO_DIRECTION = -1 };

typedef struct {
    WhichMove which;
    bool all;
    int not_direction; /* the direction after `not`, or NO_DIRECTION */
} Question;

/* Rows of a moment, a line, its text and what it did, in columns no wider than they need. */
typedef struct {
    const Why *why;
    bool indents; /* rows are indented by the depth of calls */
    bool folds;   /* a row includes the earlier passes of its decision */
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

static const Decision *earlier_pass(const DecisionTable *table, const Decision *decision) {
    if (!table->folds || decision->earlier == NO_DECISION)
        return NULL;
    return &table->why->decisions.items[decision->earlier];
}

/* Adds what a call stored. A cell's name is left out if the pass before stored to the same cell. */
static void format_results(Text *out, const Program *program, const Decision *call, const Decision *before) {
    text_add(out, call->result_count ? "" : "nothing");
    for (int i = 0; i < call->result_count; i++) {
        text_add(out, i ? ", " : "");
        if (!before || i >= before->result_count || before->results[i].cell != call->results[i].cell) {
            format_cell(out, program, call->results[i].cell);
            text_add(out, " = ");
        }
        text_printf(out, "%d", call->results[i].value);
    }
}

static void format_call(Text *out, const DecisionTable *table, const Decision *call) {
    const Decision *passes[PASSES_SHOWN];
    const Decision *pass = call;
    int count = 0;
    bool has_results = false;
    for (; pass && count < PASSES_SHOWN; pass = earlier_pass(table, pass)) {
        passes[count++] = pass;
        has_results |= pass->result_count > 0;
    }
    if (!call->returned) {
        text_add(out, ", which never returned");
    } else if (has_results) {
        text_add(out, pass ? ", which left ...; " : ", which left ");
        for (int i = count; i-- > 0;) {
            format_results(out, table->why->run->program, passes[i], i + 1 < count ? passes[i + 1] : NULL);
            text_add(out, i ? "; " : "");
        }
        text_add(out, call->ignored ? ", unread" : "");
    }
}

static void format_winner(Text *out, const Recording *run, const Step *winner) {
    text_add(out, ", as ");
    explain_comparison(out, run->program, winner);
    text_printf(out, " on line %s", program_line_name(run->program, winner->pc).text);
}

static void format_decision(Text *out, const DecisionTable *table, const Decision *decision) {
    const Recording *const run = table->why->run;
    const Step *const step = &run->steps[decision->step];
    int passes = 0;
    format_step(out, table, moment_name(step_moment(run, decision->step)).text, step);
    if (decision->otherwise != SAME_MOVE)
        text_printf(out, ", else %s", direction_names[decision->otherwise]);
    else if (decision->winner != NO_STEP)
        format_winner(out, run, &run->steps[decision->winner]);
    else if (decision->kind == DECISION_CALL)
        format_call(out, table, decision);
    else if (decision->kind == DECISION_STRAY_RETURN)
        text_add(out, step->depth ? ", which is not its caller" : ", though no call was made");
    for (const Decision *pass = decision; pass; pass = earlier_pass(table, pass))
        passes++;
    text_printf(out, passes > 1 ? " (x%d)\n" : "\n", passes);
}

/* Frees the rows. */
static void format_table(Text *out, DecisionTable *table) {
    for (size_t i = 0; i < table->rows.count; i++)
        format_decision(out, table, table->rows.items[i]);
    free(table->rows.items);
}

static void format_move(Text *out, const Why *why) {
    const Recording *const run = why->run;
    text_printf(out, "%s move. Ghost %d, tick %d, at %d,%d facing %s: ", why->is_next ? "Next" : "Last",
                run->ghost, run->tick, run->pose.x, run->pose.y, direction_names[run->pose.direction]);
    explain_turn(out, run, why->is_next ? TENSE_FUTURE : TENSE_PAST);
}

static void format_circumstances(Text *out, const Why *why) {
    const Recording *const run = why->run;
    explain_rule(out, run);
    if (run->exits && !has_choice(run->exits, run->pose.direction))
        text_printf(out, "There %s no choice: %s is the only legal move.\n", why->is_next ? "is" : "was",
                    direction_names[run->turn.direction]);
    if (run->end != RUN_HALTED || why->request.step == NO_STEP) {
        text_add(out, why->is_next ? "Played to its end, the run " : "The run ");
        explain_end(out, run);
        text_add(out, ".\n");
    }
}

static void format_change(Text *out, const Why *why) {
    if (why->first_step && why->first_step < why->run->count)
        text_printf(out, "You changed the game at %s, so earlier branches were not tried.\n",
                    moment_name(step_moment(why->run, why->first_step)).text);
}

static void format_omissions(Text *out, const Why *why, const DecisionTable *table) {
    size_t deciding = 0;
    size_t counters = 0;
    size_t shown = 0;
    for (size_t i = 0; i < why->decisions.count; i++) {
        const Decision *const decision = &why->decisions.items[i];
        deciding += decision->otherwise != SAME_MOVE;
        counters += decision->otherwise != SAME_MOVE && decision->counts_loop;
    }
    for (size_t i = 0; i < table->rows.count; i++)
        for (const Decision *pass = table->rows.items[i]; pass; pass = earlier_pass(table, pass)) {
            deciding -= pass->otherwise != SAME_MOVE;
            shown++;
        }
    if (shown == why->decisions.count)
        return;
    text_printf(out, "'why %sall' lists %zu more", why->is_next ? "next " : "last ",
                why->decisions.count - shown);
    if (deciding)
        text_printf(out, ", of which %zu can change the move", deciding);
    if (counters)
        text_printf(out, " (%zu by a loop's counter)", counters);
    text_add(out, ".\n");
}

static void format_why(Text *out, const Why *why, bool all) {
    DecisionTable table = {.why = why, .indents = all, .folds = !all};
    Text omissions = {0};
    bool decided = false;
    for (size_t i = 0; i < why->decisions.count; i++)
        if (all || why->decisions.items[i].is_key) {
            add_row(&table, &why->decisions.items[i]);
            decided |= why->decisions.items[i].otherwise != SAME_MOVE;
        }
    format_circumstances(out, why);
    format_change(out, why);
    format_omissions(&omissions, why, &table);
    if (table.rows.count)
        text_printf(out, "%s%s:\n", all ? "Every decision" : "What led there",
                    decided ? "; 'else' is the move if that branch goes the other way" : "");
    format_table(out, &table);
    text_add(out, text_string(&omissions));
    text_free(&omissions);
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
    const DoubleFlip flip = session_double_flip(session, why, direction);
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
    format_change(out, why);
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
    *question = (Question){MOVE_USUAL, false, NO_DIRECTION};
    for (uint8_t direction = 0; *cursor;) {
        if (take_word(&cursor, "next")) {
            question->which = MOVE_NEXT;
        } else if (take_word(&cursor, "last")) {
            question->which = MOVE_LAST;
        } else if (take_word(&cursor, "all")) {
            question->all = true;
        } else if (!take_word(&cursor, "not")) {
            return reject_usage(console, command);
        } else if (take_direction(console, &cursor, &direction)) {
            question->not_direction = direction;
        } else {
            return false;
        }
    }
    return !question->all || question->not_direction == NO_DIRECTION || reject_usage(console, command);
}

bool run_why(Console *console, const Command *command, const char *arguments) {
    Question question;
    Why why;
    if (!read_question(console, command, arguments, &question) ||
        !session_why(console->session, question.which, &why, &console->error))
        return false;
    Text text = {0};
    format_move(&text, &why);
    if (question.not_direction == NO_DIRECTION)
        format_why(&text, &why, question.all);
    else
        format_why_not(&text, console->session, &why, question.not_direction);
    if (question.which == MOVE_USUAL && !why.is_next && session_is_running(console->session))
        text_add(&text, "'why next' explains the run that begins here.\n");
    free(why.decisions.items);
    return say_text(console, &text);
}
