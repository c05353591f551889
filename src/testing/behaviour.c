/* No single move of a ghost is wrong, and a patrol, a random walk or a retreat to a corner is no fault. So
 * most rules look only at the runs that react to Lambda-Man, and judge the ghost against itself: the same
 * run, with one thing altered, goes right. That experiment is what lets a message name the cause.
 *
 * A share is the fraction of some real choices that went towards him. The bounds for a good share and a bad
 * one are wide apart, and a rule needs MIN_CHOICES, so that chance alone does not cross them. */
#include "testing/behaviour.h"

#include <inttypes.h>

#include "testing/edits.h"

enum { MIN_CHOICES = 20, NEARER = 100, SHIFT_X = 7, SHIFT_Y = 4, LARGEST_SHIFTED = 64 };

/* Fractions of some runs: */
#define HARDLY_ANY 0.01
#define A_FEW 0.03
#define SOME 0.1
#define DEPENDS 0.15 /* a ghost depends on something if altering it changes so many of its choices */

/* Shares: */
#define TURNS_AWAY 0.35
#define BELOW_CHANCE 0.45
#define ABOVE_CHANCE 0.58
#define CHASES 0.65
#define PURSUES 0.75
#define AIMS 0.9

/* How much lower one share is than another: */
#define WORSE 0.1
#define MUCH_WORSE 0.2
#define MANY_TIMES_THE_ERRORS 4

static RunResult replayed(Replayer *replayer, const Code *code, const Sample *sample) {
    return replay_sample(replayer, code, sample, (Alteration){0}, NULL);
}

static bool goes_away(Replayer *replayer, const Code *code, const Sample *sample) {
    return !leads_towards(sample->choice, replayed(replayer, code, sample).move);
}

static bool goes_towards(Replayer *replayer, const Code *code, const Sample *sample) {
    return !goes_away(replayer, code, sample);
}

static bool asks_away(Replayer *replayer, const Code *code, const Sample *sample) {
    return !leads_towards(sample->choice, replayed(replayer, code, sample).request);
}

static bool is_for_wall(const Sample *sample, RunResult result) {
    return result.asked && !(sample->choice.exits >> result.request & 1);
}

static bool asks_for_wall(Replayer *replayer, const Code *code, const Sample *sample) {
    return is_for_wall(sample, replayed(replayer, code, sample));
}

static bool asks_for_reverse(Replayer *replayer, const Code *code, const Sample *sample) {
    const RunResult result = replayed(replayer, code, sample);
    return result.asked && result.request == reverse(sample->choice.ghost.direction);
}

/* Whether it asked to go along the longer axis, either way, where the way towards him was legal. */
static bool is_on_axis(const Sample *sample) {
    const int straight = straight_way(sample->choice);
    return straight >= 0 && sample->result.asked &&
           (sample->result.request == straight || sample->result.request == reverse(straight));
}

static bool is_granted(const Sample *sample) {
    return sample->result.asked && sample->result.move == sample->result.request;
}

static bool is_hunting(const Sample *sample) {
    return is_ordinary(sample) && sample->reacts && is_real_choice(sample->choice);
}

static SampleList select_samples(const Samples *samples, bool (*is_wanted)(const Sample *)) {
    SampleList list = {0};
    for (size_t i = 0; i < samples->list.count; i++)
        if (is_wanted(&samples->list.items[i]))
            PUSH(list, &samples->list.items[i]);
    return list;
}

double rate_in(Laboratory *lab, const Code *code, const SampleList *list, Shows *shows) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += shows(&lab->replayer, code, list->items[i]);
    return list->count ? (double)count / (double)list->count : 0;
}

/* The share when each run is altered. With `by_request`, it is of what was asked for, not of the moves. */
static double share_if(Laboratory *lab, const SampleList *list, Alteration (*alter)(const Sample *),
                       bool by_request) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Sample *const sample = list->items[i];
        const RunResult result = replay_sample(&lab->replayer, lab->code, sample, alter(sample), NULL);
        count += leads_towards(sample->choice, by_request ? result.request : result.move);
    }
    return list->count ? (double)count / (double)list->count : 0;
}

