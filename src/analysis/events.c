#include "analysis/events.h"

#include "analysis/circling.h"
#include "analysis/shadow.h"

static bool is_first(const Instruction *instruction, int pc) {
    (void)instruction;
    return pc == 0;
}

static bool may_wrap(const Instruction *instruction, int pc) {
    (void)pc;
    return can_wrap(instruction);
}

static bool is_any_interrupt(const Instruction *instruction, int pc) {
    (void)pc;
    return instruction->opcode == OP_INT;
}

static bool is_request(const Instruction *instruction, int pc) {
    (void)pc;
    return is_interrupt(instruction, INT_REQUEST);
}

static bool may_misuse(const Instruction *instruction, int pc) {
    (void)pc;
    return is_branch(instruction) || instruction->opcode == OP_INT || instruction->opcode == OP_SUB;
}

static bool has_spent_budget(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return context->cpu->end == RUN_BUDGET;
}

static bool has_faulted(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return is_fault(context->cpu->end);
}

static bool is_overruled(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return game_overrules(context->game, context->ghost);
}

static bool begins_choice(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    const Pose pose = context->game->view.ghosts[context->ghost];
    return context->cpu->steps == 0 &&
           has_choice(context->game->setup.maze->exits[pose.y][pose.x], pose.direction);
}

static bool wraps(const EventContext *context, Occurrence *occurrence) {
    const Cpu *const cpu = context->cpu;
    occurrence->value = unwrapped_result(&context->program->code[cpu->pc], cpu->pc, cpu->cells);
    return occurrence->value != (uint8_t)occurrence->value;
}

static bool reads_unwritten(const EventContext *context, Occurrence *occurrence) {
    occurrence->value = context->unwritten_cell;
    return context->unwritten_cell != NO_CELL;
}

static bool is_this_misuse(const EventContext *context, Occurrence *occurrence) {
    const bool is_this = context->misuse.check == occurrence->check;
    *occurrence = context->misuse;
    return is_this;
}

static bool requests_no_direction(const EventContext *context, Occurrence *occurrence) {
    occurrence->value = context->cpu->cells[CELL_A];
    return occurrence->value >= DIRECTION_COUNT;
}

static void describe_bad_direction(Text *out, const Program *program, Occurrence occurrence) {
    (void)program;
    text_printf(out, "this requests %d, which is no direction, and so is ignored", occurrence.value);
}

static bool would_circle(const EventContext *context, Occurrence *occurrence) {
    occurrence->value =
        context->cpu->steps ? 0 : circling_length(context->game, context->ghost, context->code);
    return occurrence->value;
}

static void describe_circling(Text *out, const Program *program, Occurrence occurrence) {
    (void)program;
    text_printf(out, "if he stayed where he is, it would go round one loop of %d moves for ever",
                occurrence.value);
}

static bool has_caught_him(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return context->game->status.happened & HAPPENED_DEATH && game_met(context->game, context->ghost);
}

static bool was_eaten(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return context->game->status.happened & HAPPENED_EATEN && game_met(context->game, context->ghost);
}

static bool fright_has_begun(const EventContext *context, Occurrence *occurrence) {
    (void)occurrence;
    return context->game->status.happened & HAPPENED_FRIGHT;
}

