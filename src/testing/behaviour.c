/* The bounds are wide apart, and need some tens of choices, so that chance alone does not cross them. */
#include "testing/behaviour.h"

#include <inttypes.h>
#include <math.h>

enum { ENOUGH = 20 };

#define SWAYED 0.15 /* of the choices, those that change when he is moved */
#define CHASES 0.65
#define PURSUES 0.75
#define AIMS 0.9
#define TURNS_AWAY 0.35
#define MUCH_WORSE 0.2

const char *const bearing_names[BEARINGS] = {"north", "north-east", "east", "south-east",
                                             "south", "south-west", "west", "north-west"};

/* Choices that are wrong, beside those that are right. */
typedef struct {
    const Tally *tally;
    const Program *program;
    Set wrong_groups;
    bool towards; /* what the wrong ones did */
    Set right_groups;
} Case;

/* One that follows a plan from earlier runs is not swayed at once, but its share gives it away. */
bool heeds_him(const Tally *tally) {
    return tally->tried >= ENOUGH && ((double)tally->swayed >= SWAYED * (double)tally->tried ||
                                      share_of(tally->groups[GROUP_STANDARD].share) >= PURSUES);
}

bool is_chaser(const Tally *tally) {
    const Choices *const standard = &tally->groups[GROUP_STANDARD];
    return heeds_him(tally) && (share_of(standard->share) >= CHASES || share_of(standard->along) >= AIMS);
}

static bool is_above(ChoiceCounts share, double bound) {
    return share_size(share) >= ENOUGH && share_of(share) >= bound;
}

static bool is_below(ChoiceCounts share, double bound) {
    return share_size(share) >= ENOUGH && share_of(share) <= bound;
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
        best = tally->requests[pc] > tally->requests[best] ? pc : best;
    return best;
}

/* Ochiai's score: high for a feature that the wrong choices have, and the right ones lack. It must clearly
 * beat that of address 0, which every run has. Of equals, a branch is likelier the cause than what follows
 * from it. */
static int blame(Case matter) {
    const double wrong = count_feature(matter.tally, &matter.wrong_groups, matter.towards, FEATURE_RAN, 0);
    const double right = count_feature(matter.tally, &matter.right_groups, true, FEATURE_RAN, 0);
    double best_score = 1.1 * sqrt(0.5);
    int best = commonest_request(matter.tally);
    for (int pc = 0; pc < matter.program->length && wrong > 0 && right > 0; pc++)
        for (RunFeature feature = 0; feature < FEATURE_KINDS; feature++) {
            const Instruction *const instruction = &matter.program->code[pc];
            const double failing =
                count_feature(matter.tally, &matter.wrong_groups, matter.towards, feature, pc) / wrong;
            const double passing =
                count_feature(matter.tally, &matter.right_groups, true, feature, pc) / right;
            const double score =
                failing > 0 ? failing / sqrt(failing + passing) * (is_branch(instruction) ? 1.02 : 1) : 0;
            const bool decides = constant_target(instruction) >= 0 ? fixed_jump_target(instruction) < 0
                                                                   : computes(instruction);
            if (decides && score > best_score) {
                best_score = score;
                best = pc;
            }
        }
    return best;
}

__attribute__((format(printf, 4, 5))) static void add_fault(BehaviourFaults *faults, CheckId check,
                                                            Case matter, const char *format, ...) {
    const Example *example = NULL;
    Example smallest = {0};
    FOR_EACH(group, &matter.wrong_groups) {
        const Example *const other = &matter.tally->groups[group].examples[matter.towards];
        keep_smaller(&smallest, other);
        example =
            smallest.game == other->game && same_moment(smallest.moment, other->moment) ? other : example;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    PUSH(*faults, (BehaviourFault){check, blame(matter), example, text_take(&message)});
}

static void judge_bearings(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    Case matter = {tally, program};
    ChoiceCounts shares[2] = {{0}};
    Text names = {0};
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const Choices *const choices = &tally->groups[GROUP_BEARING + bearing];
        const bool turns_away = is_below(choices->along, TURNS_AWAY);
        if (!turns_away && !is_above(choices->along, PURSUES))
            continue;
        set_add(turns_away ? &matter.wrong_groups : &matter.right_groups, GROUP_BEARING + bearing);
        shares[turns_away].towards += choices->along.towards;
        shares[turns_away].away += choices->along.away;
        if (turns_away)
            text_printf(&names, "%s%s", names.length ? " or " : "", bearing_names[bearing]);
    }
    if (names.length && set_size(&matter.right_groups))
        add_fault(faults, CHECK_ONE_SIDED, matter,
                  "it turns away when he is to the %s: on the longer axis, %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%% on its good bearings",
                  names.bytes, 100 * share_of(shares[1]), share_size(shares[1]), 100 * share_of(shares[0]));
    text_free(&names);
}