static double fraction_changed(Laboratory *lab, const SampleList *list, Alteration (*alter)(const Sample *)) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += !same_request(
            replay_sample(&lab->replayer, lab->code, list->items[i], alter(list->items[i]), NULL),
            list->items[i]->result);
    return list->count ? (double)count / (double)list->count : 0;
}

/* Takes over the subjects, and keeps the fault if it `is_found`. */
__attribute__((format(printf, 4, 5))) static void conclude(BehaviourFaults *faults, bool is_found,
                                                           BehaviourFault fault, const char *format, ...) {
    if (!is_found || fault.subjects.count < MIN_CHOICES) {
        free(fault.subjects.items);
        return;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    fault.message = text_take(&message);
    PUSH(*faults, fault);
}

static BehaviourFault fault_of(CheckId check, SampleList subjects, Shows *shows) {
    return (BehaviourFault){.check = check,
                            .severity = SEVERITY_WARNING,
                            .subjects = subjects,
                            .shows = shows,
                            .is_confined = check != CHECK_ONE_SIDED && check != CHECK_HOME_FOR_POSITION &&
                                           check != CHECK_ABSOLUTE_POSITION,
                            .pc = -1};
}

typedef struct {
    ChoiceCounts moves[BEARINGS]; /* that it asked for; the rules for the others favour up and right */
    ChoiceCounts on_axis[BEARINGS];
    ChoiceCounts all_moves, all_on_axis;
} Bearings;

static Bearings count_bearings(const Samples *samples) {
    Bearings counts = {0};
    for (const Sample *sample = samples->list.items; sample < LIST_END(samples->list); sample++) {
        if (!is_hunting(sample))
            continue;
        const bool went = leads_towards(sample->choice, sample->result.move);
        const bool asked = leads_towards(sample->choice, sample->result.request);
        if (is_granted(sample))
            add_counts(&counts.moves[bearing_of(sample->choice)], (ChoiceCounts){went, !went});
        add_counts(&counts.all_moves, (ChoiceCounts){went, !went});
        if (!is_on_axis(sample))
            continue;
        add_counts(&counts.on_axis[bearing_of(sample->choice)], (ChoiceCounts){asked, !asked});
        add_counts(&counts.all_on_axis, (ChoiceCounts){asked, !asked});
    }
    return counts;
}

static bool is_above(ChoiceCounts counts, double bound) {
    return choice_total(counts) >= MIN_CHOICES && share_towards(counts) >= bound;
}

static bool is_below(ChoiceCounts counts, double bound) {
    return choice_total(counts) >= MIN_CHOICES && share_towards(counts) <= bound;
}

/* A ghost may chase only some of the time, or only on some bearings, or along one axis. One that follows a
 * plan from earlier runs does not react within one run, so a high share of all its choices counts too. */
Temper temper_of(const Samples *samples) {
    const Bearings counts = count_bearings(samples);
    ChoiceCounts all = {0};
    for (const Sample *sample = samples->list.items; sample < LIST_END(samples->list); sample++)
        if (is_ordinary(sample) && is_real_choice(sample->choice)) {
            const bool went = leads_towards(sample->choice, sample->result.move);
            add_counts(&all, (ChoiceCounts){went, !went});
        }
    if (is_above(all, PURSUES))
        return CHASES_HIM;
    if (choice_total(counts.all_moves) < MIN_CHOICES ||
        (double)choice_total(counts.all_moves) < DEPENDS * (double)choice_total(all))
        return IGNORES_HIM;
    bool chases = is_above(counts.all_moves, CHASES) || is_above(counts.all_on_axis, AIMS);
    for (int bearing = 0; bearing < BEARINGS; bearing++)
        chases |= (is_above(counts.moves[bearing], PURSUES) && is_above(counts.all_moves, ABOVE_CHANCE)) ||
                  (is_above(counts.on_axis[bearing], AIMS) &&
                   is_above(counts.on_axis[(bearing + BEARINGS / 2) % BEARINGS], AIMS));
    return chases ? CHASES_HIM : REACTS_TO_HIM;
}

/* Finds the bearings on which the ghost turns away, if it pursues him on others. Its requests along the
 * longer axis show that most clearly; failing those, its moves may, against those on the opposite bearing.
 * Returns whether it has found some. */
static bool judge_bearings(BehaviourFaults *faults, const Laboratory *lab, bool on_axis) {
    static const char *const names[BEARINGS] = {"north", "north-east", "east", "south-east",
                                                "south", "south-west", "west", "north-west"};
    const Bearings bearings = count_bearings(lab->samples);
    const ChoiceCounts *const counts = on_axis ? bearings.on_axis : bearings.moves;
    BehaviourFault fault = fault_of(CHECK_ONE_SIDED, (SampleList){0}, on_axis ? asks_away : goes_away);
    ChoiceCounts wrong = {0};
    ChoiceCounts right = {0};
    Text sides = {0};
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        if (is_above(counts[bearing], PURSUES))
            add_counts(&right, counts[bearing]);
        const bool is_lopsided = is_below(counts[bearing], BELOW_CHANCE) &&
                                 is_above(counts[(bearing + BEARINGS / 2) % BEARINGS], PURSUES);
        if (!(on_axis ? is_below(counts[bearing], TURNS_AWAY) : is_lopsided))
            continue;
        add_counts(&wrong, counts[bearing]);
        text_printf(&sides, "%s%s", sides.length ? " or " : "", names[bearing]);
        for (const Sample *sample = lab->samples->list.items; sample < LIST_END(lab->samples->list); sample++)
            if (is_hunting(sample) && bearing_of(sample->choice) == bearing &&
                (on_axis ? is_on_axis(sample) : is_granted(sample)))
                PUSH(fault.subjects, sample);
    }
    const bool is_found = sides.length && choice_total(right);
    fault.usual_rate = 1 - share_towards(right);
    conclude(faults, is_found, fault,
             "it turns away when he is to the %s: %s%.0f%% of %" PRIu64
             " choices go towards him, against %.0f%% on its good bearings",
             text_string(&sides), on_axis ? "on the longer axis, " : "", 100 * share_towards(wrong),
             choice_total(wrong), 100 * share_towards(right));
    text_free(&sides);
    return is_found;
}