const Event events[EVENT_COUNT] = {
    [EVENT_BUDGET] = {.name = "budget",
                      .help = "a run has spent its 1024 instructions",
                      .time = AT_RUN_END,
                      .happens = has_spent_budget,
                      .reporting = REPORT_BY_OWN_RULE},
    [EVENT_FAULT] = {.name = "fault",
                     .help = "a run has divided by zero, or gone past the last instruction",
                     .time = AT_RUN_END,
                     .happens = has_faulted,
                     .reporting = REPORT_BY_OWN_RULE},
    [EVENT_OVERRULED] = {.name = "overruled",
                         .help = "a run has ended with a request that is illegal",
                         .time = AT_RUN_END,
                         .happens = is_overruled},
    [EVENT_END] = {.name = "end",
                   .help = "a run has ended in any way, and the ghost is about to move",
                   .time = AT_RUN_END},
    [EVENT_CHOICE] = {.name = "choice",
                      .help = "a run begins that has more than one legal move",
                      .time = BEFORE_INSTRUCTION,
                      .can_happen_at = is_first,
                      .happens = begins_choice},
    [EVENT_WRAP] = {.name = "wrap",
                    .help = "arithmetic has wrapped round",
                    .time = AFTER_INSTRUCTION,
                    .can_happen_at = may_wrap,
                    .happens = wraps},
    /* Its traps differ from ghost to ghost; see stops/writes.h. */
    [EVENT_UNINIT] = {.name = "uninit",
                      .help = "an instruction has read memory that was never written",
                      .time = AFTER_INSTRUCTION,
                      .happens = reads_unwritten},
    [EVENT_INT] = {.name = "int",
                   .help = "'int N' is about to run; with no N, any interrupt",
                   .time = BEFORE_INSTRUCTION,
                   .can_happen_at = is_any_interrupt},
    /* Each assert has its own traps and test; see stops/asserts.h. */
    [EVENT_ASSERT] =
        {.name = "failed-assert",
         .help = "an assert in the source has failed; this replaces the stop that each makes by itself",
         .time = BEFORE_INSTRUCTION,
         .reporting = REPORT_BY_OWN_RULE},
    [EVENT_WRONG_KIND] = {.name = "wrong-kind",
                          .help = "an interrupt or a comparison is about to take the wrong kind of value",
                          .time = BEFORE_INSTRUCTION,
                          .can_happen_at = may_misuse,
                          .happens = is_this_misuse,
                          .describe = format_misuse,
                          .reporting = REPORT_ALWAYS,
                          .follows_kinds = true,
                          .is_static_too = true},
    [EVENT_BAD_DIRECTION] = {.name = "bad-direction",
                             .help = "a direction above 3 is about to be requested",
                             .time = BEFORE_INSTRUCTION,
                             .can_happen_at = is_request,
                             .happens = requests_no_direction,
                             .describe = describe_bad_direction,
                             .reporting = REPORT_ALWAYS,
                             .is_static_too = true},
    /* It is reported only if usual, because one subroutine may serve both axes. */
    [EVENT_MIXED_AXES] = {.name = "mixed-axes",
                          .help = "an x is about to be compared with, or taken from, a y",
                          .time = BEFORE_INSTRUCTION,
                          .can_happen_at = may_misuse,
                          .happens = is_this_misuse,
                          .describe = format_misuse,
                          .reporting = REPORT_IF_USUAL,
                          .follows_kinds = true},
    [EVENT_WRAPPED_COMPARE] = {.name = "wrapped-compare",
                               .help =
                                   "a difference that has wrapped round is about to be used as a distance",
                               .time = BEFORE_INSTRUCTION,
                               .can_happen_at = may_misuse,
                               .happens = is_this_misuse,
                               .describe = format_misuse,
                               .reporting = REPORT_ALWAYS,
                               .follows_kinds = true},
    [EVENT_CIRCLING] = {.name = "circling",
                        .help = "if Lambda-Man stayed still, the ghost would circle for ever",
                        .time = BEFORE_INSTRUCTION,
                        .can_happen_at = is_first,
                        .happens = would_circle,
                        .describe = describe_circling,
                        .reporting = REPORT_BY_OWN_RULE},
    [EVENT_DEATH] = {.name = "death",
                     .help = "a ghost has caught Lambda-Man",
                     .time = AT_TICK_END,
                     .happens = has_caught_him},
    [EVENT_EATEN] = {.name = "eaten",
                     .help = "Lambda-Man has eaten a ghost",
                     .time = AT_TICK_END,
                     .happens = was_eaten},
    [EVENT_FRIGHT] = {.name = "fright",
                      .help = "Lambda-Man has eaten a power pill",
                      .time = AT_TICK_END,
                      .happens = fright_has_begun},
};

EventContext event_context(const Game *game, int ghost, const Code *code) {
    return (EventContext){.game = game,
                          .ghost = ghost,
                          .cpu = &game->ghosts[ghost].cpu,
                          .program = game_program(game, ghost),
                          .code = code,
                          .misuse = {.check = NO_CHECK},
                          .unwritten_cell = NO_CELL};
}

bool event_happens(EventId event, const EventContext *context, Occurrence *occurrence) {
    *occurrence = (Occurrence){.check = (int)event, .pc = context->cpu->pc, .used_at = context->cpu->pc};
    return !events[event].happens || events[event].happens(context, occurrence);
}
