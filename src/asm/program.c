#include "asm/program.h"

void program_free(Program *program) {
    if (!program)
        return;
    for (size_t i = 0; i < program->includes.count; i++)
        source_free(program->includes.items[i]);
    free(program->includes.items);
    free(program->symbols.items);
    free(program->sites.items);
    free(program->asserts.items);
    free(program->remarks.items);
    free(program->arguments.items);
    lines_clear(&program->strings);
    defines_free(&program->defines);
    source_free(program->source);
    free(program);
}

const char *program_keep(Program *program, char *string) {
    PUSH(program->strings, string);
    return string;
}

Set program_zero_cells(const Program *program) {
    Set cells = program->table_cells;
    for (int address = 0; address < program->length; address++)
        if (program->positions[address].form == FORM_FILL)
            set_remove(&cells, direct_cell(program->code[address].operands[0]));
    return cells;
}

/* A cell is named by a variable, by `%name :: [7]`, or by a constant that is used as `[name]`. */
void program_name_cells(Program *program) {
    for (int cell = 0; cell < CELL_COUNT; cell++)
        program->cell_symbols[cell] = NO_SYMBOL;
    for (int address = program->length; address-- > 0;)
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (program->code[address].operands[i].kind == OPERAND_MEMORY &&
                program->positions[address].symbols[i] != NO_SYMBOL)
                program->cell_symbols[operand_cell(program->code[address].operands[i], NULL)] =
                    program->positions[address].symbols[i];
    for (int index = (int)program->symbols.count; index-- > 0;) {
        const Symbol *const symbol = &program->symbols.items[index];
        const int cell = operand_cell(symbol->value, NULL);
        for (int i = 0; cell != NO_CELL && i < MAX(symbol->length, 1); i++)
            program->cell_symbols[cell + i] = index;
    }
    for (int index = 0; index < (int)program->symbols.count; index++) {
        const Symbol *const symbol = &program->symbols.items[index];
        for (int i = 0; symbol->author == BY_USER && !symbol->is_label && i < MAX(symbol->length, 1); i++)
            program->cell_symbols[operand_cell(symbol->value, NULL) + i] = index;
    }
}