static void judge_vitality(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts fright = tally->groups[GROUP_FRIGHT_NEAR].share;
    const ChoiceCounts invisible = tally->groups[GROUP_INVISIBLE].share;
    const double standard = share_of(tally->groups[GROUP_STANDARD].share);
    const bool is_unmoved = (double)tally->frightened < SWAYED * (double)share_size(fright) &&
                            is_above(tally->groups[GROUP_FRIGHT_NEAR].along, PURSUES);
    if (is_unmoved || is_above(fright, PURSUES))
        add_fault(faults, CHECK_IGNORES_FRIGHT, (Case){tally, program, set_of(GROUP_FRIGHT_NEAR), true},
                  "it comes to him while it can be eaten: %.0f%% of %" PRIu64
                  " choices within %d squares go towards him, and fright changes %.0f%% of them",
                  100 * share_of(fright), share_size(fright), NEAR,
                  100 * (double)tally->frightened / (double)share_size(fright));
    if ((double)tally->hiding >= SWAYED * (double)share_size(invisible) &&
        is_below(invisible,
                 MIN(standard - MUCH_WORSE, (standard + share_of(tally->groups[GROUP_FRIGHT].share)) / 2)))
        add_fault(faults, CHECK_FLEES_WHEN_INVISIBLE,
                  (Case){tally, program, set_of(GROUP_INVISIBLE), false, set_of(GROUP_STANDARD)},
                  "it takes vitality 2 for fright, though it cannot be eaten then: %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%%",
                  100 * share_of(invisible), share_size(invisible), 100 * standard);
}

/* A test of a sign that was seen to go wrong is a surer culprit than any statistic. Returns the commonest, or
 * -1. */
static int misread_sign(const Tally *tally) {
    const Symptom *best = NULL;
    for (size_t i = 0; i < tally->symptoms.count; i++) {
        const Symptom *const symptom = &tally->symptoms.items[i];
        if (symptom->check == CHECK_FAR_AWAY && (!best || symptom->sightings.times > best->sightings.times))
            best = symptom;
    }
    return best ? best->pc : -1;
}

static void judge_distance(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts usual = tally->groups[GROUP_STANDARD].along;
    const int misread = misread_sign(tally);
    /* A slip on one axis spoils only half of the choices, which is enough if its cause was seen. */
    const double far_bound = misread >= 0 ? MAX(TURNS_AWAY, share_of(usual) - MUCH_WORSE) : TURNS_AWAY;
    const ChoiceGroup group = is_below(tally->groups[GROUP_FAR].along, far_bound) ? GROUP_FAR : GROUP_OUTER;
    const ChoiceCounts share = tally->groups[group].along;
    if (!is_below(share, group == GROUP_FAR ? far_bound : MIN(0.5, share_of(usual) - MUCH_WORSE)) ||
        !is_above(usual, CHASES))
        return;
    add_fault(faults, CHECK_FAR_AWAY,
              (Case){tally, program, set_of((int)group), false, set_of(GROUP_STANDARD)},
              "it goes the wrong way %s: on the longer axis, %.0f%% of %" PRIu64
              " choices go towards him, against %.0f%% otherwise",
              group == GROUP_FAR ? "from 128 squares off" : "beyond coordinate 127", 100 * share_of(share),
              share_size(share), 100 * share_of(usual));
    if (misread >= 0)
        faults->items[faults->count - 1].pc = misread;
}

/* Much worse is by many points or, where the first ones seldom err, four times as often. */
static void judge_index(BehaviourFaults *faults, const Tally *tally, const Program *program) {
    const ChoiceCounts first = tally->groups[GROUP_FIRST].share;
    const ChoiceCounts later = tally->groups[GROUP_LATER].share;
    const double by_points = share_of(first) - MUCH_WORSE;
    const double by_ratio = MIN(1 - 4 * (1 - share_of(first)), share_of(first) - MUCH_WORSE / 2);
    if (is_above(first, CHASES) && is_below(later, MAX(by_points, by_ratio)))
        add_fault(faults, CHECK_HIGH_INDEX,
                  (Case){tally, program, set_of(GROUP_LATER), false, set_of(GROUP_FIRST)},
                  "ghosts from index %d on do much worse: %.0f%% of %" PRIu64
                  " choices go towards him, against %.0f%% for the first ones",
                  FIRST_GHOSTS, 100 * share_of(later), share_size(later), 100 * share_of(first));
}

BehaviourFaults find_faults(const Tally *tally, const Program *program) {
    BehaviourFaults faults = {0};
    if (!heeds_him(tally))
        return faults;
    judge_bearings(&faults, tally, program);
    judge_distance(&faults, tally, program);
    judge_index(&faults, tally, program);
    if (is_chaser(tally))
        judge_vitality(&faults, tally, program);
    return faults;
}
