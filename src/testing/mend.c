/* The games are split in two. One half chooses the edit, and the other must then confirm it.
 *
 * There are thousands of edits, so they race: one that fails in a few faulty runs is dropped at once. A
 * survivor must cure the fault in all that half, and do no harm in its other runs. The best cures most and
 * changes least. */
#include "testing/mend.h"

#include "arena/pool.h"
#include "base/interrupt.h"
#include "testing/suspects.h"

enum {
    HEATS = 8,
    MOST_LOST = 3,
    RACE_RUNS = 12,
    RACE_FAILURES = 8,
    MOST_JUDGED = 300,
    MOST_FINALISTS = 60,
    MOST_TRACED = 200
};

#define LEFT_AT_MOST 0.25 /* of the fault, after a cure */
#define LEAST_CURED 0.03  /* of the runs; a smaller change could be luck */
#define HARM 0.02         /* a loss of so much, as a fraction of the runs of some kind, is harm */
#define PATROL_HARM 0.25  /* the fault itself may be why some runs do not react */
#define ILLEGAL_HARM 0.1
#define DEPENDABLE 0.05 /* fewer runs than this that do not react are no patrol */
#define TIE 0.015       /* of merit, for each rarer kind of slip */
#define GAIN 0.02       /* in all its choices, or the fault has only moved */

typedef enum { HALF_CHOOSING, HALF_CONFIRMING } Half;

typedef struct {
    Laboratory *lab;
    const BehaviourFault *fault;
    SampleList subjects[2], others[2]; /* by Half */
    SampleList faulty;                 /* some of the choosing subjects that show the fault */
    Code *edited;
    bool has_fright_mode; /* without one, a better chaser is bound to do worse in fright */
} MendSearch;

/* What an edit does to all the runs of one half, as fractions of those that could change so. */
typedef struct {
    double chase, flight;     /* the gain in choices towards him, and in fright away from him */
    double unprovoked;        /* changes to runs that did not react to him, such as a patrol's */
    double illegal, bad_ends; /* the rise in each; to end with no request is bad too */
    double changed;
    double changed_elsewhere; /* in the kinds of sample that the fault is not in */
} Effects;

/* Neighbouring games differ in maze and player, so this mixes them first. */
static Half half_of(const Sample *sample) {
    return (Half)(random_stream(0, sample->end.game).state >> 32 & 1);
}

/* Keeps at most so many, evenly spread. */
static void thin_out(SampleList *list, size_t most) {
    for (size_t i = 0; list->count > most && i < most; i++)
        list->items[i] = list->items[i * list->count / most];
    list->count = MIN(list->count, most);
}

static bool shows(const MendSearch *search, const Code *code, const Sample *sample) {
    return search->fault->shows(&search->lab->replayer, code, sample);
}

static double fault_rate(const MendSearch *search, const Code *code, const SampleList *list) {
    return rate_in(search->lab, code, list, search->fault->shows);
}

static bool is_cured(const MendSearch *search, double before, double after) {
    const double usual = MIN(search->fault->usual_rate, before);
    return after <= before - LEAST_CURED && after <= usual + LEFT_AT_MOST * (before - usual);
}

typedef struct {
    const MendSearch *search;
    const Edits *edits;
    uint8_t *failures; /* by edit: in how many runs the fault still shows, up to 1 more than RACE_FAILURES */
} Race;

/* A replay changes its sample's world, so each heat has copies of its own. */
static void run_heat(void *context, size_t heat) {
    const Race *const race = context;
    const SampleList *const faulty = &race->search->faulty;
    SampledWorld *const worlds = xcalloc(RACE_RUNS, sizeof *worlds);
    Sample samples[RACE_RUNS];
    for (size_t i = 0; i < RACE_RUNS; i++) {
        samples[i] = *faulty->items[i * faulty->count / RACE_RUNS];
        worlds[i] = *samples[i].world;
        samples[i].world = &worlds[i];
    }
    Laboratory lab = *race->search->lab;
    lab.replayer.shifted = NULL;
    MendSearch own = {.lab = &lab, .fault = race->search->fault, .edited = xcalloc(1, sizeof(Code))};
    for (size_t edit = heat; edit < race->edits->count && !interrupted; edit += HEATS) {
        decode_edit(own.edited, lab.program, &race->edits->items[edit]);
        uint8_t failures = 0;
        for (int i = 0; i < RACE_RUNS && failures <= RACE_FAILURES; i++)
            failures += shows(&own, own.edited, &samples[i]);
        race->failures[edit] = failures;
    }
    free(own.edited);
    free(lab.replayer.shifted);
    free(worlds);
}

