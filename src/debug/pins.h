/* Pairs of expressions that the user wants to see as squares of the maze. */
#pragma once

#include "debug/displays.h"

enum { MAX_PINS = 26 };

typedef struct {
    char *name;
    char *texts[2]; /* x and y */
} Pin;

typedef LIST(Pin) Pins;

typedef struct {
    bool known;        /* the selected ghost's program has all its names */
    const char *error; /* null if there are coordinates */
    int64_t x, y;      /* they may be outside the maze */
} PinPlace;

const Pins *session_pins(const Session *session);
PinPlace session_pin_place(const Session *session, const Pin *pin);
/* Replaces any pin of that name, whatever its case. Returns null on errors. */
const Pin *session_set_pin(Session *session, const char *name, const char *const texts[2], Text *error);
/* Null if there is none. */
const Pin *session_find_pin(const Session *session, const char *name);
void session_remove_pin(Session *session, const Pin *pin);

static inline void pin_free(Pin *pin) {
    free(pin->name);
    free(pin->texts[0]);
    free(pin->texts[1]);
}
