/* No single move of a ghost is wrong, and a patrol or a random walk is no fault. So only a ghost that reacts
 * to Lambda-Man is judged, and mostly against itself: a fault is a group of choices (see tally.h) that goes
 * towards him much less often than another group does. For example, a ghost that goes towards him in 90% of
 * its choices when he is to the east, and in 20% when he is to the west, is one-sided.
 *
 * A share is the fraction of a group's choices that went towards him. The bounds for a good share and a bad
 * one are wide apart, and a group needs MIN_CHOICES, so that chance alone does not cross them.
 *
 * blame() then picks the line to report, by comparing what the wrong choices' runs executed with what the
 * right ones' did. */
#include "testing/behaviour.h"

#include <inttypes.h>
#include <math.h>

enum { MIN_CHOICES = 20 };

/* A ghost depends on something if altering it changes this fraction of its choices. */
#define DEPENDS 0.15

/* Shares: */
#define TURNS_AWAY 0.35
#define CHANCE 0.5
#define CHASES 0.65
#define PURSUES 0.75
#define AIMS 0.9

/* How much lower one share is than another: */
#define WORSE 0.1
#define MUCH_WORSE 0.2
#define MANY_TIMES_THE_ERRORS 4

/* Scores of blame: */
#define NEUTRAL_SCORE sqrt(0.5) /* of a feature that every run has, such as address 0 */
#define CLEAR_MARGIN 1.1        /* by which a suspect must beat that */
#define BRANCH_BONUS 1.02       /* breaks ties: a branch is likelier the cause than the code it leads to */

static const char *const bearing_names[BEARINGS] = {"north", "north-east", "east", "south-east",
                                                    "south", "south-west", "west", "north-west"};

/* The choices that show a fault, and the good ones to compare them with. */
typedef struct {
    const Tally *tally;
    const Program *program;
    Set wrong_groups;
    bool wrong_is_towards; /* whether their wrong choices are those towards him, or those away */
    Set right_groups;      /* their right choices are those towards him */
} Contrast;

static bool depends(uint64_t changed, ChoiceCounts counts) {
    return (double)changed >= DEPENDS * (double)choice_total(counts);
}

/* A ghost that follows a plan from earlier runs does not react within one run, so a high share counts too. */
bool reacts_to_him(const Tally *tally) {
    const ChoiceCounts standard = tally->groups[GROUP_STANDARD].moves;
    return choice_total(standard) >= MIN_CHOICES &&
           (depends(tally->changed_by_position, standard) || share_towards(standard) >= PURSUES);
}

bool is_chaser(const Tally *tally) {
    const Choices *const standard = &tally->groups[GROUP_STANDARD];
    return reacts_to_him(tally) &&
           (share_towards(standard->moves) >= CHASES || share_towards(standard->on_axis) >= AIMS);
}

static bool is_above(ChoiceCounts counts, double bound) {
    return choice_total(counts) >= MIN_CHOICES && share_towards(counts) >= bound;
}

static bool is_below(ChoiceCounts counts, double bound) {
    return choice_total(counts) >= MIN_CHOICES && share_towards(counts) <= bound;
}

static double count_feature(const Tally *tally, const Set *groups, bool towards, RunFeature feature, int pc) {
    double count = 0;
    FOR_EACH(group, groups)
        count += tally->groups[group].features[towards][feature][pc];
    return count;
}

int commonest_request(const Tally *tally) {
    int best = 0;
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
        if (tally->requests[pc] > tally->requests[best])
            best = pc;
    return best;
}

/* A conditional branch or a computation can be the cause of a choice; a plain jump or an interrupt cannot. */
static bool can_be_cause(const Instruction *instruction) {
    if (constant_target(instruction) >= 0)
        return fixed_jump_target(instruction) < 0;
    return computes(instruction);
}

/* Returns the address with the highest Ochiai score, which is high for a feature that the wrong choices have
 * and the right ones lack. If none stands out, it returns the commonest request. */