/* A second race, against an edit that cures the fault only by breaking the chase, as most do. */
static bool keeps_sound_runs(const MendSearch *search) {
    const SampleList *const others = &search->others[HALF_CHOOSING];
    int tried = 0;
    int gain = 0;
    for (size_t i = 0; i < others->count && tried < 4 * RACE_RUNS && gain > -MOST_LOST; i += 7) {
        const Sample *const sample = others->items[i];
        if (!is_ordinary(sample))
            continue;
        tried++;
        gain += leads_towards(sample->choice,
                              replay_sample(NULL, search->edited, sample, (Alteration){0}, NULL).move) -
                leads_towards(sample->choice, sample->result.move);
    }
    return gain > -MOST_LOST;
}

static bool is_distant(const Sample *sample) {
    return sample->kind == SAMPLE_FAR || sample->kind == SAMPLE_OUTER;
}

static bool is_illegal(RunResult result) {
    return result.asked && result.move != result.request;
}

static Effects effects_in(const MendSearch *search, Half half) {
    const SampleList *const list = &search->others[half];
    Effects effects = {0};
    double chases = 1;
    double flights = 1;
    double patrols = 1;
    double elsewhere = 1;
    for (size_t i = 0; i < list->count; i++) {
        const Sample *const sample = list->items[i];
        const RunResult old = sample->result;
        const RunResult now = replay_sample(NULL, search->edited, sample, (Alteration){0}, NULL);
        const int gain = leads_towards(sample->choice, now.move) - leads_towards(sample->choice, old.move);
        if (sample->kind == SAMPLE_FRIGHT) {
            flights++;
            effects.flight -= search->has_fright_mode ? gain : 0;
        } else if (sample->kind != SAMPLE_INVISIBLE) {
            chases++;
            effects.chase += gain;
        }
        if (is_ordinary(sample) && !sample->reacts && search->fault->pc < 0) {
            patrols++;
            effects.unprovoked += now.move != old.move;
        }
        effects.illegal += is_illegal(now) - is_illegal(old);
        effects.bad_ends += (now.end != RUN_HALTED || !now.asked) - (old.end != RUN_HALTED || !old.asked);
        effects.changed += !same_request(now, old);
        if (sample->kind != search->fault->subjects.items[0]->kind &&
            !(is_distant(sample) && is_distant(search->fault->subjects.items[0]))) {
            elsewhere++;
            effects.changed_elsewhere += now.move != old.move;
        }
    }
    const double all = (double)MAX(list->count, 1);
    return (Effects){.chase = effects.chase / chases,
                     .flight = effects.flight / flights,
                     .unprovoked = patrols > DEPENDABLE * all ? effects.unprovoked / patrols : 0,
                     .illegal = effects.illegal / all,
                     .bad_ends = effects.bad_ends / all,
                     .changed = effects.changed / all,
                     .changed_elsewhere = effects.changed_elsewhere / elsewhere};
}

static bool does_no_harm(const MendSearch *search, Effects effects) {
    const bool is_better = search->fault->is_confined
                               ? effects.chase >= -HARM && effects.changed_elsewhere <= HARM / 2
                               : effects.chase >= GAIN;
    return is_better && effects.flight >= -HARM && effects.unprovoked <= PATROL_HARM &&
           effects.illegal <= ILLEGAL_HARM && effects.bad_ends <= HARM;
}

