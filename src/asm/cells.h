/* Private to the assembler: variables and tables, and the cells that they and the procs get. */
#pragma once

#include "asm/assembly.h"

void declare_variables(Assembly *assembly, const Token *head);
void declare_table(Assembly *assembly, const Token *head);
/* When the pass ends: gives out the free cells, and complains of writes to a table. */
void place_cells(Assembly *assembly);
