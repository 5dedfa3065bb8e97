#include "search/crossover.h"

#include "search/streams.h"

static uint32_t behind(const struct circuit *mother, uint32_t literal)
{
    return literal / 2 < circuit_first_gate(mother) ? literal : literal + 2 * mother->num_gates;
}

struct circuit cross_circuits(const struct circuit *mother, const struct circuit *father,
                              uint32_t per_cent, struct stream *stream)
{
    const uint32_t outputs = mother->ports.num_outputs, mothers = draw_below(stream, outputs);
    const uint32_t fathers = (mothers + 1 + draw_below(stream, outputs - 1)) % outputs;
    struct circuit both = circuit_copy(mother);
    for (const struct gate *gate = father->gates; gate < father->gates + father->num_gates; gate++)
        circuit_add(&both, gate->type, behind(mother, gate->a), behind(mother, gate->b));
    for (uint32_t output = 0; output < outputs; output++)
        if (output == fathers || (output != mothers && draw_odds(stream, per_cent)))
            both.outputs[output] = behind(mother, father->outputs[output]);
    struct circuit child = circuit_lower(&both, true);
    circuit_free(&both);
    return child;
}
