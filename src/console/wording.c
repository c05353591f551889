#include "console/wording.h"

#include <inttypes.h>

#include "console/naming.h"
#include "debug/why.h"
#include "timeline/value_trace.h"

const char *const tracing_names[TRACING_COUNT] = {"all", "selected", "none"};

static void explain_ghost_interrupt(Text *out, int number, const Step *step) {
    const uint8_t *const answers = step->answers;
    if (step->cell == NO_CELL)
        text_printf(out, "no ghost %d: nothing", step->given[CELL_A]);
    else if (number == INT_STATE)
        text_printf(out, "ghost %d: %s, %s", step->given[CELL_A], vitality_names[answers[CELL_A]],
                    direction_names[answers[CELL_B]]);
    else
        text_printf(out, "ghost %d %s %d,%d", step->given[CELL_A], number == INT_HOME ? "starts at" : "is at",
                    answers[CELL_A], answers[CELL_B]);
}

static void explain_interrupt(Text *out, int number, const Step *step) {
    const int a = step->given[CELL_A];
    if (number == INT_REQUEST && a < DIRECTION_COUNT)
        text_printf(out, "request %s", direction_names[a]);
    else if (number == INT_REQUEST)
        text_printf(out, "request %d: ignored", a);
    else if (number == INT_SQUARE)
        text_printf(out, "square %d,%d: %s", a, step->given[CELL_B], square_names[step->answers[CELL_A]]);
    else if (number == INT_INDEX)
        text_printf(out, "my index: %d", step->result);
    else if (interrupts[number].in[CELL_A] == MEANS_GHOST)
        explain_ghost_interrupt(out, number, step);
    else if (step->cell != NO_CELL)
        text_printf(out, "Lambda-Man is at %d,%d", step->answers[CELL_A], step->answers[CELL_B]);
    else
        text_printf(out, number == INT_PRINT ? "%s" : "no %s: nothing", interrupts[number].name);
}

/* Division and the operations on bits see a negative number as its byte, so they show both. */
static void explain_operand(Text *out, const Instruction *instruction, const Step *step, int index) {
    const ValueTag sign = {.is_negative = step->operands[index].tag.is_negative};
    if (can_wrap(instruction) || instruction->opcode == OP_MOV)
        text_printf(out, "%d", signed_value(step->values[index], sign));
    else
        format_tagged(out, step->values[index], sign);
}

static void explain_operation(Text *out, const Program *program, const Step *step) {
    const Instruction *const instruction = &program->code[step->pc];
    const OpcodeInfo *const info = &opcodes[instruction->opcode];
    if (step->cell == NO_CELL) {
        text_add(out, "division by zero");
        return;
    }
    if (instruction->operands[0].kind == OPERAND_INDIRECT) {
        format_cell(out, program, step->cell);
        text_add(out, ": ");
    }
    explain_operand(out, instruction, step, 0);
    if (instruction->opcode != OP_MOV && info->operand_count == 2) {
        text_printf(out, " %s ", info->sign);
        explain_operand(out, instruction, step, 1);
    }
    text_add(out, " -> ");
    format_tagged(out, step->result, step->result_tags[0]);
}

/* A branch compares bytes, so a negative value is shown as both. */
static void explain_test(Text *out, const Step *step, const char *sign, const int *offsets) {
    format_tagged(out, step->values[1] + offsets[0], step->operands[1].tag);
    text_printf(out, " %s ", sign);
    format_tagged(out, step->values[2] + offsets[1], step->operands[2].tag);
    text_add(out, "? ");
}

static void explain_jump(Text *out, const Program *program, const Step *step) {
    if (step->kind == STEP_CALL)
        text_add(out, "call ");
    else
        text_add(out, step->kind == STEP_RETURN ? "return to " : "jump to ");
    format_address(out, program, step->next);
}

static bool takes_branch(const Instruction *instruction, const Step *step) {
    return isa_compare(instruction->opcode, step->values[1], step->values[2]);
}

