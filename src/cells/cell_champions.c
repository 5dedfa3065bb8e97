#include "cells/cell_state.h"

#include "cells/tables.h"

static struct network tidy_luts(const struct network *network)
{
    struct network tidy = network_copy(network);
    for (uint32_t i = 0; i < tidy.num_cells; i++)
        tidy.cells[i] = tidy_lut(tidy.cells[i]);
    for (uint32_t *output = tidy.outputs; output < tidy.outputs + tidy.num_outputs; output++) {
        if (*output / 2 < network_first_cell(&tidy))
            continue;
        const struct cell *lut = tidy.cells + (*output / 2 - network_first_cell(&tidy));
        if (!lut->num_operands)
            *output = lut->function & 1;
    }
    network_sweep(&tidy);
    return tidy;
}

void crown_network(struct cell_search *search, unsigned level, const struct network *network)
{
    struct champion *champion = search->champions + level;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_from_network(network);
    champion->circuit.ports = ports_copy(&search->ports);
    champion->size = circuit_measure(&champion->circuit, &search->studio.settings.goal.gates);
    champion->found = true;
    champion->revision++;
}

void offer_network(struct cell_search *search, const struct network *network)
{
    const struct technology *technology = search->studio.kit.technology;
    struct network tidy = technology->lut_inputs ? tidy_luts(network) : network_copy(network);
    const struct network_size size = network_measure(&tidy, technology);
    for (unsigned level = 0; level < search->studio.settings.levels; level++) {
        const struct champion *champion = search->champions + level;
        const uint32_t max_delay = search->colonies[level].max_delay;
        const bool is_better = size.cost != champion->size.cost ? size.cost < champion->size.cost
                                                                : size.delay < champion->size.delay;
        if ((!max_delay || size.delay <= max_delay) && (!champion->found || is_better))
            crown_network(search, level, &tidy);
    }
    network_free(&tidy);
}

void show_bound(struct cell_search *search, unsigned level)
{
    struct bounds *bounds = &search->champions[level].bounds;
    *bounds = search->studio.settings.goal.bounds;
    if (!level)
        return;
    if (search->studio.kit.technology->is_library)
        bounds->max_delay = search->colonies[level].max_delay;
    else
        bounds->max_depth = search->colonies[level].max_delay / DELAY_SCALE;
}
