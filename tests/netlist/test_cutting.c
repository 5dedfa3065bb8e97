#include "core/memory.h"
#include "kernels/window.h"
#include "netlists.h"

#include <stdlib.h>

static bool is_among(const uint32_t *nodes, unsigned count, uint32_t node)
{
    while (count && nodes[count - 1] != node)
        count--;
    return count;
}

/* Claims the gates between a node and the piece's leaves, and counts those that were free. */
static uint32_t claim(const struct circuit *netlist, const struct piece *piece, uint32_t node,
                      const struct piece **owners)
{
    if (owners[node] == piece || is_among(piece->leaves, piece->circuit.ports.num_inputs, node))
        return 0;
    assert_true(node >= circuit_first_gate(netlist));
    assert_null(owners[node]);
    owners[node] = piece;
    const struct gate gate = node_gate(netlist, node);
    return 1 + claim(netlist, piece, gate.a / 2, owners) +
           claim(netlist, piece, gate.b / 2, owners);
}

static void assert_may_read(const struct piece *reader, const struct piece *owner, uint32_t node)
{
    if (owner && owner != reader)
        assert_true(is_among(owner->roots, owner->circuit.ports.num_outputs, node));
}

/* No gate is in two pieces, and only roots are read from outside. Returns the gates in all. */
static uint32_t assert_disjoint(const struct circuit *netlist, const struct pieces *pieces)
{
    const struct piece **owners = allocate(circuit_nodes(netlist), sizeof(const struct piece *));
    uint32_t covered = 0;
    for (const struct piece *piece = pieces->all; piece < pieces->all + pieces->count; piece++) {
        struct error err;
        uint32_t gates = 0;
        assert_true(circuit_validate(&piece->circuit, &err));
        for (unsigned root = 0; root < piece->circuit.ports.num_outputs; root++)
            gates += claim(netlist, piece, piece->roots[root], owners);
        assert_int_equal(gates, piece->circuit.num_gates);
        covered += gates;
    }
    for (uint32_t node = circuit_first_gate(netlist); node < circuit_nodes(netlist); node++)
        for (unsigned side = 0; side < 2; side++) {
            const uint32_t operand = node_operand(netlist, node, side) / 2;
            assert_may_read(owners[node], owners[operand], operand);
        }
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++)
        assert_may_read(NULL, owners[netlist->outputs[output] / 2], netlist->outputs[output] / 2);
    free(owners);
    return covered;
}

static void windows_are_disjoint_and_within_their_limits(void **state)
{
    (void)state;
    const struct cutting_rules all_rules[] = {
        {.least_inputs = 2, .most_inputs = 2, .least_gates = 1, .most_gates = 9},
        {.least_inputs = 8, .most_inputs = 8, .least_gates = 1, .most_gates = 1},
        {.least_inputs = 4, .most_inputs = 7, .least_gates = 5, .most_gates = 12},
        {.least_inputs = 9, .most_inputs = 5, .least_gates = 2, .most_gates = 60},
        {MAX_WINDOW_INPUTS, MAX_WINDOW_INPUTS, 1, MAX_WINDOW_GATES}};
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 4 * COUNT_OF(all_rules); trial++) {
        const struct cutting_rules *rules = all_rules + trial / 4;
        struct circuit netlist = random_netlist(&seed, trial & 2 ? 40 : 6, 1500, trial & 1);
        struct pieces windows = cut_windows(&netlist, rules, random_stream(&seed));
        assert_true(assert_disjoint(&netlist, &windows) > netlist.num_gates / 4);
        for (uint32_t i = 0; i < windows.count; i++) {
            const struct circuit *window = &windows.all[i].circuit;
            assert_in_range(window->ports.num_inputs, 1, rules->most_inputs);
            assert_in_range(window->num_gates, rules->least_gates, rules->most_gates);
        }
        pieces_free(&windows);
        circuit_free(&netlist);
    }
}

static void a_netlist_below_the_least_size_has_no_window(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit netlist = random_netlist(&seed, 6, 30, true);
    const struct cutting_rules rules = {8, 8, netlist.num_gates + 1, MAX_WINDOW_GATES};
    struct pieces windows = cut_windows(&netlist, &rules, random_stream(&seed));
    assert_int_equal(windows.count, 0);
    pieces_free(&windows);
    circuit_free(&netlist);
}

static void parts_are_disjoint_and_equal(void **state)
{
    (void)state;
    uint64_t seed = 3;
    struct circuit netlist = random_netlist(&seed, 20, 200, true);
    const uint32_t gates = netlist.num_gates;
    const struct {
        uint32_t stretches, count;
    } cuts[] = {{1, 1}, {2, 2}, {7, 7}, {7, 3}, {gates, gates}};
    for (size_t c = 0; c < COUNT_OF(cuts); c++) {
        const uint32_t stretches = cuts[c].stretches, count = cuts[c].count;
        struct pieces parts = cut_parts(&netlist, stretches, count, random_stream(&seed));
        assert_int_equal(parts.count, count);
        assert_int_equal(assert_disjoint(&netlist, &parts) == gates, count == stretches);
        for (uint32_t i = 0; i < count; i++)
            assert_in_range(parts.all[i].circuit.num_gates, gates / stretches,
                            gates / stretches + 1);
        pieces_free(&parts);
    }
    circuit_free(&netlist);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_are_disjoint_and_within_their_limits),
        cmocka_unit_test(a_netlist_below_the_least_size_has_no_window),
        cmocka_unit_test(parts_are_disjoint_and_equal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
