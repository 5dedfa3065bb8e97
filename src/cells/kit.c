#include "cells/kit.h"

#include "cells/forms.h"
#include "cells/narrow_rules.h"
#include "core/goal.h"

#include <stdlib.h>

/* Wider LUTs have more neighbours, so they need less heat and greedier choices. */
static const struct {
    uint32_t heat, noise;
} suiting[MAX_CELL_INPUTS + 1] = {
    [0] = {350, 256}, [3] = {300, 512}, [4] = {200, 200}, [5] = {140, 60}, [6] = {110, 30}};

static const uint64_t INVERSION = 0x5555555555555555;

static bool joins_by_and(const struct form *form)
{
    return __builtin_popcount(form->function & 15) % 2;
}

static uint32_t cheapest_join(const struct cell_kit *kit)
{
    uint32_t cost = UINT32_MAX;
    for (uint32_t i = kit->rules.first_form[2]; i < kit->rules.first_form[3]; i++)
        if (joins_by_and(kit->forms + i))
            cost = lesser(cost, kit->forms[i].cell.cost);
    return cost;
}

static bool take_forms(struct cell_kit *kit, struct error *err)
{
    struct cell_rules *rules = &kit->rules;
    kit->forms = list_forms(kit->technology, rules->first_form);
    rules->least_delay = UINT32_MAX;
    for (uint32_t inputs = 1; inputs <= MAX_CELL_INPUTS; inputs++)
        for (uint32_t i = rules->first_form[inputs]; i < rules->first_form[inputs + 1]; i++) {
            const struct form *form = kit->forms + i;
            rules->most_inputs = inputs;
            rules->least_delay = lesser(rules->least_delay, cell_delay(&form->cell));
            if (inputs == 1 && (!rules->inverter.cost || form->cell.cost < rules->inverter.cost))
                rules->inverter = form->cell;
        }
    if (!rules->inverter.cost)
        return refuse(err, "these cells cannot invert a signal; add an inverter");
    return cheapest_join(kit) != UINT32_MAX ||
           refuse(err, "these cells cannot build every function; add an AND, OR, NAND or NOR");
}

bool kit_init(struct cell_kit *kit, const struct technology *technology,
              const struct tuning *tuning, struct error *err)
{
    const uint32_t lut_inputs = technology->lut_inputs;
    *kit = (struct cell_kit){
        technology,
        {.lut_inputs = lut_inputs,
         .pin_cost = lut_inputs ? tuning->cell_pin_cost : 0,
         .tries = tuning->cell_tries,
         .noise = tuning->cell_noise ? tuning->cell_noise : suiting[lut_inputs].noise,
         .drop_odds = tuning->cell_drop,
         .open_odds = tuning->cell_open,
         .guide_odds = tuning->cell_guide,
         .thrift_odds = tuning->cell_thrift},
        NULL,
        {0}};
    if (lut_inputs) {
        kit->rules.most_inputs = lut_inputs;
        kit->rules.least_delay = DELAY_SCALE;
        kit->rules.inverter = pack_cell(technology, &(struct cell){INVERSION, {1}, 1, 0});
    } else if (!take_forms(kit, err)) {
        return false;
    }
    kit->rules.penalty = (uint32_t)((uint64_t)typical_cost(kit) * tuning->cell_penalty / 1000);
    kit->narrow = narrow_rules_for(kit, tuning);
    return true;
}

void kit_free(struct cell_kit *kit)
{
    free(kit->forms);
}

uint32_t typical_cost(const struct cell_kit *kit)
{
    return kit->rules.lut_inputs ? COST_SCALE : cheapest_join(kit);
}

struct cooling cooling_for(const struct cell_kit *kit, const struct tuning *tuning, bool is_narrow)
{
    const uint32_t narrow_heat =
        kit->rules.lut_inputs ? tuning->narrow_heat : tuning->narrow_gate_heat;
    const uint32_t heat = is_narrow           ? narrow_heat
                          : tuning->cell_heat ? tuning->cell_heat
                                              : suiting[kit->rules.lut_inputs].heat;
    return (struct cooling){(uint64_t)typical_cost(kit) * heat / 1000,
                            1000 - (is_narrow ? tuning->narrow_cold : tuning->cell_cold)};
}