/* The `int 4` that makes the best chaser if it becomes `int 5`, or -1 if none has run. */
static int misused_home(Laboratory *lab, const SampleList *subjects) {
    const Program *const program = lab->program;
    Code *const edited = xcalloc(1, sizeof *edited);
    double best_share = -1;
    int best = -1;
    for (int pc = 0; pc < program->length; pc++) {
        if (!is_interrupt(&program->code[pc], INT_HOME) || !lab->tally->executions[pc])
            continue;
        decode_edit(edited, program, &(Edit){.pc = pc, .operand = {OPERAND_CONSTANT, INT_POSITION}});
        const double share = rate_in(lab, edited, subjects, goes_towards);
        if (share > best_share) {
            best_share = share;
            best = pc;
        }
    }
    free(edited);
    return best;
}

static Alteration with_home_here(const Sample *sample) {
    (void)sample;
    return (Alteration){.is_home_here = true};
}

static Alteration misplaced(const Sample *sample) {
    return (Alteration){.own_x = 2 * sample->choice.dx, .own_y = 2 * sample->choice.dy};
}

static bool is_ordinary_choice(const Sample *sample) {
    return is_ordinary(sample) && is_real_choice(sample->choice);
}

/* A ghost that guards its start also asks where it is, so this needs one that never does. */
static bool judge_home(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault fault =
        fault_of(CHECK_HOME_FOR_POSITION, select_samples(lab->samples, is_ordinary_choice), goes_away);
    const double share = rate_in(lab, lab->code, &fault.subjects, goes_towards);
    const double at_home = share_if(lab, &fault.subjects, with_home_here, false);
    const bool is_found = fraction_changed(lab, &fault.subjects, misplaced) == 0 &&
                          fraction_changed(lab, &fault.subjects, with_home_here) >= DEPENDS;
    fault.usual_rate = 1 - at_home;
    fault.pc = is_found ? misused_home(lab, &fault.subjects) : -1;
    conclude(faults, is_found, fault,
             "it steers by its starting square, from int 4, and never by where it is: %.0f%% of its choices "
             "go towards him, and %.0f%% would with int 5",
             100 * share, 100 * at_home);
    return is_found;
}

static Alteration with_vitality(Vitality vitality) {
    return (Alteration){.sets_vitality = true, .vitality = vitality};
}

