#include "asm/procs.h"

#include "asm/blocks.h"
#include "asm/errors.h"
#include "asm/items.h"
#include "asm/names.h"
#include "asm/undefined.h"

void begin_proc(Assembly *assembly, const Token *head) {
    Pass *const pass = &assembly->pass;
    for (size_t i = 0; i < pass->blocks.count; i++)
        if (pass->blocks.items[i].keyword == KEY_PROC)
            complain_of_open_blocks(assembly, i);
    pass->proc = NONE;
    if (!open_block(assembly, head, KEY_PROC))
        return;
    if (head[1].kind != TOKEN_WORD) {
        complain_expected(assembly, head + 1, "the proc's name");
        return;
    }
    expect_end(assembly, head + 2);
    pass->proc = add_label(assembly, head + 1, SYMBOL_PROC);
}

void end_proc(Assembly *assembly, const Token *head) {
    OpenBlock block;
    if (close_block(assembly, head, KEY_PROC, &block))
        add_item(assembly, (Item){.kind = ITEM_PROC_END,
                                  .anchor = NONE,
                                  .name = NONE,
                                  .position = position_here(assembly, FORM_GLUE)});
    assembly->pass.proc = NONE;
}

static OperandValue return_cell(const Assembly *assembly, int proc) {
    return known_value(OPERAND_MEMORY, proc == NONE ? 0 : name_at(assembly, proc)->cell);
}

static int find_proc(Assembly *assembly, const Token *word) {
    if (word->kind != TOKEN_WORD) {
        complain_expected(assembly, word, "a proc's name");
        return NONE;
    }
    const int name = name_find(assembly, word, USE_TARGET);
    if (name == NONE)
        complain_of_undefined(assembly, word, USE_TARGET);
    else if (name_at(assembly, name)->kind != SYMBOL_PROC)
        complain(assembly, word, "'%.*s' is not a proc, so it has no return cell", SHOWN(*word));
    else if (expect_end(assembly, word + 1))
        return name;
    return NONE;
}

void add_call(Assembly *assembly, const Token *head) {
    const int proc = find_proc(assembly, head + 1);
    const int back = new_anchor(assembly);
    Item store = jump_item(position_here(assembly, FORM_CALL), back);
    Item jump = jump_item(store.position, NONE);
    set_operand(&store, 0, return_cell(assembly, proc), head->column);
    if (proc != NONE)
        set_operand(&jump, 1, name_use(assembly, proc, head + 1, USE_TARGET), head[1].column);
    jump.name = proc;
    add_item(assembly, store);
    add_item(assembly, jump);
    add_item(assembly, (Item){.kind = ITEM_ANCHOR, .anchor = back, .name = NONE, .is_return_point = true});
}

bool add_tail_call(Assembly *assembly, Item jump) {
    const int from = assembly->pass.proc;
    const int to = jump.position.symbols[1];
    if (from == NONE || to == NONE || to == from || !name_at(assembly, to)->returned ||
        jump.instruction.operands[1].kind == OPERAND_MEMORY)
        return false;
    name_at(assembly, from)->returns = true;
    jump.position.form = FORM_TAIL_CALL;
    jump.name = to;
    Item store = instruction_item(OP_MOV, position_here(assembly, FORM_TAIL_CALL));
    set_operand(&store, 0, return_cell(assembly, to), store.position.span.column);
    set_operand(&store, 1, return_cell(assembly, from), store.position.span.column);
    add_item(assembly, store);
    add_item(assembly, jump);
    return true;
}

static bool is_in_proc(const Pass *pass) {
    for (size_t i = 0; i < pass->blocks.count; i++)
        if (pass->blocks.items[i].keyword == KEY_PROC)
            return true;
    return false;
}

