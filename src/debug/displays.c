#include "debug/displays.h"

#include <string.h>

#include "debug/state.h"

const Displays *session_displays(const Session *session) {
    return &session->displays;
}

/* A display is compiled each time, because the selected ghost may run another program. */
DisplayValue session_display_value(const Session *session, const Display *display) {
    Text ignored = {0};
    const ExprContext context = {
        .scope = global_scope(session_program(session)), .kept = session->kept, .was_accepted = true};
    Expr *const expr = expr_parse_all(display->text, context, &ignored);
    text_free(&ignored);
    if (!expr)
        return (DisplayValue){0};
    Evaluation now = evaluation_of(session_game(session), session->selected);
    Evaluation before = now;
    before.cells = session->loaded.previous[session->selected].cpu.cells;
    const ShownValue value = shown_value(expr, &now);
    const ShownValue old = shown_value(expr, &before);
    const bool changed = old.number != value.number || memcmp(old.cells, value.cells, sizeof old.cells) != 0;
    expr_free(expr);
    return (DisplayValue){.known = true,
                          .error = now.error,
                          .value = value,
                          .changed = changed,
                          .program = session_program(session)};
}

/* The selected ghost's program is tried last, so that the error is its own. */
static bool is_displayable(const Session *session, const char *text, Text *error) {
    const Setup *const setup = &session_match(session)->setup;
    for (int i = 0; i <= setup->program_count; i++) {
        const Program *const program =
            i < setup->program_count ? setup->programs[i] : session_program(session);
        Expr *const expr =
            expr_parse_all(text, (ExprContext){.scope = global_scope(program), .kept = session->kept}, error);
        const bool valid = expr;
        expr_free(expr);
        if (valid)
            return true;
    }
    return false;
}

char *session_lasting_text(const Session *session, const char *text, Text *error) {
    char *const qualified = session_qualify(session, text, session_context(session, FOR_DISPLAY));
    if (!session->is_reopening && !is_displayable(session, qualified, error)) {
        free(qualified);
        return NULL;
    }
    text_clear(error);
    return qualified;
}

const Display *session_add_display(Session *session, const char *text, char format, Text *error) {
    Displays *const displays = &session->displays;
    if (displays->list.count == MAX_DISPLAYS) {
        text_set(error, "There may be at most %d displays.", MAX_DISPLAYS);
        return NULL;
    }
    char *const qualified = session_lasting_text(session, text, error);
    if (!qualified)
        return NULL;
    PUSH(displays->list, (Display){++displays->last_number, format, qualified});
    return &displays->list.items[displays->list.count - 1];
}

void session_remove_displays(Session *session, int first, int last) {
    Displays *const displays = &session->displays;
    for (size_t i = displays->list.count; i-- > 0;)
        if (displays->list.items[i].number >= first && displays->list.items[i].number <= last) {
            free(displays->list.items[i].text);
            REMOVE(displays->list, i);
        }
}