static Alteration as_standard(const Sample *sample) {
    (void)sample;
    return with_vitality(VITALITY_STANDARD);
}

static bool is_frightened_near_him(const Sample *sample) {
    return sample->kind == SAMPLE_FRIGHT && is_real_choice(sample->choice) &&
           distance_of(sample->choice) < NEAR;
}

/* Whether the ghost seems meant to: it asks `int 6`, and not just for the direction. */
static bool uses_vitality(const Laboratory *lab) {
    const Flow *const flow = lab->replayer.flow;
    for (int pc = 0; pc < lab->program->length; pc++)
        if (is_interrupt(&lab->program->code[pc], INT_STATE) && lab->tally->executions[pc] &&
            (set_has(&flow->live_out[pc], CELL_A) || !set_has(&flow->live_out[pc], CELL_B)))
            return true;
    return false;
}

/* A frightened ghost near him should not come closer. */
static void judge_fright(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault fault =
        fault_of(CHECK_IGNORES_FRIGHT, select_samples(lab->samples, is_frightened_near_him), goes_towards);
    const double share = rate_in(lab, lab->code, &fault.subjects, goes_towards);
    const double changed = fraction_changed(lab, &fault.subjects, as_standard);
    double score = 0;
    for (int source = 0; source < FROM_BONUS; source++)
        score += lab->tally->points[source];
    char *const cost = xformat("it was eaten %" PRIu64 " time%s, and ghosts gave him %.0f%% of his points",
                               lab->tally->times_eaten, plural(lab->tally->times_eaten),
                               100 * lab->tally->points[FROM_GHOSTS] / MAX(score, 1));
    fault.usual_rate = TURNS_AWAY;
    fault.lacks_code = changed == 0 && !uses_vitality(lab);
    if (changed == 0)
        conclude(faults, true, fault,
                 "it has no fright mode: fright changes none of %zu choices near him; %s",
                 fault.subjects.count, cost);
    else
        conclude(faults, share >= PURSUES, fault,
                 "it comes to him in fright: %.0f%% of %zu choices within %d squares go towards him; %s",
                 100 * share, fault.subjects.count, NEAR, cost);
    free(cost);
}

static bool is_frightened(const Sample *sample) {
    return sample->kind == SAMPLE_FRIGHT;
}

bool has_fright_mode(Laboratory *lab) {
    const SampleList frightened = select_samples(lab->samples, is_frightened);
    const double changed = fraction_changed(lab, &frightened, as_standard);
    free(frightened.items);
    return changed > 0;
}

/* A ghost that takes care to ask for no wall means to do so in fright too, and to ask for no U-turn either.
 */
static void judge_illegal_requests(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault u_turns =
        fault_of(CHECK_ASKS_FOR_REVERSE, select_samples(lab->samples, is_ordinary), asks_for_reverse);
    BehaviourFault walls =
        fault_of(CHECK_WALLS_IN_FRIGHT, select_samples(lab->samples, is_frightened), asks_for_wall);
    const double usually = rate_in(lab, lab->code, &u_turns.subjects, asks_for_wall);
    const double in_fright = rate_in(lab, lab->code, &walls.subjects, asks_for_wall);
    const double reversals = rate_in(lab, lab->code, &u_turns.subjects, asks_for_reverse);
    size_t asking = 0;
    for (size_t i = 0; i < u_turns.subjects.count; i++)
        asking += u_turns.subjects.items[i]->result.asked;
    const bool shuns_walls = usually <= HARDLY_ANY && asking >= MIN_CHOICES;
    walls.contrast = as_standard;
    u_turns.severity = SEVERITY_NOTE;
    u_turns.lacks_code = true;
    conclude(faults, shuns_walls && in_fright >= SOME, walls,
             "in fright it asks for a wall in %.0f%% of %zu choices, against %.0f%% otherwise",
             100 * in_fright, walls.subjects.count, 100 * usually);
    conclude(faults, shuns_walls && reversals >= A_FEW, u_turns,
             "it shuns walls, but asks to turn back in %.0f%% of %zu choices, which is illegal too",
             100 * reversals, u_turns.subjects.count);
}

