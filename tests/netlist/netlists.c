#include "netlists.h"

#include "core/memory.h"
#include "twins.h"

enum { RECENT_LITERALS = 24, GATES_AN_OUTPUT = 8 };

struct circuit random_netlist(uint64_t *seed, unsigned inputs, unsigned gates, bool with_xor)
{
    const unsigned outputs = 1 + gates / 2 / GATES_AN_OUTPUT;
    struct circuit plain = circuit_new(inputs, outputs);
    for (unsigned g = 0; g < outputs * GATES_AN_OUTPUT; g++) {
        const uint32_t literals = 2 * (inputs + g);
        const uint32_t a = literals + 1 - random_below(seed, lesser(literals, RECENT_LITERALS));
        const uint32_t b = 2 + random_below(seed, literals);
        const enum gate_type type = random_below(seed, 3) ? GATE_AND : GATE_XOR;
        plain.outputs[g / GATES_AN_OUTPUT] = circuit_add(&plain, type, a, b);
    }
    struct circuit padded = disguised(&plain, seed);
    const struct circuit netlist = circuit_lower(&padded, with_xor);
    circuit_free(&plain);
    circuit_free(&padded);
    return netlist;
}

struct stream random_stream(uint64_t *seed)
{
    return (struct stream){random_below(seed, UINT32_MAX), 0};
}

struct pieces small_windows(const struct circuit *netlist, uint64_t *seed)
{
    const struct cutting_rules rules = {
        .least_inputs = 4, .most_inputs = 8, .least_gates = 2, .most_gates = 16};
    return cut_windows(netlist, &rules, random_stream(seed));
}

uint32_t *all_due_at(const struct circuit *netlist, uint32_t depth)
{
    const uint32_t first = circuit_first_gate(netlist);
    uint32_t *bound = allocate(first + netlist->ports.num_outputs, sizeof *bound);
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++)
        bound[first + output] = depth;
    return bound;
}

unsigned count_results(const struct pieces *pieces)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < pieces->count; i++)
        count += piece_has_result(pieces->all + i);
    return count;
}

void assert_same_function(const struct circuit *circuit, const struct circuit *model)
{
    assert_int_equal(circuit->ports.num_inputs, model->ports.num_inputs);
    assert_int_equal(circuit->ports.num_outputs, model->ports.num_outputs);
    struct table table = table_of(model);
    assert_right_on_table(circuit, &table);
    table_free(&table);
}