void explain_step(Text *out, const Program *program, const Step *step) {
    const Instruction *const instruction = &program->code[step->pc];
    const Position *const position = &program->positions[step->pc];
    if (instruction->opcode == OP_HLT) {
        text_add(out, "ends the run");
    } else if (instruction->opcode == OP_INT) {
        explain_interrupt(out, instruction->operands[0].value, step);
    } else if (position->form == FORM_TEST) {
        explain_test(out, step, operators[position->comparison].sign, position->offsets);
        text_add(out, takes_branch(instruction, step) != position->inverted ? "yes" : "no");
    } else if ((position->form == FORM_CALL || position->form == FORM_TAIL_CALL) && !writes_pc(instruction)) {
        text_printf(out, "will return to %d", step->result);
    } else if (is_branch(instruction) && fixed_jump_target(instruction) < 0) {
        explain_test(out, step, opcodes[instruction->opcode].sign, (const int[]){0, 0});
        text_add(out, takes_branch(instruction, step) ? "taken" : "not taken");
    } else if (is_branch(instruction) || writes_pc(instruction)) {
        explain_jump(out, program, step);
    } else {
        explain_operation(out, program, step);
    }
}

void explain_end(Text *out, const Recording *recording) {
    const Program *const program = recording->program;
    if (recording->end != RUN_BUDGET) {
        static const char *const ends[] = {[RUN_HALTED] = "halted",
                                           [RUN_DIVIDED_BY_ZERO] = "divided by zero",
                                           [RUN_PAST_END] = "went past the last instruction"};
        text_printf(out, "%s at ", ends[recording->end]);
        format_span(out, program, program_span(program, recording->steps[recording->count - 1].pc));
        return;
    }
    const Loop loop = recording_loop(recording);
    text_printf(out, "spent its budget of %d instructions", BUDGET);
    if (loop.head == NO_LOOP)
        return;
    text_add(out, loop.has_ended ? " after the loop at " : " in the loop at ");
    format_address(out, program, loop.head);
    text_add(out, " (");
    format_span(out, program, loop.span);
    if (loop.last_line != loop.span.line)
        text_printf(out, "-%d", loop.last_line);
    text_printf(out, ", %d time%s round)", loop.turns, plural((uint64_t)loop.turns));
}

static void explain_request(Text *out, const Recording *recording, Tense tense) {
    const Request request = request_of(recording);
    const char *const direction = direction_names[recording->request];
    const char *const verb = tense == TENSE_PAST ? "asked" : "asks";
    if (request.kind == REQUEST_NONE)
        text_printf(out, "%s for nothing, which means its own direction, %s", verb, direction);
    else if (request.kind == REQUEST_BY_USER)
        text_printf(out, "was made to ask for %s by 'set var'", direction);
    else
        text_printf(out, "%s for %s on line %s", verb, direction,
                    program_line_name(recording->program, recording->steps[request.step].pc).text);
}

static const struct {
    const char *verbs[2], *rule; /* by tense */
} rules[] = {
    [RULE_GRANTED] = {{"went", "will go"}, "a legal request is granted"},
    [RULE_DEAD_END] = {{"turned back", "will turn back"}, "in a dead end, a ghost must turn back"},
    [RULE_KEEP_GOING] = {{"kept going", "will keep going"},
                         "after an illegal request, a ghost keeps its direction if that is legal"},
    [RULE_FIRST_LEGAL] = {{"went", "will go"},
                          "if neither its request nor its direction is legal, a ghost takes the "
                          "first legal one of up, right, down, left"},
    [RULE_WALLED_IN] = {{"stayed facing", "will stay facing"},
                        "with four walls around it, a ghost stays as it is"},
};

void explain_turn(Text *out, const Recording *recording, Tense tense) {
    const Rule rule = recording->turn.rule;
    const bool open = recording->exits >> recording->request & 1;
    explain_request(out, recording, tense);
    if (rule == RULE_GRANTED)
        text_add(out, "; that is legal");
    else
        text_add(out, open ? "; that is a U-turn" : "; that is a wall");
    if (rule == RULE_FIRST_LEGAL && recording->request != recording->pose.direction)
        text_printf(out, "; straight on, %s, is a wall", direction_names[recording->pose.direction]);
    text_printf(out, "; %s %s.\n", rules[rule].verbs[tense], direction_names[recording->turn.direction]);
}

void explain_rule(Text *out, const Recording *recording) {
    text_printf(out, "Rule: %s.\n", rules[recording->turn.rule].rule);
}

void format_place(Text *out, const Program *program, int address, Span span) {
    if (program_label_before(program, address)) {
        format_address(out, program, address);
        text_add(out, " ");
    }
    text_add(out, "at ");
    format_span(out, program, span);
}