static bool acts_frightened(Replayer *replayer, const Code *code, const Sample *sample) {
    const RunResult result = replayed(replayer, code, sample);
    return same_request(result,
                        replay_sample(replayer, code, sample, with_vitality(VITALITY_FRIGHT), NULL)) &&
           !same_request(result, replay_sample(replayer, code, sample, as_standard(sample), NULL));
}

/* It takes one for the other if it does in both just what it would not do otherwise. To rest while invisible
 * is no fault. */
static void judge_invisibility(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault fault = fault_of(CHECK_FLEES_WHEN_INVISIBLE, (SampleList){0}, acts_frightened);
    for (const Sample *sample = lab->samples->list.items; sample < LIST_END(lab->samples->list); sample++)
        if (sample->kind == SAMPLE_INVISIBLE && is_real_choice(sample->choice) &&
            !same_request(replay_sample(NULL, lab->code, sample, with_vitality(VITALITY_FRIGHT), NULL),
                          replay_sample(NULL, lab->code, sample, as_standard(sample), NULL)))
            PUSH(fault.subjects, sample);
    const double rate = rate_in(lab, lab->code, &fault.subjects, acts_frightened);
    const double share = rate_in(lab, lab->code, &fault.subjects, goes_towards);
    const double standard = share_if(lab, &fault.subjects, as_standard, false);
    fault.contrast = as_standard;
    conclude(faults, rate >= AIMS && share <= standard - MUCH_WORSE, fault,
             "it does in vitality 2 what it does in fright, though it cannot be eaten then: %.0f%% of %zu "
             "choices go towards him, and %.0f%% would otherwise",
             100 * share, fault.subjects.count, 100 * standard);
}

static bool is_far(const Sample *sample) {
    return sample->kind == SAMPLE_FAR && is_on_axis(sample);
}

static bool is_beyond_127(const Sample *sample) {
    return sample->kind == SAMPLE_OUTER && is_on_axis(sample);
}

/* He keeps his bearing. */
static Alteration with_him_nearer(const Sample *sample) {
    const Choice choice = sample->choice;
    return (Alteration){.his_x = choice.dx * NEARER / distance_of(choice) - choice.dx,
                        .his_y = choice.dy * NEARER / distance_of(choice) - choice.dy};
}

/* Both come below 128, with as much of the maze round them as can be. */
static Alteration near_origin(const Sample *sample) {
    const Choice choice = sample->choice;
    const int x = choice.ghost.x + MAX(choice.dx, 0);
    const int y = choice.ghost.y + MAX(choice.dy, 0);
    return (Alteration){.shift_x = MIN((FAR + abs(choice.dx)) / 2 - x, 0),
                        .shift_y = MIN((FAR + abs(choice.dy)) / 2 - y, 0)};
}

/* The address of the test that most often misread the sign of a difference (see analysis/shadow.c), or -1. */
static int misread_sign(const Tally *tally) {
    const Symptom *best = NULL;
    for (size_t i = 0; i < tally->symptoms.count; i++) {
        const Symptom *const symptom = &tally->symptoms.items[i];
        if (symptom->check == CHECK_FAR_AWAY && (!best || symptom->seen.times > best->seen.times))
            best = symptom;
    }
    return best ? best->pc : -1;
}

/* A signed byte ends at 127, so a chaser may go wrong only at larger distances or coordinates. A sign that is
 * misread on one axis spoils only half of the choices. */
static bool judge_distance(BehaviourFaults *faults, Laboratory *lab, bool by_distance) {
    BehaviourFault fault = fault_of(
        CHECK_FAR_AWAY, select_samples(lab->samples, by_distance ? is_far : is_beyond_127), asks_away);
    fault.contrast = by_distance ? with_him_nearer : near_origin;
    fault.pc = by_distance ? misread_sign(lab->tally) : -1;
    const double share = 1 - rate_in(lab, lab->code, &fault.subjects, asks_away);
    const double nearer = share_if(lab, &fault.subjects, fault.contrast, true);
    const bool is_found =
        nearer >= PURSUES && share <= nearer - MUCH_WORSE && fault.subjects.count >= MIN_CHOICES;
    fault.usual_rate = 1 - nearer;
    conclude(faults, is_found, fault,
             "it goes the wrong way %s: on the longer axis, %.0f%% of %zu choices go towards him, and %.0f%% "
             "would %s",
             by_distance ? "from 128 squares off" : "beyond coordinate 127", 100 * share,
             fault.subjects.count, 100 * nearer, by_distance ? "from 100 off" : "nearer the origin");
    return is_found;
}