static int blame(Contrast contrast) {
    const Tally *const tally = contrast.tally;
    const bool towards = contrast.wrong_is_towards;
    const double wrong = count_feature(tally, &contrast.wrong_groups, towards, FEATURE_RAN, 0);
    const double right = count_feature(tally, &contrast.right_groups, true, FEATURE_RAN, 0);
    double best_score = CLEAR_MARGIN * NEUTRAL_SCORE;
    int best = commonest_request(tally);
    for (int pc = 0; pc < contrast.program->length && wrong > 0 && right > 0; pc++)
        for (RunFeature feature = 0; feature < FEATURE_KINDS; feature++) {
            const Instruction *const instruction = &contrast.program->code[pc];
            const double failing = count_feature(tally, &contrast.wrong_groups, towards, feature, pc) / wrong;
            const double passing = count_feature(tally, &contrast.right_groups, true, feature, pc) / right;
            const double bonus = is_branch(instruction) ? BRANCH_BONUS : 1;
            const double score = failing > 0 ? failing / sqrt(failing + passing) * bonus : 0;
            if (can_be_cause(instruction) && score > best_score) {
                best_score = score;
                best = pc;
            }
        }
    return best;
}

__attribute__((format(printf, 4, 5))) static void add_fault(BehaviourFaults *faults, CheckId check,
                                                            Contrast contrast, const char *format, ...) {
    const Example *example = NULL;
    Example smallest = {0};
    FOR_EACH(group, &contrast.wrong_groups) {
        const Example *const other = &contrast.tally->groups[group].examples[contrast.wrong_is_towards];
        keep_smaller(&smallest, other);
        if (smallest.game == other->game && same_moment(smallest.moment, other->moment))
            example = other;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    PUSH(*faults,
         (BehaviourFault){
             .check = check, .pc = blame(contrast), .example = example, .message = text_take(&message)});
}

/* Finds the bearings on which the ghost turns away, if it pursues him on others. */
static void judge_bearings(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    Contrast contrast = {.tally = tally, .program = program};
    ChoiceCounts wrong = {0};
    ChoiceCounts right = {0};
    Text names = {0};
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const Choices *const choices = &tally->groups[GROUP_BEARING + bearing];
        const bool turns_away = is_below(choices->on_axis, TURNS_AWAY);
        if (!turns_away && !is_above(choices->on_axis, PURSUES))
            continue;
        set_add(turns_away ? &contrast.wrong_groups : &contrast.right_groups, GROUP_BEARING + bearing);
        add_counts(turns_away ? &wrong : &right, choices->on_axis);
        if (turns_away)
            text_printf(&names, "%s%s", names.length ? " or " : "", bearing_names[bearing]);
    }
    if (names.length && set_size(&contrast.right_groups))
        add_fault(faults, CHECK_ONE_SIDED, contrast,
                  "it turns away when he is to the %s: on the longer axis, %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%% on its good bearings",
                  names.bytes, 100 * share_towards(wrong), choice_total(wrong), 100 * share_towards(right));
    text_free(&names);
}

/* A frightened ghost near him should not come closer. */
static void judge_fright(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const Choices *const fright = &tally->groups[GROUP_FRIGHT_NEAR];
    const bool aims_as_usual =
        !depends(tally->changed_by_fright, fright->moves) && is_above(fright->on_axis, PURSUES);
    if (!aims_as_usual && !is_above(fright->moves, PURSUES))
        return;
    const Contrast contrast = {.tally = tally,
                               .program = program,
                               .wrong_groups = set_of(GROUP_FRIGHT_NEAR),
                               .wrong_is_towards = true};
    add_fault(faults, CHECK_IGNORES_FRIGHT, contrast,
              "it comes to him while it can be eaten: %.0f%% of %" PRIu64
              " choices within %d squares go towards him, and fright changes %.0f%% of them",
              100 * share_towards(fright->moves), choice_total(fright->moves), NEAR,
              100 * (double)tally->changed_by_fright / (double)choice_total(fright->moves));
}

static Contrast contrast_of(const Tally *tally, const Program *program, ChoiceGroup wrong,
                            ChoiceGroup right) {
    return (Contrast){.tally = tally,
                      .program = program,
                      .wrong_groups = set_of((int)wrong),
                      .right_groups = set_of((int)right)};
}

