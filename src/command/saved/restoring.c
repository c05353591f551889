/* The hidden settings with which a saved session restores what no ordinary command can. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/output.h"
#include "debug/reopening.h"

/* A saved session keeps the numbers of its stops, displays and skips, because `commands` may mention them.
 * These counters only go up, so a session may hold a higher one than a user is allowed to set. */
bool restore_number(Console *console, const Command *command, const char *arguments) {
    HiddenState state = session_hidden_state(console->session);
    int *const fields[] = {[NEXT_STOP] = &state.next_stop,
                           [NEXT_DISPLAY] = &state.next_display,
                           [NEXT_SKIP] = &state.next_skip,
                           [ENTERED_USES] = &state.entered_uses};
    int *const field = fields[command->variant];
    const int lowest = command->variant == ENTERED_USES ? 0 : *field;
    const int highest = console->script.is_session ? INT32_MAX / 4 * 3 : INT32_MAX / 2;
    if (!read_number(console, arguments, "The number", lowest, highest, field))
        return false;
    session_restore_hidden_state(console->session, state);
    return true;
}

bool restore_flag(Console *console, const Command *command, const char *arguments) {
    HiddenState state = session_hidden_state(console->session);
    if (!at_end(console, arguments))
        return false;
    state.has_announced |= command->variant == ANNOUNCED;
    state.is_at_choice |= command->variant == AT_CHOICE;
    session_restore_hidden_state(console->session, state);
    return true;
}

bool restore_hits(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Stop *const stop = take_stop(console, &arguments);
    int64_t hits = 0;
    if (!stop || !take_value(console, &arguments, &hits) || !at_end(console, arguments))
        return false;
    if (hits < 0 || hits > INT64_MAX / 2)
        return reject(console, "That is no count of hits.");
    session_restore_hits(console->session, stop->number, hits);
    return true;
}
