/* The Lambda-Men that `--lambdaman` can name. A Lambdaman is loaded once and is then read-only; each game
 * makes a Player from it. lambdaman_free() releases it, after its players. */
#pragma once

#include "lambdaman/gcc/player.h"

typedef struct {
    const char *name, *help;
    uint64_t (*variant)(uint64_t seed); /* the part of the seed that affects his play; null if none does */
    Player *(*create)(uint64_t seed);   /* null for `none` */
} BuiltinPlayer;

typedef struct {
    char *name;
    const BuiltinPlayer *builtin; /* null for a .gcc program, which has the fields below */
    GccCode *code;
    Provenance provenance;
    uint64_t hash;
} Lambdaman;

/* A null name ends the table. */
extern const BuiltinPlayer builtin_players[];

const BuiltinPlayer *builtin_player_named(const char *name);
/* Returns null after reporting the errors. */
Lambdaman *lambdaman_open(const char *name, Diagnostics *diagnostics);
void lambdaman_free(Lambdaman *lambdaman);
bool lambdaman_is(const Lambdaman *lambdaman, const char *builtin_name);
/* A hash that is equal for two players who play alike. */
uint64_t lambdaman_identity(const Lambdaman *lambdaman, uint64_t seed);
/* Null for `none`. */
Player *lambdaman_player(const Lambdaman *lambdaman, uint64_t seed);

Player *cautious_new(uint64_t seed);
Player *greedy_new(uint64_t seed);
