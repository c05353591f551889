#include "testing/verdict.h"

#include <string.h>

#include "analysis/check.h"
#include "analysis/clashes.h"
#include "testing/behaviour.h"

typedef struct {
    Severity severity;
    CheckId check;
    Span span;
    Evidence evidence;
    char *message;
} Claim;

typedef struct {
    Verdict verdict;
    LIST(Claim) claims;
    const Program *program;
    const Tally *tally;
    const Flow *flow;
} Judge;

/* A finding of that kind on the line that has no example yet, or null. A warning comes before a note. */
static Diagnostic *unproved_finding(const Judge *judge, CheckId check, Span span) {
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

static void attach(Judge *judge, Diagnostic *item, Evidence evidence) {
    if (!item || !evidence.example || !evidence.example->ghosts)
        return;
    PUSH(judge->verdict.evidence, evidence);
    item->tag = judge->verdict.evidence.count;
}

/* The uses of a macro share a line, so the one with the smallest example speaks for all. A warning and a note
 * stay apart, or a rare one would hide a common one. */
static void add_claim(Judge *judge, Claim claim) {
    for (size_t i = 0; i < judge->claims.count; i++) {
        Claim *const other = &judge->claims.items[i];
        if (other->check != claim.check || other->severity != claim.severity ||
            !same_line(other->span, claim.span))
            continue;
        const uint64_t times = other->evidence.times + claim.evidence.times;
        const uint64_t games = MAX(other->evidence.games, claim.evidence.games);
        const bool is_better =
            claim.evidence.times && is_smaller(claim.evidence.example, other->evidence.example);
        free(is_better ? other->message : claim.message);
        if (is_better)
            *other = claim;
        other->evidence.times = times;
        other->evidence.games = games;
        return;
    }
    PUSH(judge->claims, claim);
}

__attribute__((format(printf, 6, 7))) static void add(Judge *judge, Severity severity, CheckId check,
                                                      Span span, Evidence evidence, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    add_claim(judge, (Claim){.severity = severity,
                             .check = check,
                             .span = span,
                             .evidence = evidence,
                             .message = text_take(&message)});
}

/* Null if a comment silences it. Claims are distinct already, so no earlier finding stands for this one. */
__attribute__((format(printf, 3, 4))) static Diagnostic *publish(Judge *judge, const Claim *claim,
                                                                 const char *format, ...) {
    Diagnostics *const diagnostics = &judge->verdict.diagnostics;
    va_list arguments;
    va_start(arguments, format);
    const size_t index = findings_add((Findings){judge->program, diagnostics, diagnostics->list.count},
                                      claim->severity, claim->check, claim->span, format, arguments);
    va_end(arguments);
    return index == SIZE_MAX ? NULL : &diagnostics->list.items[index];
}

/* What the checks foresaw gains an example, and is not said twice. */
static void settle_claim(Judge *judge, const Claim *claim) {
    CheckId foreseen = claim->check;
    if (claim->check == EVENT_FAULT)
        foreseen = CHECK_ZERO_DIVISOR;
    else if (claim->check == EVENT_BUDGET)
        foreseen = CHECK_ENDLESS_LOOP;
    Diagnostic *known = unproved_finding(judge, foreseen, claim->span);
    if (!known || (known->severity != SEVERITY_WARNING && foreseen != claim->check))
        known = publish(judge, claim, "%s", claim->message);
    attach(judge, known, claim->evidence);
}

static Evidence evidence_of(const Sightings *sightings) {
    return (Evidence){&sightings->smallest, sightings->times, sightings->games};
}

static void add_described(Judge *judge, Severity severity, const Symptom *symptom, int pc) {
    Text message = {0};
    events[symptom->check].describe(&message, judge->program, symptom->sightings.smallest.occurrence);
    add(judge, severity, symptom->check, program_span(judge->program, pc), evidence_of(&symptom->sightings),
        "%s", message.bytes);
    text_free(&message);
}

static bool is_usual(const Judge *judge, const Symptom *symptom) {
    return 2 * symptom->sightings.times > judge->tally->executions[symptom->pc];
}

/* An interrupt whose answer decides nothing may be given anything. */
static bool is_idle_question(const Flow *flow, int pc) {
    return flow->program->code[pc].opcode == OP_INT && set_size(&flow->writes[pc]) &&
           pc + 1 < flow->program->length && !set_meets(&flow->writes[pc], &flow->needed[pc + 1]);
}

/* One subroutine may compare several kinds in turn, so a comparison must be wrong as a rule. */
static bool is_excused_kind(const Judge *judge, const Symptom *symptom) {
    return symptom->check == EVENT_WRONG_KIND &&
           (is_idle_question(judge->flow, symptom->pc) ||
            (is_branch(&judge->program->code[symptom->pc]) && !is_usual(judge, symptom)));
}

/* Once a run has asked for a move, the way that it ends costs nothing yet. */
static void add_end(Judge *judge, const Symptom *symptom, Span span, const char *how) {
    add(judge, symptom->has_asked ? SEVERITY_NOTE : SEVERITY_WARNING, symptom->check, span,
        evidence_of(&symptom->sightings), "a run %s, %s", how,
        symptom->has_asked ? "but its request stands" : "before it has asked for anything");
}

static void add_fault(Judge *judge, const Symptom *symptom) {
    add_end(judge, symptom, program_span(judge->program, symptom->pc),
            symptom->sightings.smallest.occurrence.value == RUN_PAST_END ? "goes past the last instruction"
                                                                         : "divides by zero here");
}

/* A comment on any of the loop's lines silences it. */
static void add_overrun(Judge *judge, const Symptom *symptom) {
    const Loop *const loop = &symptom->sightings.smallest.loop;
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

static void add_assert(Judge *judge, const SourceAssert *assert, const Sightings *failures) {
    if (!assert->is_pointer_check) {
        add(judge, SEVERITY_WARNING, EVENT_ASSERT, assert->span, evidence_of(failures),
            "this assert fails: %s", assert->written);
        return;
    }
    Text message = {0};
    format_pointer_hit(&message, judge->program, assert, failures->smallest.occurrence.value);
    add(judge, SEVERITY_WARNING, CHECK_POINTER_CLASH, assert->span, evidence_of(failures), "%s",
        message.bytes);
    text_free(&message);
}

/* Any chaser circles now and then, so it counts only if it did in over a quarter of the games in which he
 * stood still. */
static void add_circling(Judge *judge, const Symptom *symptom) {
    const int request = commonest_request(judge->tally);
    if (4 * symptom->sightings.games > judge->tally->still_games && judge->tally->requests[request])
        add_described(judge, SEVERITY_NOTE, symptom, request);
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
    else if ((reporting == REPORT_ALWAYS && !is_excused_kind(judge, symptom)) ||
             (reporting == REPORT_IF_USUAL && is_usual(judge, symptom)))
        add_described(judge, SEVERITY_WARNING, symptom, symptom->pc);
}

static void add_behaviour(Judge *judge) {
    const BehaviourFaults faults = find_faults(judge->tally, judge->program);

    for (size_t i = 0; i < faults.count; i++) {
        const BehaviourFault *const fault = &faults.items[i];
        add(judge, SEVERITY_WARNING, fault->check, program_span(judge->program, fault->pc),
            (Evidence){fault->example}, "%s", fault->message);
        free(fault->message);
    }
    free(faults.items);
}

Verdict judge_program(const Program *program, const ObservedProgram *watched) {
    Judge judge = {.program = program, .tally = &watched->tally, .flow = watched->flow};
    check_ghost(watched->flow, &judge.verdict.diagnostics);
    for (int pc = 0; pc < program->length; pc++)
        attach(&judge, unproved_finding(&judge, CHECK_SKIPPED_CALL, program_span(program, pc)),
               evidence_of(&watched->tally.jumps[pc]));
    add_behaviour(&judge);
    for (size_t i = 0; i < watched->tally.symptoms.count; i++)
        add_symptom(&judge, &watched->tally.symptoms.items[i]);
    for (size_t i = 0; i < program->asserts.count; i++)
        if (watched->asserts[i].times)
            add_assert(&judge, &program->asserts.items[i], &watched->asserts[i]);
    for (size_t i = 0; i < judge.claims.count; i++) {
        settle_claim(&judge, &judge.claims.items[i]);
        free(judge.claims.items[i].message);
    }
    free(judge.claims.items);
    diagnostics_sort(&judge.verdict.diagnostics, 0);
    return judge.verdict;
}

void verdict_free(Verdict *verdict) {
    diagnostics_free(&verdict->diagnostics);
    free(verdict->evidence.items);
}
