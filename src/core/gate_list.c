#include "core/gate_list.h"

#include "core/memory.h"
#include "core/truth_words.h"

const char *listed_gate_name(unsigned gate)
{
    if (gate < NUM_GATE_TYPES)
        return gate_type_name((enum gate_type)gate);
    return gate == LISTED_MUX ? "mux" : "maj";
}

static uint64_t function_of(unsigned gate)
{
    const uint64_t a = variable_rows(0), b = variable_rows(1), c = variable_rows(2);
    if (gate < NUM_GATE_TYPES)
        return gate_apply((enum gate_type)gate, a, b);
    return gate == LISTED_MUX ? (c & b) | (~c & a) : (a & b) | (c & (a | b));
}

static struct cell_type type_of(unsigned gate, uint32_t cost)
{
    const char *const pins[] = {"a", "b", gate == LISTED_MUX ? "s" : "c"};
    struct cell_type type = {.name = duplicate_text(listed_gate_name(gate)),
                             .output_pin = duplicate_text("y"),
                             .num_inputs = gate >= NUM_GATE_TYPES ? 3 : 2 - (gate == GATE_NOT),
                             .function = function_of(gate),
                             .cost = cost,
                             .delay = DELAY_SCALE};
    for (unsigned k = 0; k < type.num_inputs; k++)
        type.input_pins[k] = duplicate_text(pins[k]);
    return type;
}

struct technology *gate_list_technology(const struct gate_list *list)
{
    struct technology *technology = allocate(1, sizeof *technology);
    technology->types = allocate(NUM_LISTED_GATES, sizeof *technology->types);
    for (unsigned gate = 0; gate < NUM_LISTED_GATES; gate++)
        if (list->has[gate])
            technology->types[technology->num_types++] = type_of(gate, list->cost[gate]);
    return technology;
}
