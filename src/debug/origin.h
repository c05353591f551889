/* Traces a value back through the instructions that made it, into earlier runs if need be. */
#pragma once

#include "debug/session.h"

enum { NO_LINK = -1, FEW_LINKS = 10, MAX_LINKS = 40 };

typedef enum {
    LINK_UNTRACED, /* the tree had no room for it */
    LINK_INSTRUCTION,
    LINK_USER,
    LINK_INITIAL,
    /* The last of several additions to its cell. Its children are the value that they began with, and the
       addends. */
    LINK_SUM,
    LINK_REPEAT, /* an instruction whose own inputs would only repeat what the tree has */
} LinkKind;

/* A cell's value as it was needed at some moment, and what gave it that value. */
typedef struct {
    int cell;
    int parent;      /* the link whose instruction read it, or NO_LINK for a root */
    Meaning role;    /* as an interrupt's input */
    bool is_copied;  /* its parent's value is this one, or is a sum that began with it */
    int source;      /* the link where its value began, before any copying; it may be itself */
    bool skips_sums; /* it is the value that a LINK_SUM began with */
    bool is_addend;  /* the sum shows its value, so it is traced only if there is room for more than FEW_LINKS
                      */
    Moment needed;
    LinkKind kind;
    Moment made;
    uint8_t value;
    int run; /* that made it */
    Step step;
} Link;

/* A tree, in which parents come before their children. The caller frees the items. */
typedef LIST(Link) OriginTree;

/* Traces the selected ghost's cells that an expression reads: first the chain of copies behind the first
 * cell, and then other links until there are `most`. If it is interrupted, it fails and leaves a partial
 * tree. */
bool session_origin(Session *session, const char *text, int most, OriginTree *origin, Text *error);
