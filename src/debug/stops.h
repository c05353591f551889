/* Setting and altering a session's stops. Those that are named by number must exist. */
#pragma once

#include "debug/session.h"
#include "stops/stop.h"

enum { MAX_STOPS = 1000 };

const Stops *session_stops(const Session *session);
/* Null if there is none. */
const Stop *session_find_stop(const Session *session, int number);
/* Points the location at that label. A label that the selected frame sees is preferred, then one of the
 * location's program and then, if `in_any_program`, one of any other. */
void session_find_label(const Session *session, Location *location, const char *label, bool in_any_program);
/* Makes a stop for one ghost use the lines and names of that ghost's program. That fails if the user has
 * named a file of another program. */
bool session_set_stop_program(const Session *session, StopSpec *spec, bool names_file, Text *error);
/* Where a stop with no location goes: the line of the selected frame or, if `ghost` runs another
 * program, the line that it is on. A line follows its instruction through a reload, which an address would
 * not. */
Location session_present_line(Session *session, int ghost);

/* While it ignores them, only a `catch failed-assert` stops at a failed assert. */
void session_ignore_asserts(Session *session, bool ignores);
/* Copies the spec. Returns null on errors. */
const Stop *session_add_stop(Session *session, const StopSpec *spec, Text *error);
void session_delete_stop(Session *session, int number);
void session_enable_stop(Session *session, int number, bool enabled);
/* Switches it on for so many hits or, if it `deletes`, makes it temporary. */
void session_limit_stop(Session *session, int number, int64_t hits, bool deletes);
/* A null condition removes it. It may succeed and leave the stop lost, and `error` then says why. */
bool session_set_condition(Session *session, int number, const char *condition, Text *error);
void session_set_ignore_count(Session *session, int number, int64_t count);
/* A stop that has had hits, in a saved session, goes on counting from there. */
void session_set_hit_condition(Session *session, int number, HitCondition condition);
/* Copies the lines, which the front end runs when the stop fires going forwards. */
void session_set_commands(Session *session, int number, const Lines *commands);