static bool is_later_choice(const Sample *sample) {
    return sample->kind == SAMPLE_LATER && is_real_choice(sample->choice);
}

static Alteration among_first(const Sample *sample) {
    (void)sample;
    return (Alteration){.is_among_first = true};
}

/* The later ghosts fail if their share is much worse. If the first ones seldom err, it is enough that it is
 * worse, with many times the errors: 85% against 98%, say. */
static void judge_index(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault fault =
        fault_of(CHECK_HIGH_INDEX, select_samples(lab->samples, is_later_choice), goes_away);
    const double later = rate_in(lab, lab->code, &fault.subjects, goes_towards);
    const double first = share_if(lab, &fault.subjects, among_first, false);
    const double by_ratio = MIN(1 - MANY_TIMES_THE_ERRORS * (1 - first), first - WORSE);
    fault.contrast = among_first;
    fault.usual_rate = 1 - first;
    conclude(faults, first >= CHASES && later <= MAX(first - MUCH_WORSE, by_ratio), fault,
             "ghosts from index %d on do much worse: %.0f%% of %zu choices go towards him, and %.0f%% would "
             "with an index below %d",
             FIRST_GHOSTS, 100 * later, fault.subjects.count, 100 * first, FIRST_GHOSTS);
}

static Alteration shifted(const Sample *sample) {
    (void)sample;
    return (Alteration){.shift_x = SHIFT_X, .shift_y = SHIFT_Y};
}

static bool changes_with_shift(Replayer *replayer, const Code *code, const Sample *sample) {
    return replayed(replayer, code, sample).request !=
           replay_sample(replayer, code, sample, shifted(sample), NULL).request;
}

static bool can_be_shifted(const Sample *sample) {
    return is_ordinary(sample) && sample->reacts &&
           MAX(sample->world->width, sample->world->height) <= LARGEST_SHIFTED;
}

/* A chase depends on where the two are from each other, and not on where the maze lies. But a ghost may lean
 * towards a corner, or roll dice with its coordinates. */
static void judge_shift(BehaviourFaults *faults, Laboratory *lab) {
    BehaviourFault fault =
        fault_of(CHECK_ABSOLUTE_POSITION, select_samples(lab->samples, can_be_shifted), changes_with_shift);
    const double rate = rate_in(lab, lab->code, &fault.subjects, changes_with_shift);
    fault.contrast = shifted;
    fault.needs_mend = true;
    conclude(faults, rate > HARDLY_ANY, fault,
             "its chase depends on where the maze lies: moving the maze and all in it by %d,%d changes "
             "%.0f%% of %zu choices",
             SHIFT_X, SHIFT_Y, 100 * rate, fault.subjects.count);
}

static void judge_aim(BehaviourFaults *faults, Laboratory *lab) {
    if (!judge_bearings(faults, lab, true))
        judge_bearings(faults, lab, false);
    if (!judge_distance(faults, lab, true))
        judge_distance(faults, lab, false);
    judge_index(faults, lab);
    if (lab->replayer.can_shift)
        judge_shift(faults, lab);
}

/* A ghost that steers from its start would fail the experiments on its aim for that reason. */
BehaviourFaults find_faults(Laboratory *lab) {
    BehaviourFaults faults = {0};
    const Temper temper = temper_of(lab->samples);
    judge_illegal_requests(&faults, lab);
    if (temper == IGNORES_HIM)
        return faults;
    const bool steers_from_home = judge_home(&faults, lab);
    if (!steers_from_home)
        judge_aim(&faults, lab);
    if (temper == CHASES_HIM || steers_from_home) {
        judge_fright(&faults, lab);
        judge_invisibility(&faults, lab);
    }
    return faults;
}

void behaviour_faults_free(BehaviourFaults *faults) {
    for (size_t i = 0; i < faults->count; i++) {
        free(faults->items[i].message);
        free(faults->items[i].subjects.items);
    }
    free(faults->items);
}