/* An invisible ghost flees if its share is much worse than the standard one, and nearer to that in fright. */
static void judge_invisibility(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts invisible = tally->groups[GROUP_INVISIBLE].moves;
    const double standard = share_towards(tally->groups[GROUP_STANDARD].moves);
    const double halfway = (standard + share_towards(tally->groups[GROUP_FRIGHT].moves)) / 2;
    if (depends(tally->changed_by_invisibility, invisible) &&
        is_below(invisible, MIN(standard - MUCH_WORSE, halfway)))
        add_fault(faults, CHECK_FLEES_WHEN_INVISIBLE,
                  contrast_of(tally, program, GROUP_INVISIBLE, GROUP_STANDARD),
                  "it takes vitality 2 for fright, though it cannot be eaten then: %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%%",
                  100 * share_towards(invisible), choice_total(invisible), 100 * standard);
}

/* The address of the test that most often misread the sign of a difference (see analysis/shadow.c), or -1.
 * Such a test is a surer cause than any that blame() finds. */
static int misread_sign(const Tally *tally) {
    const Symptom *best = NULL;
    for (size_t i = 0; i < tally->symptoms.count; i++) {
        const Symptom *const symptom = &tally->symptoms.items[i];
        if (symptom->check == CHECK_FAR_AWAY && (!best || symptom->seen.times > best->seen.times))
            best = symptom;
    }
    return best ? best->pc : -1;
}

/* A signed byte ends at 127, so a chaser may go wrong only at larger distances or coordinates. */
static void judge_distance(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts usual = tally->groups[GROUP_STANDARD].on_axis;
    const int misread = misread_sign(tally);
    const double much_worse = share_towards(usual) - MUCH_WORSE;
    /* A misread sign on one axis spoils only half of the choices, so if one was seen, less is needed. */
    const double far_bound = misread >= 0 ? MAX(TURNS_AWAY, much_worse) : TURNS_AWAY;
    const bool fails_far = is_below(tally->groups[GROUP_FAR].on_axis, far_bound);
    const bool fails_outer = is_below(tally->groups[GROUP_OUTER].on_axis, MIN(CHANCE, much_worse));
    if (!is_above(usual, CHASES) || (!fails_far && !fails_outer))
        return;
    const ChoiceGroup group = fails_far ? GROUP_FAR : GROUP_OUTER;
    const ChoiceCounts counts = tally->groups[group].on_axis;
    add_fault(faults, CHECK_FAR_AWAY, contrast_of(tally, program, group, GROUP_STANDARD),
              "it goes the wrong way %s: on the longer axis, %.0f%% of %" PRIu64
              " choices go towards him, against %.0f%% otherwise",
              fails_far ? "from 128 squares off" : "beyond coordinate 127", 100 * share_towards(counts),
              choice_total(counts), 100 * share_towards(usual));
    if (misread >= 0)
        faults->items[faults->count - 1].pc = misread;
}

/* The later ghosts fail if their share is much worse. If the first ones seldom err, it is enough that it is
 * worse, with many times the errors: 85% against 98%, say. */
static void judge_index(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts first = tally->groups[GROUP_FIRST].moves;
    const ChoiceCounts later = tally->groups[GROUP_LATER].moves;
    const double by_points = share_towards(first) - MUCH_WORSE;
    const double by_ratio =
        MIN(1 - MANY_TIMES_THE_ERRORS * (1 - share_towards(first)), share_towards(first) - WORSE);
    if (is_above(first, CHASES) && is_below(later, MAX(by_points, by_ratio)))
        add_fault(faults, CHECK_HIGH_INDEX, contrast_of(tally, program, GROUP_LATER, GROUP_FIRST),
                  "ghosts from index %d on do much worse: %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%% for the first ones",
                  FIRST_GHOSTS, 100 * share_towards(later), choice_total(later), 100 * share_towards(first));
}

BehaviourFaults find_faults(const Tally *tally, const Program *program) {
    BehaviourFaults faults = {0};
    if (!reacts_to_him(tally))
        return faults;
    judge_bearings(&faults, tally, program);
    judge_distance(&faults, tally, program);
    judge_index(&faults, tally, program);
    if (is_chaser(tally)) {
        judge_fright(&faults, tally, program);
        judge_invisibility(&faults, tally, program);
    }
    return faults;
}