void format_value_as(Text *out, int64_t value, char format) {
    const uint64_t bits = (uint64_t)value;
    if (format == 't') {
        for (int bit = 63 - __builtin_clzll(bits | 1); bit >= 0; bit--)
            text_add(out, bits >> bit & 1 ? "1" : "0");
    } else if (format == 'x') {
        text_printf(out, "0x%" PRIx64, bits);
    } else if (format == 'z') {
        text_printf(out, "0x%02" PRIx64, bits);
    } else if (format == 'o') {
        text_printf(out, "%#" PRIo64, bits);
    } else if (format == 'u') {
        text_printf(out, "%" PRIu64, bits);
    } else if (format == 'D' && bits < DIRECTION_COUNT) {
        text_add(out, direction_names[bits]);
    } else {
        text_printf(out, "%" PRId64, value);
    }
    if (format == 'c' && value >= ' ' && value <= '~')
        text_printf(out, " '%c'", (char)value);
}

void format_cells(Text *out, const uint8_t *cells, int count, char format) {
    for (int i = 0; i < count; i++) {
        text_add(out, i ? ", " : "{");
        format_value_as(out, cells[i], format);
    }
    text_add(out, "}");
}

void format_shown(Text *out, const ShownValue *value, char format) {
    if (value->length)
        format_cells(out, value->cells, value->length, format);
    else
        format_value_as(out, value->number, format);
}

void format_code(Text *out, const Program *program, int64_t address) {
    if (address < 0 || address >= program->length) {
        text_printf(out, "<no instruction at %" PRId64 ">", address);
        return;
    }
    format_code_address(out, program, (int)address);
    text_add(out, ":  ");
    format_instruction(out, &program->code[address]);
}

void format_code_address(Text *out, const Program *program, int address) {
    text_printf(out, "%d", address);
    if (!program_label_before(program, address))
        return;
    text_add(out, " <");
    format_address(out, program, address);
    text_add(out, ">");
}

void format_sides(Text *out, Assertion assertion) {
    if (assertion.compares)
        text_printf(out, " (the sides are %" PRId64 " and %" PRId64 ")", assertion.left, assertion.right);
}

const char *stop_title(const Stop *stop) {
    if (stop->spec.temporary && (stop->spec.kind == STOP_CATCH || stop->spec.kind == STOP_BREAK))
        return stop->spec.kind == STOP_CATCH ? "Temporary catchpoint" : "Temporary breakpoint";
    return stop_kinds[stop->spec.kind].title;
}

void format_title(Text *out, const Stop *stop) {
    text_printf(out, "%s %d", stop_title(stop), stop->number);
    if (stop->spec.kind == STOP_CATCH && stop->spec.event == EVENT_INT &&
        stop->spec.interrupt != ANY_INTERRUPT)
        text_printf(out, " (int %d)", stop->spec.interrupt);
    else if (stop->spec.kind == STOP_CATCH)
        text_printf(out, " (%s)", events[stop->spec.event].name);
}

void format_display_name(Text *out, const Display *display) {
    text_printf(out, "%d: ", display->number);
    if (display->format != 'd')
        text_printf(out, "/%c ", display->format);
    text_add(out, display->text);
}

void format_display_value(Text *out, const Display *display, DisplayValue value) {
    if (value.error)
        text_printf(out, "<%s>", value.error);
    else if (display->format == 'i')
        format_code(out, value.program, value.value.number);
    else
        format_shown(out, &value.value, display->format);
}

void format_pin_place(Text *out, const Session *session, const Pin *pin) {
    const Maze *const maze = session_match(session)->maze;
    const PinPlace place = session_pin_place(session, pin);
    if (!place.known)
        text_add(out, "not in this program");
    else if (place.error)
        text_printf(out, "<%s>", place.error);
    else
        text_printf(out, "%" PRId64 ",%" PRId64 "%s", place.x, place.y,
                    maze_has_square(maze, place.x, place.y) ? "" : ", outside the maze");
}

void format_collision(Text *out, const Game *game, int ghost) {
    const Pose where = game->status.collision;
    if (game->status.happened & HAPPENED_DEATH)
        text_printf(out, "Ghost %d caught Lambda-Man at %d,%d; lives %d.\n", ghost, where.x, where.y,
                    game->status.lives);
    else
        text_printf(out, "Lambda-Man ate ghost %d at %d,%d.\n", ghost, where.x, where.y);
}
