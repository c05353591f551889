/* The static checks run first. What the games showed is then gathered as GameFindings, one for each check and
 * line. Where a static check has reported the same thing, its diagnostic gains the game's example; the other
 * findings become diagnostics of their own. */
#include "testing/verdict.h"

#include <string.h>

#include "analysis/check.h"
#include "analysis/clashes.h"
#include "testing/mend.h"
#include "testing/ranking.h"
#include "testing/suspects.h"

typedef struct {
    Severity severity;
    CheckId check;
    Span span;
    Evidence evidence;
    char *message;
} GameFinding;

typedef struct {
    Verdict verdict;
    LIST(GameFinding) findings;
    const Program *program;
    const Tally *tally;
    const Flow *flow;
} Judge;

/* A diagnostic of that check on the line that has no example yet, or null. A warning is preferred to a
 * note. */
static Diagnostic *without_example(const Judge *judge, CheckId check, Span span) {
    const Place place = span_place(judge->program, span);
    Diagnostic *found = NULL;
    for (size_t i = 0; i < judge->verdict.diagnostics.list.count; i++) {
        Diagnostic *const item = &judge->verdict.diagnostics.list.items[i];
        if (item->check == check_name(check) && item->line == place.line &&
            strcmp(item->file, place.file) == 0 && !item->tag && (!found || item->severity > found->severity))
            found = item;
    }
    return found;
}

static void attach_evidence(Judge *judge, Diagnostic *item, Evidence evidence) {
    if (!item || !evidence.example || !evidence.example->ghosts) {
        free(evidence.trial.edit);
        return;
    }
    PUSH(judge->verdict.evidence, evidence);
    item->tag = judge->verdict.evidence.count;
}

/* The uses of a macro share a line, so their findings are merged, and keep the smallest example. A warning
 * and a note stay apart, or a rare one would hide a common one. */
static void merge_finding(Judge *judge, GameFinding finding) {
    for (size_t i = 0; i < judge->findings.count; i++) {
        GameFinding *const other = &judge->findings.items[i];
        if (other->check != finding.check || other->severity != finding.severity || !finding.evidence.times ||
            !same_line(other->span, finding.span))
            continue;
        const uint64_t times = other->evidence.times + finding.evidence.times;
        const uint64_t games = MAX(other->evidence.games, finding.evidence.games);
        const bool is_better =
            finding.evidence.times && is_smaller(finding.evidence.example, other->evidence.example);
        free(is_better ? other->message : finding.message);
        if (is_better)
            *other = finding;
        other->evidence.times = times;
        other->evidence.games = games;
        return;
    }
    PUSH(judge->findings, finding);
}

__attribute__((format(printf, 6, 7))) static void add(Judge *judge, Severity severity, CheckId check,
                                                      Span span, Evidence evidence, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    merge_finding(judge, (GameFinding){.severity = severity,
                                       .check = check,
                                       .span = span,
                                       .evidence = evidence,
                                       .message = text_take(&message)});
}

/* Returns null if a comment silences the finding. The findings have been merged already, so this does not
 * look for duplicates among the earlier diagnostics. */
__attribute__((format(printf, 3, 4))) static Diagnostic *publish(Judge *judge, const GameFinding *finding,
                                                                 const char *format, ...) {
    Diagnostics *const diagnostics = &judge->verdict.diagnostics;
    va_list arguments;
    va_start(arguments, format);
    const size_t index = findings_add((Findings){judge->program, diagnostics, diagnostics->list.count},
                                      finding->severity, finding->check, finding->span, format, arguments);
    va_end(arguments);
    return index == SIZE_MAX ? NULL : &diagnostics->list.items[index];
}

/* What a static check has predicted gains the example, and is not reported twice. */
static void report_finding(Judge *judge, const GameFinding *finding) {
    CheckId static_check = finding->check;
    if (finding->check == EVENT_FAULT)
        static_check = CHECK_ZERO_DIVISOR;
    else if (finding->check == EVENT_BUDGET)
        static_check = CHECK_ENDLESS_LOOP;
    Diagnostic *known = without_example(judge, static_check, finding->span);
    if (!known || (known->severity != SEVERITY_WARNING && static_check != finding->check))
        known = publish(judge, finding, "%s", finding->message);
    attach_evidence(judge, known, finding->evidence);
}

static Evidence evidence_of(const OccurrenceCount *seen, const char *question) {
    return (Evidence){
        .example = &seen->smallest, .times = seen->times, .games = seen->games, .question = question};
}

/* An example of a slip stands just before the instruction that shows it, so `origin` can trace what that is
 * about to take. */
static const char *question_for(const Program *program, const Symptom *symptom) {
    const Occurrence *const occurrence = &symptom->seen.smallest.occurrence;
    if (symptom->check == EVENT_CIRCLING || program->code[occurrence->used_at].opcode != OP_INT)
        return "why next";
    return symptom->check == EVENT_WRONG_KIND && occurrence->value == CELL_B ? "origin b" : "origin a";
}

