/* The edits of one token that a slip of the hand could need: another mnemonic, operand or target, or two
 * operands swapped. */
#pragma once

#include "analysis/flow.h"
#include "ghost/cpu.h"

enum { EDIT_MNEMONIC = -1, EDIT_SWAP = -2, EDIT_TO_EQUALITY = -3 };

/* The order is that of how common such a slip is, and breaks ties. */
typedef enum { SLIP_SIGN, SLIP_CONSTANT, SLIP_CELL, SLIP_TARGET } Slip;

/* An edit of a line changes every copy that macros and repts have made of it. It is plain data. */
typedef struct {
    int pc;   /* of the first copy */
    int part; /* the index of an operand, or one of the above. EDIT_TO_EQUALITY makes `jgt t, x, 0` into `jeq
                 t, x, 1`. */
    Slip slip;
    uint8_t opcode;
    Operand operand;
} Edit;

typedef LIST(Edit) Edits;

/* Adds every edit of that instruction's line, if it is the first copy. The caller frees the items. */
void add_edits(Edits *edits, const Program *program, int pc);
/* The addresses of the copies of an instruction. */
Set copies_of(const Program *program, int pc);
/* Fills in the program's code, as it is with the edit. */
void apply_edit(Instruction *code, const Program *program, const Edit *edit);
/* The same, ready to run. */
void decode_edit(Code *edited, const Program *program, const Edit *edit);
/* The line's statement as it would then be, in the source's own words. */
void format_edit(Text *out, const Program *program, const Edit *edit);