static void open_search(MendSearch *search, Laboratory *lab, const BehaviourFault *fault) {
    *search = (MendSearch){.lab = lab,
                           .fault = fault,
                           .edited = xcalloc(1, sizeof(Code)),
                           .has_fright_mode = has_fright_mode(lab)};
    for (size_t i = 0; i < fault->subjects.count; i++)
        PUSH(search->subjects[half_of(fault->subjects.items[i])], fault->subjects.items[i]);
    for (size_t i = 0; i < lab->samples->list.count; i++)
        PUSH(search->others[half_of(&lab->samples->list.items[i])], &lab->samples->list.items[i]);
    for (size_t i = 0; i < search->subjects[HALF_CHOOSING].count; i++)
        if (shows(search, lab->code, search->subjects[HALF_CHOOSING].items[i]))
            PUSH(search->faulty, search->subjects[HALF_CHOOSING].items[i]);
    thin_out(&search->faulty, MOST_TRACED);
    thin_out(&search->subjects[HALF_CHOOSING], MOST_JUDGED);
    thin_out(&search->others[HALF_CHOOSING], 3 * MOST_JUDGED);
}

static void close_search(MendSearch *search) {
    for (Half half = HALF_CHOOSING; half <= HALF_CONFIRMING; half++) {
        free(search->subjects[half].items);
        free(search->others[half].items);
    }
    free(search->faulty.items);
    free(search->edited);
}

static Set addresses_of(const MendSearch *search, const Sample *sample) {
    RunTrace trace;
    Set addresses = {{0}};
    replay_sample(&search->lab->replayer, search->lab->code, sample, (Alteration){0}, &trace);
    for (int step = 0; step < trace.path.steps; step++)
        set_add(&addresses, trace.path.addresses[step]);
    return addresses;
}

/* A sample's memory is that of the real program. So an edit may read only what that carries over, or what the
 * run has written; anything else would hold some other value once the edit was made. */
static bool reads_only(const Program *program, const Edit *edit, const Set *cells) {
    Instruction code[MAX_INSTRUCTIONS];
    apply_edit(code, program, edit);
    const Access access = instruction_access(&code[edit->pc]);
    for (int i = 0; i < access.read_count; i++)
        if (operand_cell(access.reads[i], NULL) != NO_CELL &&
            !set_has(cells, operand_cell(access.reads[i], NULL)))
            return false;
    return true;
}

/* A vitality, a square's code, a direction or an index is not put into a sum that had nothing of its kind. */
static bool suits_kinds(const Flow *flow, const Edit *edit) {
    const uint64_t special =
        1U << MEANS_VITALITY | 1U << MEANS_SQUARE | 1U << MEANS_DIRECTION | 1U << MEANS_GHOST;
    const Instruction *const old = &flow->program->code[edit->pc];
    const State *const state = &flow->states[edit->pc];
    if (edit->slip != SLIP_CELL || opcodes[old->opcode].roles[edit->part] == ROLE_WRITE ||
        old->opcode == OP_MOV || is_branch(old))
        return true;
    uint64_t new_kinds = state_read(state, edit->operand, edit->pc).meanings;
    if (new_kinds & ~special & ~(uint64_t)PLAIN_NUMBER)
        return true;
    for (int i = 0; i < opcodes[old->opcode].operand_count; i++)
        new_kinds &= ~state_read(state, old->operands[i], edit->pc).meanings;
    return !(new_kinds & special);
}

static bool changes_destination(const Program *program, const Edit *edit) {
    return edit->slip == SLIP_CELL && opcodes[program->code[edit->pc].opcode].roles[edit->part] != ROLE_READ;
}

/* Whether the new operand is a cell that the unedited program has no more use for there. */
static bool names_dead_cell(const Flow *flow, const Edit *edit) {
    const int cell = edit->slip == SLIP_CELL ? operand_cell(edit->operand, NULL) : NO_CELL;
    const Set *const live = changes_destination(flow->program, edit) ? flow->live_out : flow->live_in;
    return cell != NO_CELL && !set_has(&live[edit->pc], cell);
}

