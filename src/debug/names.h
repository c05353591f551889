/* Names for a program that has none, and better ones from the user. */
#pragma once

#include "asm/renaming.h"
#include "debug/session.h"

enum { MAX_GIVEN_NAMES = 1000 };

/* Gives names to the programs that are bare. This changes them, so no other thread may be using them. Opening
 * another game and reloading do it by themselves. */
void session_lift_names(Session *session);
/* `program` is its first index in the setup. The old name still works, and a reload keeps the new one. With
 * `may_move`, a name that is not from the source may be taken away from another target. */
bool session_name(Session *session, int program, NameTarget target, const char *name, bool may_move,
                  Text *error);