void add_return(Assembly *assembly, const Token *head) {
    const int proc = assembly->pass.proc;
    Item jump = jump_item(position_here(assembly, FORM_RETURN), NONE);
    if (proc != NONE)
        name_at(assembly, proc)->returns = true;
    if (!is_in_proc(&assembly->pass))
        complain(assembly, head, "'%.*s' is in no proc", SHOWN(*head));
    expect_end(assembly, head + 1);
    set_operand(&jump, 1, return_cell(assembly, proc), head->column);
    add_item(assembly, jump);
}

static void check_entry_and_exit(Assembly *assembly, const Item *item) {
    const Item *const first = assembly->pass.items.items;
    const Position *const position = &item->position;
    const int name = item->kind == ITEM_INSTRUCTION ? target_label(assembly, item) : item->name;
    const Name *const proc =
        name != NONE && name_at(assembly, name)->kind == SYMBOL_PROC ? name_at(assembly, name) : NULL;
    if (item->kind == ITEM_PROC_END && position->proc != NONE && falls_through(assembly, first, item, SURELY))
        complain_at(assembly, position->span, position->statement,
                    "control can run off the end of '%s'; end it with ret, hlt or a jump",
                    name_at(assembly, position->proc)->spelling);
    if (proc && item->kind == ITEM_ANCHOR && falls_through(assembly, first, item, SURELY))
        complain_at(assembly, proc->span, proc->statement, "control can run into '%s' without a call; %s",
                    proc->spelling,
                    item->address ? "put hlt or a jump above it"
                                  : "every run begins here, so put it below the main code");
    if (proc && proc->returns && item->kind == ITEM_INSTRUCTION && position->form != FORM_CALL &&
        position->form != FORM_TAIL_CALL && position->proc != name)
        complain_at(assembly, position->span, position->statement,
                    "a jump to '%s' leaves it nowhere to return to; use call", proc->spelling);
}

typedef struct {
    LIST(const Item *) calls;
    Set tried; /* indexes in `calls` */
    LIST(int) path;
} RecursionSearch;

static void complain_of_cycle(Assembly *assembly, const RecursionSearch *search, size_t start,
                              const Item *call) {
    Text cycle = {0};
    for (size_t i = start; i < search->path.count; i++)
        text_printf(&cycle, "%s -> ", name_at(assembly, search->path.items[i])->spelling);
    complain_at(assembly, call->position.span, call->position.statement,
                "a proc has one return cell, so it cannot be recursive: %s%s", text_string(&cycle),
                name_at(assembly, call->name)->spelling);
    text_free(&cycle);
}

static void follow_calls(Assembly *assembly, RecursionSearch *search, int proc) {
    PUSH(search->path, proc);
    for (int i = 0; i < (int)search->calls.count; i++) {
        const Item *const call = search->calls.items[i];
        if (call->position.proc != proc || set_has(&search->tried, i))
            continue;
        set_add(&search->tried, i);
        size_t place = 0;
        while (place < search->path.count && search->path.items[place] != call->name)
            place++;
        if (place < search->path.count)
            complain_of_cycle(assembly, search, place, call);
        else
            follow_calls(assembly, search, call->name);
    }
    search->path.count--;
}

void check_procs(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    RecursionSearch search = {0};
    for (size_t i = 0; i < assembly->names.declared.count; i++) {
        Name *const name = name_at(assembly, assembly->names.declared.items[i]);
        if (name->returned != name->returns)
            name_note_change(assembly, assembly->names.declared.items[i]);
        name->returned = name->returns;
    }
    for (size_t i = 0; i < pass->items.count && !pass->truncated; i++) {
        const Item *const item = &pass->items.items[i];
        check_entry_and_exit(assembly, item);
        if (item->kind == ITEM_INSTRUCTION && item->name != NONE && search.calls.count < SET_END)
            PUSH(search.calls, item);
    }
    for (size_t i = 0; i < search.calls.count; i++)
        follow_calls(assembly, &search, search.calls.items[i]->position.proc);
    free(search.calls.items);
    free(search.path.items);
}