/* To write to a cell that nothing then reads is only to delete the line. */
static bool disables_line(const Flow *flow, const Edit *edit) {
    return changes_destination(flow->program, edit) && names_dead_cell(flow, edit);
}

/* Several edits often cure alike. A slip is likelier in what is read than in where it goes, and likeliest if
 * it has left a value unused. But a and b often hold a spare copy of a variable, which the author would not
 * mean. */
static double merit_of(const Flow *flow, const Edit *edit, Effects effects, double rate_after) {
    int rarity = (int)edit->slip + changes_destination(flow->program, edit);
    if (edit->slip == SLIP_CELL && edit->operand.kind == OPERAND_REGISTER && edit->operand.value <= CELL_B)
        rarity += flow->program->code[edit->pc].operands[edit->part].kind == OPERAND_MEMORY;
    else
        rarity -= names_dead_cell(flow, edit);
    return effects.chase + effects.flight / 4 - rate_after - effects.changed / 10 - TIE * rarity;
}

/* Only a line that many of the faulty runs pass can cure them. */
static Edits likely_edits(const MendSearch *search) {
    const Program *const program = search->lab->program;
    const Flow *const flow = search->lab->replayer.flow;
    size_t passes[MAX_INSTRUCTIONS] = {0};
    Set defined[MAX_INSTRUCTIONS] = {{{0}}};
    Edits edits = {0};
    for (size_t i = 0; i < search->faulty.count; i++) {
        RunTrace trace;
        Set written = flow->live_in[0];
        Set passed = {{0}};
        replay_sample(&search->lab->replayer, search->lab->code, search->faulty.items[i], (Alteration){0},
                      &trace);
        for (int step = 0; step < trace.path.steps; step++) {
            const int pc = trace.path.addresses[step];
            passes[pc] += !set_has(&passed, pc);
            set_add(&passed, pc);
            set_join(&defined[pc], &written);
            set_join(&written, &flow->writes[pc]);
        }
    }
    for (int pc = 0; pc < program->length; pc++) {
        const Set copies = copies_of(program, pc);
        const size_t first = edits.count;
        size_t total = 0;
        FOR_EACH(copy, &copies) {
            total += passes[copy];
            set_join(&defined[pc], &defined[copy]);
        }
        if (total && 3 * total >= search->faulty.count &&
            (search->fault->pc < 0 || set_has(&copies, search->fault->pc)))
            add_edits(&edits, program, pc);
        for (size_t i = edits.count; i-- > first;)
            if (!reads_only(program, &edits.items[i], &defined[pc]) || !suits_kinds(flow, &edits.items[i]) ||
                disables_line(flow, &edits.items[i]))
                REMOVE(edits, i);
    }
    return edits;
}

typedef enum { HELPS_NOT, HELPS, CURES } Help;

/* The finalists are taken in the order of their races. One that only helps, as where the slip was made twice,
 * gives a line to guess at. */
static Help choose_edit(MendSearch *search, Edit *best) {
    const Edits edits = likely_edits(search);
    uint8_t *const failures = xcalloc(edits.count + 1, 1);
    run_jobs(&(Jobs){.count = HEATS,
                     .threads = search->lab->threads,
                     .run = run_heat,
                     .context = &(Race){search, &edits, failures}});
    const double before = fault_rate(search, search->lab->code, &search->subjects[HALF_CHOOSING]);
    Help best_help = HELPS_NOT;
    double best_merit = 0;
    int finalists = 0;
    for (int most = 0; most <= RACE_FAILURES; most++)
        for (size_t i = 0; i < edits.count && finalists < MOST_FINALISTS && !interrupted; i++) {
            if (failures[i] != most)
                continue;
            decode_edit(search->edited, search->lab->program, &edits.items[i]);
            if (!keeps_sound_runs(search))
                continue;
            finalists++;
            const double after = fault_rate(search, search->edited, &search->subjects[HALF_CHOOSING]);
            const Help help = is_cured(search, before, after) ? CURES : HELPS;
            if (help < best_help || after > (1 - LEFT_AT_MOST) * before)
                continue;
            const Effects effects = effects_in(search, HALF_CHOOSING);
            const double merit = merit_of(search->lab->replayer.flow, &edits.items[i], effects, after);
            if (does_no_harm(search, effects) && (help > best_help || merit > best_merit)) {
                best_help = help;
                best_merit = merit;
                *best = edits.items[i];
            }
        }
    free(failures);
    free(edits.items);
    return best_help;
}

