/* What a console needs of the screen, the plain prompt or a script. */
#pragma once

#include "debug/arrival.h"
#include "timeline/progress.h"

typedef enum {
    TONE_RESULT,
    TONE_ECHO, /* a result that the screen's panes show anyway */
    TONE_NOTICE,
    TONE_ERROR,
} Tone;

enum { UNTIL_STEERED = -1 }; /* as the milliseconds of show_frame(): wait until the user steers */

/* Any function may be null. */
typedef struct {
    void (*write)(void *context, Tone tone, const char *text); /* the text is safe for a terminal */
    void (*lend_terminal)(void *context, bool lent);
    bool (*show_frame)(void *context, int milliseconds); /* returns false to end an animation */
    ProgressHooks progress_hooks;
    void *context;
    bool has_screen;
    bool takes_saves; /* it calls console_take_saves(), so no notice is needed */
    void (*arrive)(void *context, const Arrival *arrival); /* called before the arrival is printed */
    bool has_standard_output;                              /* so a child process may write there too */
} FrontEnd;

static inline bool is_result(Tone tone) {
    return tone == TONE_RESULT || tone == TONE_ECHO;
}
