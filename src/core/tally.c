#include "core/tally.h"

#include "core/memory.h"
#include "core/network.h"

static const char *name_of(unsigned type, const struct technology *technology)
{
    static const char *const luts[] = {"lut0", "lut1", "lut2", "lut3", "lut4", "lut5", "lut6"};
    if (!technology)
        return gate_type_name((enum gate_type)type);
    return technology->lut_inputs ? luts[type] : technology->types[type].name;
}

struct tally *circuit_tally(const struct circuit *circuit, const struct technology *technology)
{
    struct tally *tallies = allocate(MAX_CELL_TYPES + 1, sizeof *tallies);
    for (uint32_t g = 0; !technology && g < circuit->num_gates; g++)
        tallies[circuit->gates[g].type].count++;
    for (uint32_t i = 0; technology && i < circuit->network->num_cells; i++) {
        const struct cell *cell = &circuit->network->cells[i];
        tallies[technology->lut_inputs ? cell->num_operands : cell->type].count++;
    }
    unsigned used = 0;
    for (unsigned type = 0; type < MAX_CELL_TYPES; type++)
        if (tallies[type].count)
            tallies[used++] = (struct tally){name_of(type, technology), tallies[type].count};
    tallies[used] = (struct tally){0};
    return tallies;
}