static void add_described(Judge *judge, Severity severity, const Symptom *symptom, int pc) {
    Text message = {0};
    events[symptom->check].describe(&message, judge->program, symptom->seen.smallest.occurrence);
    add(judge, severity, symptom->check, program_span(judge->program, pc),
        evidence_of(&symptom->seen, question_for(judge->program, symptom)), "%s", message.bytes);
    text_free(&message);
}

static bool is_usual(const Judge *judge, const Symptom *symptom) {
    return 2 * symptom->seen.times > judge->tally->followed[symptom->pc];
}

/* An interrupt whose answer is never needed does no harm, whatever its inputs are. */
static bool is_unused_interrupt(const Flow *flow, int pc) {
    return flow->program->code[pc].opcode == OP_INT && set_size(&flow->writes[pc]) &&
           pc + 1 < flow->program->length && !set_meets(&flow->writes[pc], &flow->needed[pc + 1]);
}

/* One subroutine may compare several kinds of value in turn, so a comparison is reported only if it is wrong
 * in most of its executions. */
static bool is_excused_kind(const Judge *judge, const Symptom *symptom) {
    return symptom->check == EVENT_WRONG_KIND &&
           (is_unused_interrupt(judge->flow, symptom->pc) ||
            (is_branch(&judge->program->code[symptom->pc]) && !is_usual(judge, symptom)));
}

/* A bad end is only a note if the run had made its request, because the ghost still moves as it meant to. */
static void add_end(Judge *judge, const Symptom *symptom, Span span, const char *how) {
    add(judge, symptom->has_asked ? SEVERITY_NOTE : SEVERITY_WARNING, symptom->check, span,
        evidence_of(&symptom->seen, symptom->check == EVENT_BUDGET ? "info profile run" : "why next"),
        "a run %s, %s", how,
        symptom->has_asked ? "but its request stands" : "before it has asked for anything");
}

static void add_fault(Judge *judge, const Symptom *symptom) {
    add_end(judge, symptom, program_span(judge->program, symptom->pc),
            symptom->seen.smallest.occurrence.value == RUN_PAST_END ? "goes past the last instruction"
                                                                    : "divides by zero here");
}

/* A comment on any of the loop's lines silences it. */
static void add_overrun(Judge *judge, const Symptom *symptom) {
    const Loop *const loop = &symptom->seen.smallest.loop;
    if (loop->head == NO_LOOP) {
        add_end(judge, symptom, program_span(judge->program, symptom->pc), "spends its budget here");
        return;
    }
    for (int line = loop->span.line; line <= loop->last_line; line++)
        if (line_silences(source_line(program_file(judge->program, loop->span.file), line), EVENT_BUDGET))
            return;
    char *const how = xformat("spends its budget %s the loop from here to line %d",
                              loop->has_ended ? "after" : "in", loop->last_line);
    add_end(judge, symptom, loop->span, how);
    free(how);
}

static void add_assert(Judge *judge, const SourceAssert *assert, const OccurrenceCount *failures) {
    if (!assert->is_pointer_check) {
        add(judge, SEVERITY_WARNING, EVENT_ASSERT, assert->span, evidence_of(failures, "backtrace"),
            "this assert fails: %s", assert->written);
        return;
    }
    Text message = {0};
    format_pointer_hit(&message, judge->program, assert, failures->smallest.occurrence.value);
    add(judge, SEVERITY_WARNING, CHECK_POINTER_CLASH, assert->span, evidence_of(failures, "backtrace"), "%s",
        message.bytes);
    text_free(&message);
}

/* Any chaser circles now and then, so circling is reported only if it was seen in over a quarter of the games
 * in which he stood still. */
static void add_circling(Judge *judge, const Symptom *symptom) {
    const int request = commonest_request(judge->tally);
    if (4 * symptom->seen.games > judge->tally->still_games && judge->tally->requests[request])
        add_described(judge, SEVERITY_NOTE, symptom, request);
}

/* A program may keep a constant such as 255 for "no direction", and leave it to the CPU to ignore that. */
static bool is_own_sentinel(const Judge *judge, const Symptom *symptom) {
    return !set_has(&judge->tally->computed_bad_requests, symptom->pc);
}

