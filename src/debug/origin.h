/* Traces a value back through the instructions that made it, into earlier runs if need be. */
#pragma once

#include "debug/session.h"

bool explain_origin(Text *out, Session *session, const Expr *expr, Text *error);
