#include "netlist/stitching.h"
#include "netlists.h"
#include "twins.h"

/* Makes an output read an input on which it does not depend. */
static void entangle(struct circuit *result, unsigned output, unsigned input)
{
    const uint32_t mixed = circuit_xor(result, result->outputs[output], input_literal(input));
    result->outputs[output] = circuit_xor(result, mixed, input_literal(input));
}

/* Returns the number of gates after stitching. */
static uint32_t assert_stitches(const struct circuit *netlist, struct pieces *pieces,
                                uint64_t *seed)
{
    struct circuit stitched = stitch(netlist, pieces, random_stream(seed));
    struct circuit lowered = circuit_lower(&stitched, true);
    const uint32_t gates = stitched.num_gates;
    assert_same_function(&stitched, netlist);
    assert_int_equal(lowered.num_gates, gates);
    circuit_free(&lowered);
    circuit_free(&stitched);
    return gates;
}

/* Two pieces of two gates. The upper gate of each reads the lower gate of the other. */
static struct circuit crossed_pieces(struct pieces *pieces)
{
    struct circuit netlist = circuit_new(4, 2);
    const uint32_t lower[] = {circuit_and(&netlist, input_literal(0), input_literal(1)),
                              circuit_and(&netlist, input_literal(2), input_literal(3))};
    for (unsigned side = 0; side < 2; side++)
        netlist.outputs[side] = circuit_xor(&netlist, lower[!side], input_literal(2 * side));
    struct readers readers = readers_of(&netlist);
    uint32_t marks[1 + 4 + 4] = {0};
    *pieces = (struct pieces){0};
    for (unsigned side = 0; side < 2; side++) {
        const uint32_t nodes[] = {lower[side] / 2, netlist.outputs[side] / 2};
        pieces_add(pieces, &netlist, &readers, nodes, 2, marks);
    }
    readers_free(&readers);
    return netlist;
}

static void of_two_results_that_close_a_loop_one_is_kept(void **state)
{
    (void)state;
    enum { LOWER_ROOT = 0, CROSSING_LEAF = 2 };
    uint64_t seed = 1;
    for (unsigned trial = 0; trial < 12; trial++) {
        const unsigned with_result = 1 + trial % 3; /* a bit for each piece */
        struct pieces pieces;
        struct circuit netlist = crossed_pieces(&pieces);
        for (unsigned side = 0; side < 2; side++) {
            struct piece *piece = pieces.all + side;
            assert_int_equal(piece->leaves[CROSSING_LEAF], pieces.all[!side].roots[LOWER_ROOT]);
            if (with_result >> side & 1) {
                piece->result = circuit_copy(&piece->circuit);
                entangle(&piece->result, LOWER_ROOT, CROSSING_LEAF);
            }
        }
        assert_int_equal(assert_stitches(&netlist, &pieces, &seed), netlist.num_gates + 2);
        assert_int_equal(count_results(&pieces), 1);
        pieces_free(&pieces);
        circuit_free(&netlist);
    }
}

static void results_that_read_nothing_new_are_all_kept(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned trial = 0; trial < 20; trial++) {
        struct circuit netlist = random_netlist(&seed, 10, 300, trial & 1);
        struct pieces pieces = trial & 2 ? small_windows(&netlist, &seed)
                                         : cut_parts(&netlist, 9, 7, random_stream(&seed));
        assert_int_equal(assert_stitches(&netlist, &pieces, &seed), netlist.num_gates);
        for (uint32_t i = 0; i < pieces.count; i++)
            pieces.all[i].result = disguised(&pieces.all[i].circuit, &seed);
        assert_true(assert_stitches(&netlist, &pieces, &seed) > netlist.num_gates);
        assert_int_equal(count_results(&pieces), pieces.count);
        pieces_free(&pieces);
        circuit_free(&netlist);
    }
}

static void many_loops_leave_the_function(void **state)
{
    (void)state;
    uint64_t seed = 3;
    unsigned made = 0, kept = 0;
    for (unsigned trial = 0; trial < 40; trial++) {
        struct circuit netlist = random_netlist(&seed, 10, 300, trial & 1);
        struct pieces windows = small_windows(&netlist, &seed);
        for (uint32_t i = 0; i < windows.count; i++) {
            struct circuit *result = &windows.all[i].result;
            *result = circuit_copy(&windows.all[i].circuit);
            for (unsigned output = 0; output < result->ports.num_outputs; output++)
                entangle(result, output, random_below(&seed, result->ports.num_inputs));
        }
        assert_stitches(&netlist, &windows, &seed);
        made += windows.count;
        kept += count_results(&windows);
        pieces_free(&windows);
        circuit_free(&netlist);
    }
    assert_in_range(kept, 1, made - 1);
}

static void a_root_may_become_a_constant_or_a_leaf(void **state)
{
    (void)state;
    uint64_t seed = 4;
    const uint32_t a = input_literal(0), b = input_literal(1);
    struct circuit netlist = circuit_new(2, 2);
    const uint32_t both = circuit_and(&netlist, a, b);
    netlist.outputs[0] = circuit_and(&netlist, both, a ^ 1) ^ 1;
    netlist.outputs[1] = circuit_and(&netlist, both ^ 1, a ^ 1);
    struct pieces whole = cut_parts(&netlist, 1, 1, random_stream(&seed));
    assert_int_equal(whole.all->leaves[0], a / 2);
    whole.all->result = circuit_new(2, 2);
    whole.all->result.outputs[1] = a ^ 1;
    assert_int_equal(assert_stitches(&netlist, &whole, &seed), 0);
    pieces_free(&whole);
    circuit_free(&netlist);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_two_results_that_close_a_loop_one_is_kept),
        cmocka_unit_test(results_that_read_nothing_new_are_all_kept),
        cmocka_unit_test(many_loops_leave_the_function),
        cmocka_unit_test(a_root_may_become_a_constant_or_a_leaf)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