static void add_symptom(Judge *judge, const Symptom *symptom) {
    const Reporting reporting =
        symptom->check < EVENT_COUNT ? events[symptom->check].reporting : REPORT_NEVER;
    if (symptom->check == EVENT_FAULT)
        add_fault(judge, symptom);
    else if (symptom->check == EVENT_BUDGET)
        add_overrun(judge, symptom);
    else if (symptom->check == EVENT_CIRCLING)
        add_circling(judge, symptom);
    else if (symptom->check == EVENT_BAD_DIRECTION && is_own_sentinel(judge, symptom))
        add_described(judge, SEVERITY_NOTE, symptom, symptom->pc);
    else if ((reporting == REPORT_ALWAYS && !is_excused_kind(judge, symptom)) ||
             (reporting == REPORT_IF_USUAL && is_usual(judge, symptom)))
        add_described(judge, SEVERITY_WARNING, symptom, symptom->pc);
}

/* A static warning that the edit would end has the same cause, so it is only a note. */
static void demote_mended(Judge *judge, const Edit *edit) {
    Program *const edited = xcalloc(1, sizeof *edited); /* borrows all that the program points to */
    *edited = *judge->program;
    apply_edit(edited->code, judge->program, edit);
    Flow *const flow = flow_analyse(edited);
    Diagnostics left = {0};
    check_ghost(flow, &left);
    Diagnostics *const all = &judge->verdict.diagnostics;
    for (Diagnostic *item = all->list.items; item < LIST_END(all->list); item++)
        if (item->severity == SEVERITY_WARNING &&
            !diagnostics_have(&left, 0,
                              (Place){.file = item->file, .line = item->line, .column = item->column},
                              item->check))
            item->severity = SEVERITY_NOTE;
    diagnostics_free(&left);
    free(flow);
    free(edited);
}

/* A fault that an earlier one's edit cures too has the same cause, and is left out. */
static void add_behaviour(Judge *judge, const ObservedProgram *observed, int threads) {
    const Program *const program = judge->program;
    Code *const code = xcalloc(1, sizeof *code);
    code_decode(code, program->code, program->length, NULL, (Printer){0});
    Laboratory lab = {.program = program,
                      .code = code,
                      .tally = judge->tally,
                      .samples = &observed->samples,
                      .replayer = replayer_of(judge->flow),
                      .threads = threads};
    BehaviourFaults faults = find_faults(&lab);
    Edits mends = {0};
    for (const BehaviourFault *fault = faults.items; fault < LIST_END(faults); fault++) {
        bool is_mended = false;
        for (size_t i = 0; i < mends.count; i++)
            is_mended |= edit_cures(&lab, &mends.items[i], fault);
        const Diagnosis diagnosis = is_mended ? (Diagnosis){0} : diagnose(&lab, fault);
        if (!diagnosis.example || is_silenced(program, fault->check, program_span(program, diagnosis.pc)))
            continue;
        Evidence evidence = {.example = &diagnosis.example->end,
                             .question = "why",
                             .is_guess = diagnosis.is_guess,
                             .were_edits_tried = diagnosis.were_edits_tried};
        if (diagnosis.has_edit) {
            Text edit = {0};
            format_edit(&edit, program, &diagnosis.edit);
            evidence.trial =
                (Trial){text_take(&edit), diagnosis.runs, diagnosis.rate_before, diagnosis.rate_after};
            PUSH(mends, diagnosis.edit);
            demote_mended(judge, &diagnosis.edit);
        }
        add(judge, fault->needs_mend && !diagnosis.has_edit ? SEVERITY_NOTE : fault->severity, fault->check,
            program_span(program, diagnosis.pc), evidence, "%s", fault->message);
    }
    free(mends.items);
    behaviour_faults_free(&faults);
    replayer_free(&lab.replayer);
    free(code);
}

Verdict judge_program(const Program *program, const ObservedProgram *observed, int threads) {
    Judge judge = {.program = program, .tally = &observed->tally, .flow = observed->flow};
    check_ghost(observed->flow, &judge.verdict.diagnostics);
    for (int pc = 0; pc < program->length; pc++)
        attach_evidence(&judge, without_example(&judge, CHECK_SKIPPED_CALL, program_span(program, pc)),
                        evidence_of(&observed->tally.jumps[pc], "why next"));
    add_behaviour(&judge, observed, threads);
    for (size_t i = 0; i < observed->tally.symptoms.count; i++)
        add_symptom(&judge, &observed->tally.symptoms.items[i]);
    for (size_t i = 0; i < program->asserts.count; i++)
        if (observed->asserts[i].times)
            add_assert(&judge, &program->asserts.items[i], &observed->asserts[i]);
    for (size_t i = 0; i < judge.findings.count; i++) {
        report_finding(&judge, &judge.findings.items[i]);
        free(judge.findings.items[i].message);
    }
    free(judge.findings.items);
    rank_findings(&judge.verdict);
    return judge.verdict;
}

void verdict_free(Verdict *verdict) {
    diagnostics_free(&verdict->diagnostics);
    for (size_t i = 0; i < verdict->evidence.count; i++)
        free(verdict->evidence.items[i].trial.edit);
    free(verdict->evidence.items);
}
