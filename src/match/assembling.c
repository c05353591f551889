/* The assembler gives variables the lowest free cells, but it cannot see which cells a pointer such as `[a]`
 * reaches. If the analysis finds a clash, the source is assembled again with those cells reserved.
 *
 * Where cells go is part of the saved formats. After a clash it depends on the analysis and on the sample
 * games, so a change to either must keep tests/transcripts/cells.txt as it is. */
#include "match/assembling.h"

#include "analysis/clashes.h"
#include "analysis/recursion.h"
#include "asm/source_map.h"
#include "expr/expr.h"

/* Moving a variable can change how far a pointer goes, if the pointer used to overwrite it. So one move may
 * not be enough. */
enum { MOST_MOVES = 6 };

static bool can_test(const Program *program, const char *closed, bool is_lenient, Text *error) {
    Expr *const expr = expr_parse_all(
        closed, (ExprContext){.scope = global_scope(program), .was_accepted = is_lenient}, error);
    const bool valid = expr;
    expr_free(expr);
    return valid;
}

/* Reports an error, or a warning if `is_lenient`. Frees the message. Returns whether the program may be
 * used. */
static bool report_problem(const Program *program, int pc, char *message, bool is_lenient,
                           Diagnostics *diagnostics) {
    const Span span = program_span(program, pc);
    report_unchecked(diagnostics, is_lenient ? SEVERITY_WARNING : SEVERITY_ERROR, span_place(program, span),
                     "%s", message);
    report_sites(diagnostics, program, span);
    free(message);
    return is_lenient;
}

static bool has_pointer(const Program *program) {
    for (int pc = 0; pc < program->length; pc++)
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (program->code[pc].operands[i].kind == OPERAND_INDIRECT)
                return true;
    return false;
}

static Pointers pointers_of(const Program *program) {
    Flow *const flow = flow_analyse(program);
    const Pointers pointers = find_plain_pointers(flow, &program->chosen_cells);
    free(flow);
    return pointers;
}

/* Assembles the source again, with its cells clear of the pointers. Returns null if there is no room. */
static Program *move_cells(const Program *first, const Pointers *pointers, AssemblyOptions options) {
    reserve_for_pointers(first, pointers, &options.reserved);
    for (int move = 0; move < MOST_MOVES; move++) {
        Diagnostics ignored = {0};
        Program *const moved = assemble(source_copy(first->source, &ignored), options, &ignored);
        diagnostics_free(&ignored);
        if (!moved)
            break;
        const Pointers left = pointers_of(moved);
        const bool is_clear = find_clash(moved, &left, true).kind == CLASH_NONE;
        if (is_clear)
            add_pointer_checks(moved, &left, true);
        else
            reserve_for_pointers(moved, &left, &options.reserved);
        free(left.items);
        moved->has_moved_cells = true;
        if (is_clear)
            return moved;
        program_free(moved);
    }
    return NULL;
}

/* Takes over the program. Returns it, or one with moved cells, or null after an error. */
static Program *keep_cells_clear(Program *program, AssemblyOptions options, Diagnostics *diagnostics) {
    if (!set_size(&program->chosen_cells) || !has_pointer(program))
        return program;
    const Pointers pointers = pointers_of(program);
    const Clash clash = find_clash(program, &pointers, false);
    Program *kept = clash.kind == CLASH_MOVABLE ? move_cells(program, &pointers, options) : NULL;
    if (clash.kind == CLASH_NONE) {
        add_pointer_checks(program, &pointers, false);
        kept = program;
    } else if (!kept) {
        Text message = {0};
        format_clash(&message, program, clash);
        if (report_problem(program, clash.pointer->pc, text_take(&message), options.is_lenient, diagnostics))
            kept = program;
    }
    free(pointers.items);
    if (kept != program)
        program_free(program);
    return kept;
}

static bool is_free_of_recursion(const Program *program, bool is_lenient, Diagnostics *diagnostics) {
    if (!procs_jump_out(program))
        return true;
    Flow *const flow = flow_analyse(program);
    const int call = find_recursion(flow);
    free(flow);
    if (call == NO_RECURSION)
        return true;
    const char *const proc = program->symbols.items[program->positions[call].symbols[1]].spelling;
    return report_problem(
        program, call,
        xformat("a proc has one return cell, so it cannot be recursive: a jump leads from '%s' to "
                "this call of it, before it has returned",
                proc),
        is_lenient, diagnostics);
}

static bool assembles(const Source *source, AssemblyOptions options) {
    Diagnostics ignored = {0};
    Program *const program = assemble(source_copy(source, &ignored), options, &ignored);
    const bool valid = program;
    program_free(program);
    diagnostics_free(&ignored);
    return valid;
}

/* Whether a saved session's source assembles only if included files do not see macros' parameters. A
 * parameter that hides a name there can be an error, which must not keep the session from opening. */
static bool needs_parameters_hidden(const Source *source, AssemblyOptions options) {
    if (!source || !options.is_lenient || assembles(source, options))
        return false;
    options.hides_parameters_from_includes = true;
    return assembles(source, options);
}

static Program *assemble_and_settle(Source *source, AssemblyOptions options, Diagnostics *diagnostics) {
    Program *program = assemble(source, options, diagnostics);
    if (program)
        program = keep_cells_clear(program, options, diagnostics);
    if (!program || is_free_of_recursion(program, options.is_lenient, diagnostics))
        return program;
    program_free(program);
    return NULL;
}

Program *assemble_and_analyse(Source *source, const Defines *defines, bool is_lenient,
                              Diagnostics *diagnostics) {
    AssemblyOptions options = {.defines = defines, .can_test = can_test, .is_lenient = is_lenient};
    options.hides_parameters_from_includes = needs_parameters_hidden(source, options);
    if (options.hides_parameters_from_includes)
        report_unchecked(diagnostics, SEVERITY_WARNING, (Place){.file = source->name},
                         "a parameter hides a name in an included file; this session keeps the name, but "
                         "rename the parameter before you reload");
    return assemble_and_settle(source, options, diagnostics);
}

Program *assemble_again(const Program *earlier, const Defines *defines, Diagnostics *diagnostics) {
    return assemble_and_settle(
        source_copy(earlier->source, diagnostics),
        (AssemblyOptions){.defines = defines, .can_test = can_test, .earlier = earlier}, diagnostics);
}
