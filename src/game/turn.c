#include "game/turn.h"

Turn turn_for(unsigned exits, int direction, int request) {
    const uint8_t back = reverse(direction);
    const unsigned legal = exits & ~(1U << back);
    if (exits == 0)
        return (Turn){(uint8_t)direction, RULE_WALLED_IN};
    if (legal == 0)
        return (Turn){back, request == back ? RULE_GRANTED : RULE_DEAD_END};
    if (legal >> request & 1)
        return (Turn){(uint8_t)request, RULE_GRANTED};
    if (legal >> direction & 1)
        return (Turn){(uint8_t)direction, RULE_KEEP_GOING};
    return (Turn){(uint8_t)__builtin_ctz(legal), RULE_FIRST_LEGAL};
}
