#include "asm/undefined.h"

#include <string.h>

#include "asm/errors.h"
#include "asm/scope.h"

static bool is_meaningful(Assembly *assembly, const Token *word) {
    Operand operand;
    int64_t number = 0;
    assembly->pass.muted++;
    const bool named = name_find(assembly, word, USE_VALUE) != NONE;
    assembly->pass.muted--;
    return named || token_literal(*word, &operand) || token_number(*word, &number) ||
           builtin_constant(*word) >= 0;
}

/* `N-1` is one name, so this suggests `N - 1` if `N` means something. In a macro it suggests that regardless,
 * because `N` may be a parameter, which is not in the table of names. */
static bool suggest_spaces(Text *hint, Assembly *assembly, const Token *word, const char *name) {
    Token part = *word;
    part.length = (int)strcspn(name, "-<>");
    if (part.length == word->length || (word->site == NO_SITE && !is_meaningful(assembly, &part)))
        return false;
    text_add(hint, "; a name may hold - < and >, so to calculate write '");
    while (*name) {
        const size_t length = strcspn(name, "-<>");
        const size_t signs = strspn(name + length, "-<>");
        text_printf(hint, signs ? "%.*s %.*s " : "%.*s", (int)length, name, (int)signs, name + length);
        name += length + signs;
    }
    if (hint->bytes[hint->length - 1] == ' ')
        hint->bytes[--hint->length] = '\0';
    text_add(hint, "'");
    return true;
}

static bool suggest_local(Text *hint, const Assembly *assembly, const Token *word) {
    for (size_t i = 0; i < assembly->names.all.count; i++) {
        const Name *const name = name_at(assembly, (int)i);
        if (!name_is_alive(assembly, name) || !same_name(token_of(name->spelling), *word))
            continue;
        if (name->site != NO_SITE)
            text_printf(hint, "; the one on line %d is local to its macro or rept", name->span.line);
        else if (name->proc != NONE)
            text_printf(hint, "; from outside its proc, write '%s.%s'",
                        name_at(assembly, name->proc)->spelling, bare_name(name->spelling));
        return hint->length;
    }
    return false;
}

static void suggest_nearest(Text *hint, const Assembly *assembly, const char *wanted, Usage usage) {
    Nearest nearest = {.wanted = bare_name(wanted)};
    const char *best = NULL;
    for (size_t i = 0; i < assembly->names.all.count; i++) {
        const Name *const name = name_at(assembly, (int)i);
        if (name_is_alive(assembly, name))
            nearest_offer(&nearest, bare_name(name->spelling));
        if (nearest.best == bare_name(name->spelling))
            best = name->spelling;
    }
    const char *const own = nearest.best;
    for (int number = 0; usage == USE_INTERRUPT && number < INTERRUPT_COUNT; number++)
        if (interrupt_words[number])
            nearest_offer(&nearest, interrupt_words[number]);
    for (const BuiltinConstant *constant = builtin_constants;
         usage == USE_VALUE && !is_sigil(*wanted) && constant->name; constant++)
        nearest_offer(&nearest, constant->name);
    if (nearest.best)
        text_printf(hint, "; did you mean '%s'?", nearest.best == own ? best : nearest.best);
}

void complain_of_undefined(Assembly *assembly, const Token *word, Usage usage) {
    if (assembly->pass.truncated) /* the name may be defined in the lines that were not read */
        return;
    char *const name = xstrndup(word->start, (size_t)MIN(word->length, MAX_NAME_LENGTH));
    Text hint = {0};
    if (is_reporting(assembly)) {
        const bool has_hint =
            suggest_local(&hint, assembly, word) || suggest_spaces(&hint, assembly, word, name);
        if (!has_hint)
            suggest_nearest(&hint, assembly, name, usage);
    }
    complain(assembly, word, "undefined name '%s'%s", name, text_string(&hint));
    text_free(&hint);
    free(name);
}
