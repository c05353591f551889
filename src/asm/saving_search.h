/* Private to the assembler: what the searches for savings share. Each looks at one instruction, and proposes
 * what it finds there. savings.c then joins the proposals for the copies of a line, and drops those that
 * overlap. */
#pragma once

#include "asm/lexer.h"
#include "asm/savings.h"

typedef struct {
    int first, last;
} AddressRange;

typedef struct {
    Saving saving;
    LIST(AddressRange) needs; /* the instructions that it changes */
    int relies_on;            /* an instruction that must stay, although others may rely on it too; or -1 */
    int copies;               /* of its line, that it has been proposed for */
} Proposal;

typedef struct {
    CodeMap map;
    const WideCode *wide;
    LIST(Proposal) proposals;
    Text phrases[6];
    size_t next_phrase;
} SavingSearch;

/* Proposes an edit of the instructions from `first` to `last`, at the line of the first. The result lasts
 * until the next. */
__attribute__((format(printf, 5, 6))) Proposal *propose(SavingSearch *search, int first, int last, int saving,
                                                        const char *format, ...);

/* The first token, after any labels, of the next line that has a statement. */
Token next_statement(const SavingSearch *search, int pc, int *line);
/* Whether the instructions follow one another in the source with nothing between, and control comes to all
 * but the first only from the one before. */
bool is_straight(const SavingSearch *search, int first, int last);
/* Whether the line holds just this instruction, as its author wrote it. */
bool is_written(const SavingSearch *search, int pc);

/* Parts of a text. Each lasts until six more have been made. */
Text *new_phrase(SavingSearch *search);
/* An operand as it stands in the source. */
const char *operand_phrase(SavingSearch *search, int pc, int index);
/* `line 7`, or `lines 7-9`. */
const char *lines_phrase(SavingSearch *search, int first, int last);

void propose_for_jumps(SavingSearch *search, int pc);
void propose_for_cells(SavingSearch *search, int pc);
void propose_for_repeats(SavingSearch *search, int pc);
