#include "debug/pins.h"

#include <strings.h>

#include "debug/state.h"

const Pins *session_pins(const Session *session) {
    return &session->pins;
}

PinPlace session_pin_place(const Session *session, const Pin *pin) {
    const DisplayValue x = session_display_value(session, &(Display){.text = pin->texts[0]});
    const DisplayValue y = session_display_value(session, &(Display){.text = pin->texts[1]});
    return (PinPlace){.known = x.known && y.known,
                      .error = x.error ? x.error : y.error,
                      .x = x.value.number,
                      .y = y.value.number};
}

const Pin *session_find_pin(const Session *session, const char *name) {
    for (size_t i = 0; i < session->pins.count; i++)
        if (strcasecmp(session->pins.items[i].name, name) == 0)
            return &session->pins.items[i];
    return NULL;
}

const Pin *session_set_pin(Session *session, const char *name, const char *const texts[2], Text *error) {
    Pins *const pins = &session->pins;
    const Pin *const old = session_find_pin(session, name);
    const size_t index = old ? (size_t)(old - pins->items) : pins->count;
    if (index == MAX_PINS) {
        text_set(error, "There may be at most %d pins.", MAX_PINS);
        return NULL;
    }
    Pin pin = {xstrdup(name), {session_lasting_text(session, texts[0], error)}};
    pin.texts[1] = pin.texts[0] ? session_lasting_text(session, texts[1], error) : NULL;
    if (!pin.texts[1]) {
        pin_free(&pin);
        return NULL;
    }
    if (!old)
        PUSH(*pins, (Pin){0});
    pin_free(&pins->items[index]);
    pins->items[index] = pin;
    return &pins->items[index];
}

void session_remove_pin(Session *session, const Pin *pin) {
    const size_t index = (size_t)(pin - session->pins.items);
    pin_free(&session->pins.items[index]);
    REMOVE(session->pins, index);
}
