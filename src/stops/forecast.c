#include "stops/forecast.h"

#include <stddef.h>

#include "expr/necessary.h"

typedef enum { FORECAST_NONE, FORECAST_BEFORE, FORECAST_WRAP, FORECAST_WATCH } ForecastKind;

typedef struct {
    ForecastKind kind;
    const Expr *test;    /* a part of the condition that must hold, or null */
    const Expr *watched; /* whose value must change, or null */
} Forecast;

struct Forecasts {
    size_t count;
    Forecast items[];
};

/* The interpreter keeps $pc and $steps to itself. */
static bool is_known_in_run(const Uses *uses, const Set *cells) {
    (void)cells;
    return !uses->run;
}

static Forecast plan_forecast(const Stop *stop, const Instruction *instruction, int pc) {
    const Expr *const test = necessary_part(stop->condition, is_known_in_run, NULL);
    if (stop->spec.kind == STOP_WATCH && !stop->watched->uses.run && stop->watched->kind != NODE_ARRAY)
        return (Forecast){FORECAST_WATCH, test, stop->watched};
    if (stop_catches(stop, EVENT_WRAP))
        return (Forecast){FORECAST_WRAP, test};
    return (Forecast){test && stop_is_tested_before(stop, instruction, pc) ? FORECAST_BEFORE : FORECAST_NONE,
                      test};
}

Forecasts *forecasts_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc) {
    Forecasts *const forecasts = xcalloc(1, sizeof *forecasts + count * sizeof(Forecast));
    for (forecasts->count = 0; forecasts->count < count; forecasts->count++) {
        forecasts->items[forecasts->count] = plan_forecast(stops[forecasts->count], instruction, pc);
        if (forecasts->items[forecasts->count].kind == FORECAST_NONE) {
            free(forecasts);
            return NULL;
        }
    }
    return forecasts;
}

bool forecasts_need_wrap(const Forecasts *forecasts) {
    bool all = true;
    for (size_t i = 0; i < forecasts->count; i++)
        all &= forecasts->items[i].kind == FORECAST_WRAP;
    return all;
}

/* An interrupt writes only A and B, and any other instruction only its first operand. */
static bool may_fire_after(const Forecast *forecast, const Slot *slot, Cpu *cpu, Evaluation *evaluation) {
    const bool is_interrupt = slot->opcode == OP_INT;
    uint8_t *const first =
        &cpu->cells[is_interrupt ? CELL_A : slot_cell(cpu, slot->left, slot->left_indirect)];
    uint8_t *const second = is_interrupt ? &cpu->cells[CELL_B] : first;
    const uint8_t saved[] = {*first, *second};
    const int64_t old = forecast->watched ? expr_value(forecast->watched, evaluation) : 0;
    cpu_write(cpu, slot, &evaluation->game->view);
    const bool is_due =
        !forecast->watched || expr_value(forecast->watched, evaluation) != old || evaluation->error;
    const bool may_fire = is_due && may_hold(forecast->test, *evaluation);
    *first = saved[0];
    *second = saved[1];
    return may_fire;
}

bool forecasts_test(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view) {
    const Forecasts *const forecasts = guard->context;
    const Game *const game = (const Game *)(const void *)((const char *)view - offsetof(Game, view));
    for (const Forecast *forecast = forecasts->items; forecast < forecasts->items + forecasts->count;
         forecast++) {
        Evaluation evaluation = {.game = game, .ghost = cpu->index, .cells = cpu->cells};
        if (forecast->kind == FORECAST_WRAP && !slot_wraps(slot, cpu))
            continue;
        if (forecast->kind == FORECAST_BEFORE ? may_hold(forecast->test, evaluation)
                                              : may_fire_after(forecast, slot, cpu, &evaluation))
            return true;
    }
    return false;
}
