/* Makes the passes, and hands each line to the part that knows its statement. See assembly.h. */
#include <string.h>

#include "asm/asserts.h"
#include "asm/blocks.h"
#include "asm/cells.h"
#include "asm/definitions.h"
#include "asm/errors.h"
#include "asm/includes.h"
#include "asm/instructions.h"
#include "asm/items.h"
#include "asm/macros.h"
#include "asm/names.h"
#include "asm/procs.h"
#include "asm/reader.h"
#include "asm/too_long.h"

/* In a chain of names that are each defined by a later one, each link takes a pass. */
enum { MAX_NAME_CHAIN = 256, MAX_PASSES = MAX_NAME_CHAIN + 8 };

static void (*const handlers[NO_KEYWORD])(Assembly *, const Token *) = {
    [KEY_JMP] = add_instruction, [KEY_JNE] = add_instruction,   [KEY_JLE] = add_instruction,
    [KEY_JGE] = add_instruction, [KEY_VAR] = declare_variables, [KEY_TABLE] = declare_table,
    [KEY_SET] = add_setting,     [KEY_PROC] = begin_proc,       [KEY_ENDP] = end_proc,
    [KEY_CALL] = add_call,       [KEY_RET] = add_return,        [KEY_IF] = begin_if,
    [KEY_ELSE] = begin_else,     [KEY_ENDIF] = end_if,          [KEY_WHILE] = begin_while,
    [KEY_ENDWHILE] = end_while,  [KEY_MACRO] = define_macro,    [KEY_ENDM] = end_body,
    [KEY_REPT] = begin_rept,     [KEY_ENDR] = end_body,         [KEY_INCLUDE] = include_file,
    [KEY_ASSERT] = add_assert,   [KEY_BREAK] = add_break,       [KEY_CONTINUE] = add_break,
};

static void assemble_line(Assembly *assembly) {
    const Token *const head = skip_labels(assembly->pass.line.items);
    for (const Token *label = assembly->pass.line.items; label < head; label += 2)
        add_label(assembly, label, SYMBOL_LABEL);
    const int macro = reader_macro(assembly, head);
    if (head->kind != TOKEN_WORD) {
        if (head->kind != TOKEN_END)
            complain_expected(assembly, head, "an instruction, label or definition");
    } else if (begins_definition(head)) {
        add_definition(assembly, head, head + 2);
    } else if (macro != NONE) {
        use_macro(assembly, head, macro);
    } else if (is_definition_keyword(*head) && head[1].kind == TOKEN_WORD) {
        add_definition(assembly, head + 1,
                       head + 2 + (head[2].kind == TOKEN_COMMA || head[2].kind == TOKEN_DEFINE));
    } else {
        const Keyword keyword = keyword_of(*head);
        if (builtin_number(*head) != NONE)
            set_add(&assembly->pass.builtins_used, builtin_number(*head));
        if (keyword == NO_KEYWORD)
            add_instruction(assembly, head);
        else
            handlers[keyword](assembly, head);
    }
}

static void free_pass(Pass *pass) {
    for (size_t i = 0; i < pass->allocations.count; i++)
        free(pass->allocations.items[i]);
    free(pass->allocations.items);
    free(pass->inputs.items);
    free(pass->macros.items);
    free(pass->site_keys.items);
    free(pass->line.items);
    free(pass->blocks.items);
    free(pass->items.items);
}

static void begin_pass(Assembly *assembly) {
    Program *const program = assembly->program;
    free_pass(&assembly->pass);
    assembly->pass = (Pass){.proc = NONE, .taken_cells = assembly->options.reserved};
    assembly->pass_number++;
    assembly->names.declared.count = 0;
    program->includes.count = program->sites.count = program->asserts.count = 0;
    program->remarks.count = program->arguments.count = 0;
    program->table_cells = program->chosen_cells = program->addressed_cells = program->address_entries =
        (Set){{0}};
    program->parameter_hides_name = false;
    lines_clear(&program->strings);
    PUSH(assembly->pass.inputs, (SourceInput){.file = MAIN_FILE,
                                              .last_line = source_line_count(program->source),
                                              .site = NO_SITE,
                                              .macro = NONE});
}

static void make_pass(Assembly *assembly) {
    begin_pass(assembly);
    while (reader_next(assembly))
        assemble_line(assembly);
    complain_of_open_blocks(assembly, 0);
    supply_defines(assembly);
    lay_out(assembly);
    place_cells(assembly);
    check_procs(assembly);
    if (assembly->pass.instructions > MAX_INSTRUCTIONS)
        complain_of_length(assembly);
    names_end_pass(assembly);
}

/* Repeats passes until one changes no name. Returns false if a limit comes first. */
static bool settle(Assembly *assembly) {
    do
        make_pass(assembly);
    while (assembly->pass.changed && assembly->pass_number < MAX_PASSES && *assembly->work <= MAX_WORK);
    return !assembly->pass.changed && *assembly->work <= MAX_WORK;
}

/* The name's span is used only if this pass declared it, because an older span may be stale. */
static void complain_of_unsettled(Assembly *assembly) {
    const Name *const name = name_at(assembly, assembly->changing);
    const bool present = name->declared == assembly->pass_number;
    complain_at(
        assembly, present ? name->span : (Span){.site = NO_SITE}, 0,
        "'%s' does not settle on a value: it depends on itself, or on a chain of more than %d later names",
        name->spelling, MAX_NAME_CHAIN);
}

static void report_errors(Assembly *assembly, bool settled) {
    const Place top = {.file = assembly->program->source->name, .line = 1, .column = 1};
    if (*assembly->work > MAX_WORK)
        report_error(assembly->diagnostics, top,
                     "this takes too long to assemble: %d pass%s over it did not finish the job; use fewer "
                     "macros, repts or names that stand for later ones",
                     assembly->pass_number, assembly->pass_number == 1 ? "" : "es");
    else if (!settled)
        complain_of_unsettled(assembly);
    if (!settled)
        return;
    *assembly->work = 0;
    make_pass(assembly);
    if (!assembly->pass.errors)
        report_error(assembly->diagnostics, top,
                     assembly->pass.instructions ? "an address depends on itself"
                                                 : "the ghost has no instructions");
    diagnostics_sort(assembly->diagnostics, assembly->first_diagnostic);
}

Program *assemble(Source *source, AssemblyOptions options, Diagnostics *diagnostics) {
    if (!source)
        return NULL;
    Program *const program = xcalloc(1, sizeof *program);
    uint64_t work = 0;
    Assembly assembly = {
        .program = program, .options = options, .work = &work, .first_diagnostic = diagnostics->list.count};
    program->source = source;
    program->defines = defines_copy(options.defines);
    memset(assembly.names.buckets, NONE, sizeof assembly.names.buckets);
    const bool settled = settle(&assembly);
    const Pass *const pass = &assembly.pass;
    const bool valid = settled && !pass->errors && !pass->has_unknowns && pass->instructions;
    if (valid) {
        place_asserts(&assembly);
        names_publish(&assembly, program->positions, program->length);
        mark_used_defines(&assembly);
        program_name_cells(program);
    } else {
        assembly.diagnostics = diagnostics;
        report_errors(&assembly, settled);
    }
    free_pass(&assembly.pass);
    includes_free(&assembly);
    names_free(&assembly.names);
    if (!valid)
        program_free(program);
    return valid ? program : NULL;
}
