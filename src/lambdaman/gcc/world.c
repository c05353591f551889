#include "lambdaman/gcc/world.h"

#include <string.h>

static Value pair(Heap *heap, Value first, Value second) {
    return heap_pair(heap, TAG_PAIR, first, second);
}

static Value integers(Heap *heap, int first, int second) {
    return pair(heap, from_integer(first), from_integer(second));
}

static Value encode_row(Heap *heap, const Game *game, int y) {
    const Maze *const maze = game->setup.maze;
    Value row = 0;
    for (int x = maze->width; x-- > 0;) /* the fruit place reads 4 with or without the fruit */
        row = pair(
            heap, from_integer(maze->squares[y][x] == SQUARE_FRUIT ? SQUARE_FRUIT : game->view.squares[y][x]),
            row);
    return row;
}

static bool update_map(Machine *machine, EncodedMap *map, const Game *game) {
    const Maze *const maze = game->setup.maze;
    bool stale[MAX_SIDE];
    size_t pairs = (size_t)maze->height;
    for (int y = 0; y < maze->height; y++) {
        stale[y] = !map->encoded || memcmp(map->eaten[y], game->eaten[y], sizeof map->eaten[y]) != 0;
        pairs += stale[y] ? (size_t)maze->width : 0;
    }
    if (!machine_reserve(machine, 2 * pairs))
        return false;
    Value old = machine->kept[KEPT_MAP];
    Value *link = &machine->kept[KEPT_MAP];
    for (int y = 0; y < maze->height; y++) {
        const Value *const old_pair = to_words(old, TAG_PAIR);
        *link = pair(&machine->heap, stale[y] ? encode_row(&machine->heap, game, y) : old_pair[0], 0);
        link = &to_words(*link, TAG_PAIR)[1];
        if (map->encoded)
            old = old_pair[1];
        if (stale[y])
            memcpy(map->eaten[y], game->eaten[y], sizeof map->eaten[y]);
    }
    map->encoded = true;
    map->squares_eaten = game->status.squares_eaten;
    return true;
}

/* (first, (x, y), rest) */
static Value encode_actor(Heap *heap, int first, Pose pose, Value rest) {
    return pair(heap, from_integer(first), pair(heap, integers(heap, pose.x, pose.y), rest));
}

bool encode_world(Machine *machine, EncodedMap *map, const Game *game) {
    const Status *const status = &game->status;
    const View *const view = &game->view;
    map->encoded &= map->squares_set == status->squares_set;
    map->squares_set = status->squares_set;
    const bool current = map->encoded && map->squares_eaten == status->squares_eaten;
    if (!current && !update_map(machine, map, game))
        return false;
    if (!machine_reserve(machine, 8 * (size_t)view->ghost_count + 16))
        return false;
    Heap heap = machine->heap; /* a copy that the compiler can keep in registers */
    Value ghosts = 0;
    for (int ghost = view->ghost_count; ghost-- > 0;) {
        const Pose pose = view->ghosts[ghost];
        ghosts = pair(&heap, encode_actor(&heap, pose.vitality, pose, from_integer(pose.direction)), ghosts);
    }
    const Value lives_and_score = pair(&heap, from_integer(status->lives), from_integer(status->score));
    const Value lambdaman =
        encode_actor(&heap, game_fright_left(game), view->lambdaman,
                     pair(&heap, from_integer(view->lambdaman.direction), lives_and_score));
    const Value fruit = from_integer(status->fruit ? game_fruit_end(game) - status->tick : 0);
    machine->kept[KEPT_WORLD] =
        pair(&heap, machine->kept[KEPT_MAP], pair(&heap, lambdaman, pair(&heap, ghosts, fruit)));
    machine->heap = heap;
    return true;
}

static Value encode_operand(Heap *heap, Operand operand, Role role) {
    if (role == ROLE_TARGET || role == ROLE_INTERRUPT)
        return from_integer(operand.value);
    if (operand.kind == OPERAND_PC)
        return integers(heap, OPERAND_REGISTER, REGISTER_COUNT);
    return integers(heap, operand.kind, operand.value);
}

static Value encode_program(Heap *heap, const Program *program) {
    Value list = 0;
    for (int address = program->length; address-- > 0;) {
        const Instruction *const instruction = &program->code[address];
        const OpcodeInfo *const info = &opcodes[instruction->opcode];
        Value operands = 0;
        for (int i = info->operand_count; i-- > 0;)
            operands = pair(heap, encode_operand(heap, instruction->operands[i], info->roles[i]), operands);
        list = pair(heap, pair(heap, from_integer(instruction->opcode), operands), list);
    }
    return list;
}

bool encode_programs(Machine *machine, const Game *game) {
    enum { PAIRS_PER_PROGRAM = MAX_INSTRUCTIONS * (2 + 2 * MAX_OPERANDS) };
    const int count = MIN(game->setup.program_count, game->view.ghost_count);
    if (!machine_reserve(machine, 2 * ((size_t)count * PAIRS_PER_PROGRAM + MAX_GHOSTS)))
        return false;
    Value programs[MAX_GHOSTS] = {0};
    for (int i = 0; i < count; i++)
        programs[i] = encode_program(&machine->heap, game->setup.programs[i]);
    Value list = 0;
    for (int ghost = game->view.ghost_count; ghost-- > 0;)
        list = pair(&machine->heap, programs[ghost % game->setup.program_count], list);
    machine->kept[KEPT_PROGRAMS] = list;
    return true;
}
