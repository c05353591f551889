#include "arena/verdict.h"

#include <string.h>

#include "analysis/check.h"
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

/* The finding of that kind that the checks have already made on the line, or null. */
static Diagnostic *known_finding(const Judge *judge, CheckId check, Span span) {
    const Place place = span_place(judge->program, span);
    for (size_t i = 0; i < judge->verdict.diagnostics.list.count; i++) {
        Diagnostic *const item = &judge->verdict.diagnostics.list.items[i];
        if (item->check == check_names[check] && item->line == place.line &&
            strcmp(item->file, place.file) == 0)
            return item;
    }
    return NULL;
}

static void attach(Judge *judge, Diagnostic *item, Evidence evidence) {
    if (!item || item->tag || !evidence.example || !evidence.example->ghosts)
        return;
    PUSH(judge->verdict.evidence, evidence);
    item->tag = judge->verdict.evidence.count;
}

__attribute__((format(printf, 6, 7))) static void add(Judge *judge, Severity severity, CheckId check,
                                                      Span span, Evidence evidence, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    PUSH(judge->claims, (Claim){severity, check, span, evidence, text_take(&message)});
}

__attribute__((format(printf, 3, 4))) static void publish(Judge *judge, const Claim *claim,
                                                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    findings_add((Findings){judge->program, &judge->verdict.diagnostics}, claim->severity, claim->check,
                 claim->span, format, arguments);
    va_end(arguments);
}

/* The uses of a macro share a line. The gravest, and then the one with the smallest example, speaks for all.
 */
static Claim merge_uses(const Judge *judge, const Claim *claim) {
    Claim best = *claim;
    Evidence total = {0};
    for (size_t i = 0; i < judge->claims.count; i++) {
        const Claim *const other = &judge->claims.items[i];
        if (other->check != claim->check || !same_line(other->span, claim->span) || !other->evidence.times)
            continue;
        total.times += other->evidence.times;
        total.games = MAX(total.games, other->evidence.games);
        if (other->severity == best.severity ? is_smaller(other->evidence.example, best.evidence.example)
                                             : other->severity == SEVERITY_WARNING)
            best = *other;
    }
    best.evidence.times = total.times;
    best.evidence.games = total.games;
    return best;
}

/* What the checks foresaw gains an example, and is not said twice. */
static void settle_claim(Judge *judge, Claim claim) {
    const CheckId foreseen = claim.check == CHECK_FAULT    ? CHECK_ZERO_DIVISOR
                             : claim.check == CHECK_BUDGET ? CHECK_ENDLESS_LOOP
                                                           : claim.check;
    Diagnostic *known = known_finding(judge, foreseen, claim.span);
    if (!known || (known->severity != SEVERITY_WARNING && foreseen != claim.check)) {
        if (!known_finding(judge, claim.check, claim.span))
            publish(judge, &claim, "%s", claim.message);
        known = known_finding(judge, claim.check, claim.span);
    }
    attach(judge, known, claim.evidence);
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

static void add_end(Judge *judge, CheckId check, const Sightings *silent, const Sightings *asked, int pc) {
    const Sightings *const sightings = silent->times ? silent : asked;
    const char *const fault = sightings->smallest.slip.value == RUN_PAST_END
                                  ? "goes past the last instruction"
                                  : "divides by zero here";
    if (sightings->times)
        add(judge, silent->times ? SEVERITY_WARNING : SEVERITY_NOTE, check, program_span(judge->program, pc),
            evidence_of(sightings), "a run %s, %s",
            check == CHECK_BUDGET ? "spends its budget in this loop" : fault,
            silent->times ? "before it has asked for anything" : "but its request stands");
}

/* An interrupt whose answer decides nothing may be given anything. */
static bool is_idle_question(const Flow *flow, int pc) {
    return flow->program->code[pc].opcode == OP_INT && set_size(&flow->writes[pc]) &&
           pc + 1 < flow->program->length && !set_meets(&flow->writes[pc], &flow->needed[pc + 1]);
}

/* A run that is short of time ends in one loop or another, so only the commonest is named. */
static int commonest(const Tally *tally, Sight sight) {
    int best = 0;
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
        best = tally->sightings[sight][pc].times > tally->sightings[sight][best].times ? pc : best;
    return best;
}

static void add_sightings(Judge *judge, int pc) {
    const Sightings(*const sightings)[MAX_INSTRUCTIONS] = judge->tally->sightings;
    const Span span = program_span(judge->program, pc);
    if (!is_idle_question(judge->flow, pc))
        add_slip(judge, SIGHT_WRONG_KIND, pc);
    add_slip(judge, SIGHT_BAD_DIRECTION, pc);
    add_slip(judge, SIGHT_MIXED_AXES, pc);
    add_slip(judge, SIGHT_WRAPPED_COMPARE, pc);
    add_end(judge, CHECK_FAULT, &sightings[SIGHT_SILENT_FAULT][pc], &sightings[SIGHT_FAULT][pc], pc);
    attach(judge, known_finding(judge, CHECK_SKIPPED_CALL, span), evidence_of(&sightings[SIGHT_JUMP][pc]));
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
    Judge judge = {.program = program, .tally = &watched->tally};
    Flow *const flow = flow_analyse(program);
    judge.flow = flow;
    check_ghost(flow, &judge.verdict.diagnostics);
    for (int pc = 0; pc < program->length; pc++)
        add_sightings(&judge, pc);
    for (size_t i = 0; i < program->asserts.count; i++)
        if (watched->asserts[i].times)
            add(&judge, SEVERITY_WARNING, CHECK_FAILED_ASSERT, program->asserts.items[i].span,
                evidence_of(&watched->asserts[i]), "this assert fails: %s",
                program->asserts.items[i].written);
    const int silent = commonest(judge.tally, SIGHT_SILENT_BUDGET);
    const int asked = commonest(judge.tally, SIGHT_BUDGET);
    add_end(&judge, CHECK_BUDGET, &judge.tally->sightings[SIGHT_SILENT_BUDGET][silent],
            &judge.tally->sightings[SIGHT_BUDGET][asked],
            judge.tally->sightings[SIGHT_SILENT_BUDGET][silent].times ? silent : asked);
    add_behaviour(&judge);
    for (size_t i = 0; i < judge.claims.count; i++)
        settle_claim(&judge, merge_uses(&judge, &judge.claims.items[i]));
    for (size_t i = 0; i < judge.claims.count; i++)
        free(judge.claims.items[i].message);
    free(judge.claims.items);
    free(flow);
    diagnostics_sort(&judge.verdict.diagnostics, 0);
    return judge.verdict;
}

void verdict_free(Verdict *verdict) {
    diagnostics_free(&verdict->diagnostics);
    free(verdict->evidence.items);
}
