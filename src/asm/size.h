/* Where a program's instructions and memory go, as a linker's map says. */
#pragma once

#include "asm/savings.h"

/* The first two divide the program; the others lie within those.
 */
typedef enum { COST_SECTION, COST_PROC, COST_MACRO, COST_REPT } CostKind;

/* A section is the code outside procs or, in a program with none, the code from one label to the next. */
typedef struct {
    CostKind kind;
    const char *name; /* borrowed from the program; may be empty */
    Span span;        /* of its definition */
    int instructions, uses;
} Cost;

typedef LIST(Cost) Costs;

/* The caller frees the items. */
Costs find_costs(const WideCode *wide);
/* Such as `proc look`. */
void format_cost_name(Text *out, const Cost *cost);
/* Such as `, in 4 uses`, or nothing. */
void format_cost_uses(Text *out, const Cost *cost);
/* The whole report: the costs, the memory and the savings. */
void format_size(Text *out, const Program *program);
