/* Keeps keys away from the commands that crash readline before 8.3, by binding them to safe equivalents. */
#pragma once

/* It must be called after the inputrc has been read. With a later readline it changes nothing. */
void bindings_make_safe(void);
/* It must be called before each key. */
void bindings_before_key(void);
