/* Rebinds the keys of commands that crash readline before 8.3 to safe equivalents. */
#pragma once

/* Call this each time the inputrc has been read. From readline 8.3 on, it changes nothing. */
void bindings_make_safe(void);
/* Rebinds Ctrl-R to suit the state of the search. Call this before readline takes each key. */
void bindings_before_key(void);
