#include "arena/verdict.h"

#include <string.h>

#include "analysis/check.h"
#include "analysis/clashes.h"
#include "arena/behaviour.h"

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
        if (item->check == check_names[check] && item->line == place.line &&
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
    if (claim->check == CHECK_FAULT)
        foreseen = CHECK_ZERO_DIVISOR;
    else if (claim->check == CHECK_BUDGET)
        foreseen = CHECK_ENDLESS_LOOP;
    Diagnostic *known = unproved_finding(judge, foreseen, claim->span);
    if (!known || (known->severity != SEVERITY_WARNING && foreseen != claim->check))
        known = publish(judge, claim, "%s", claim->message);
    attach(judge, known, claim->evidence);
}

static Evidence evidence_of(const Sightings *sightings) {
    return (Evidence){&sightings->smallest, sightings->times, sightings->games};
}

/* One subroutine may serve both axes, or compare several kinds in turn, so a comparison must be wrong as a
 * rule. */
static void add_slip(Judge *judge, Sight sight, int pc) {
    const Sightings *const sightings = &judge->tally->sightings[sight][pc];
    const Slip slip = sightings->smallest.slip;
    const bool needs_most =
        sight == SIGHT_MIXED_AXES || (sight == SIGHT_WRONG_KIND && is_branch(&judge->program->code[pc]));
    if (!sightings->times || (needs_most && 2 * sightings->times <= judge->tally->executions[pc]))
        return;
    Text message = {0};
    format_slip(&message, judge->program, slip);
    add(judge, SEVERITY_WARNING, slip.check, program_span(judge->program, pc), evidence_of(sightings), "%s",
        message.bytes);
    text_free(&message);
}

/* Once a run has asked for a move, the way that it ends costs nothing yet. */
static void add_end(Judge *judge, CheckId check, Span span, const Sightings *sightings, bool has_asked,
                    const char *how) {
    add(judge, has_asked ? SEVERITY_NOTE : SEVERITY_WARNING, check, span, evidence_of(sightings),
        "a run %s, %s", how, has_asked ? "but its request stands" : "before it has asked for anything");
}

static void add_fault(Judge *judge, Sight sight, int pc) {
    const Sightings *const sightings = &judge->tally->sightings[sight][pc];
    if (sightings->times)
        add_end(judge, CHECK_FAULT, program_span(judge->program, pc), sightings, sight == SIGHT_FAULT,
                sightings->smallest.slip.value == RUN_PAST_END ? "goes past the last instruction"
                                                               : "divides by zero here");
}

/* A comment on any of the loop's lines silences it. */
static void add_overrun(Judge *judge, Sight sight, int pc) {
    const Sightings *const sightings = &judge->tally->sightings[sight][pc];
    const Loop *const loop = &sightings->smallest.loop;
    if (!sightings->times)
        return;
    if (loop->head == NO_LOOP) {
        add_end(judge, CHECK_BUDGET, program_span(judge->program, pc), sightings, sight == SIGHT_BUDGET,
                "spends its budget here");
        return;
    }
    for (int line = loop->span.line; line <= loop->last_line; line++)
        if (line_silences(source_line(program_file(judge->program, loop->span.file), line), CHECK_BUDGET))
            return;
    char *const how = xformat("spends its budget %s the loop from here to line %d",
                              loop->has_ended ? "after" : "in", loop->last_line);
    add_end(judge, CHECK_BUDGET, loop->span, sightings, sight == SIGHT_BUDGET, how);
    free(how);
}

static void add_assert(Judge *judge, const SourceAssert *assert, const Sightings *failures) {
    if (!assert->is_pointer_check) {
        add(judge, SEVERITY_WARNING, CHECK_FAILED_ASSERT, assert->span, evidence_of(failures),
            "this assert fails: %s", assert->written);
        return;
    }
    Text message = {0};
    format_pointer_hit(&message, judge->program, assert, failures->smallest.slip.value);
    add(judge, SEVERITY_WARNING, CHECK_POINTER_CLASH, assert->span, evidence_of(failures), "%s",
        message.bytes);
    text_free(&message);
}

/* An interrupt whose answer decides nothing may be given anything. */
static bool is_idle_question(const Flow *flow, int pc) {
    return flow->program->code[pc].opcode == OP_INT && set_size(&flow->writes[pc]) &&
           pc + 1 < flow->program->length && !set_meets(&flow->writes[pc], &flow->needed[pc + 1]);
}

static void add_sightings(Judge *judge, int pc) {
    const Sightings(*const sightings)[MAX_INSTRUCTIONS] = judge->tally->sightings;
    const Span span = program_span(judge->program, pc);
    if (!is_idle_question(judge->flow, pc))
        add_slip(judge, SIGHT_WRONG_KIND, pc);
    add_slip(judge, SIGHT_BAD_DIRECTION, pc);
    add_slip(judge, SIGHT_MIXED_AXES, pc);
    add_slip(judge, SIGHT_WRAPPED_COMPARE, pc);
    add_fault(judge, SIGHT_SILENT_FAULT, pc);
    add_fault(judge, SIGHT_FAULT, pc);
    add_overrun(judge, SIGHT_SILENT_BUDGET, pc);
    add_overrun(judge, SIGHT_BUDGET, pc);
    attach(judge, unproved_finding(judge, CHECK_SKIPPED_CALL, span), evidence_of(&sightings[SIGHT_JUMP][pc]));
}

static void add_behaviour(Judge *judge) {
    const Faults faults = find_faults(judge->tally, judge->program);
    const Sightings *const circling = &judge->tally->sightings[SIGHT_CIRCLING][0];
    for (size_t i = 0; i < faults.count; i++) {
        const Fault *const fault = &faults.items[i];
        add(judge, SEVERITY_WARNING, fault->check, program_span(judge->program, fault->pc),
            (Evidence){fault->example}, "%s", fault->message);
        free(fault->message);
    }
    free(faults.items);
    if (4 * circling->games > judge->tally->still_games &&
        judge->tally->requests[commonest_request(judge->tally)])
        add(judge, SEVERITY_NOTE, CHECK_CIRCLING,
            program_span(judge->program, commonest_request(judge->tally)), evidence_of(circling),
            "if he stayed where he is, it would go round one loop of %d moves for ever",
            circling->smallest.slip.value);
}

Verdict judge_program(const Program *program, const Watched *watched) {
    Judge judge = {.program = program, .tally = &watched->tally, .flow = watched->flow};
    check_ghost(watched->flow, &judge.verdict.diagnostics);
    for (int pc = 0; pc < program->length; pc++)
        add_sightings(&judge, pc);
    for (size_t i = 0; i < program->asserts.count; i++)
        if (watched->asserts[i].times)
            add_assert(&judge, &program->asserts.items[i], &watched->asserts[i]);
    add_behaviour(&judge);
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