/* Of the runs that show the fault, the smallest that passes the line and whose move the fault changes;
 * failing that, one that does either. */
static const Sample *best_example(const MendSearch *search, const Diagnosis *diagnosis) {
    const BehaviourFault *const fault = search->fault;
    const Set copies = copies_of(search->lab->program, diagnosis->pc);
    const Sample *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < fault->subjects.count; i++) {
        const Sample *const sample = fault->subjects.items[i];
        if ((best_rank == 3 && !is_smaller(&sample->end, &best->end)) ||
            !shows(search, search->lab->code, sample))
            continue;
        const Set addresses = addresses_of(search, sample);
        bool matters =
            fault->check == CHECK_IGNORES_FRIGHT || !leads_towards(sample->choice, sample->result.move);
        if (diagnosis->has_edit || fault->contrast)
            matters = sample->result.move !=
                      replay_sample(&search->lab->replayer,
                                    diagnosis->has_edit ? search->edited : search->lab->code, sample,
                                    diagnosis->has_edit ? (Alteration){0} : fault->contrast(sample), NULL)
                          .move;
        const int rank = 2 * matters + set_meets(&addresses, &copies);
        if (rank > best_rank || (rank == best_rank && is_smaller(&sample->end, &best->end))) {
            best = sample;
            best_rank = rank;
        }
    }
    return best;
}

Diagnosis diagnose(Laboratory *lab, const BehaviourFault *fault) {
    MendSearch search;
    open_search(&search, lab, fault);
    const SampleList *const held_out = &search.subjects[HALF_CONFIRMING];
    Diagnosis diagnosis = {.runs = held_out->count};
    const bool can_search =
        !fault->lacks_code && search.faulty.count >= RACE_RUNS && held_out->count >= RACE_RUNS;
    diagnosis.were_edits_tried = can_search;
    const Help help = can_search ? choose_edit(&search, &diagnosis.edit) : HELPS_NOT;
    if (help == CURES) {
        decode_edit(search.edited, lab->program, &diagnosis.edit);
        diagnosis.rate_before = fault_rate(&search, lab->code, held_out);
        diagnosis.rate_after = fault_rate(&search, search.edited, held_out);
        diagnosis.has_edit = is_cured(&search, diagnosis.rate_before, diagnosis.rate_after) &&
                             does_no_harm(&search, effects_in(&search, HALF_CONFIRMING));
    }
    diagnosis.pc = diagnosis.has_edit ? diagnosis.edit.pc : fault->pc;
    if (!diagnosis.has_edit && (fault->lacks_code || fault->check == CHECK_IGNORES_FRIGHT))
        diagnosis.pc = commonest_request(lab->tally);
    diagnosis.is_guess = diagnosis.pc < 0;
    if (diagnosis.pc < 0)
        diagnosis.pc = commonest_turning_point(lab, fault, &search.faulty);
    if (diagnosis.pc < 0)
        diagnosis.pc = help == HELPS_NOT
                           ? most_suspect(lab, fault, &search.faulty, &search.others[HALF_CHOOSING])
                           : diagnosis.edit.pc;
    diagnosis.example = best_example(&search, &diagnosis);
    close_search(&search);
    return diagnosis;
}

bool edit_cures(Laboratory *lab, const Edit *edit, const BehaviourFault *fault) {
    MendSearch search = {.lab = lab, .fault = fault, .edited = xcalloc(1, sizeof(Code))};
    decode_edit(search.edited, lab->program, edit);
    const bool cures = is_cured(&search, fault_rate(&search, lab->code, &fault->subjects),
                                fault_rate(&search, search.edited, &fault->subjects));
    free(search.edited);
    return cures;
}
