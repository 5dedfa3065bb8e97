#include "netlist/stitching.h"
#include "netlist/timing.h"
#include "netlists.h"

#include <stdlib.h>

/* Puts gates that change nothing after an output of the piece's result, which is a copy of it. */
static void delay(struct piece *piece, unsigned output, uint32_t levels)
{
    struct circuit *result = &piece->result;
    const struct gate root = node_gate(result, piece->circuit.outputs[output] / 2);
    const uint32_t implied =
        root.type == GATE_XOR ? circuit_and(result, root.a, root.b) ^ 1 : root.a;
    while (levels--)
        result->outputs[output] = circuit_and(result, result->outputs[output], implied);
}

static void use_all_time(const struct timing *timing, struct piece *piece)
{
    const struct circuit *circuit = &piece->circuit;
    uint32_t *times = piece_times(timing, piece, false), *levels = node_levels(circuit, times);
    piece->result = circuit_copy(circuit);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        const uint32_t due = times[circuit_first_gate(circuit) + output];
        const uint32_t level = levels[circuit->outputs[output] / 2];
        assert_true(level <= due);
        delay(piece, output, due - level);
    }
    free(levels);
    free(times);
}

/* Returns the depth when every piece has taken all the time that it is given. */
static unsigned slowest_depth(const struct circuit *netlist, struct pieces *pieces,
                              uint32_t max_depth, uint64_t *seed)
{
    uint32_t *bound = all_due_at(netlist, max_depth);
    struct timing timing =
        timing_for(netlist, bound, pieces, 1 + random_below(seed, 8), random_stream(seed));
    for (uint32_t i = 0; i < pieces->count; i++) {
        use_all_time(&timing, pieces->all + i);
        assert_true(result_is_on_time(&timing, pieces->all + i));
    }
    struct circuit stitched = stitch(netlist, pieces, random_stream(seed));
    assert_int_equal(count_results(pieces), pieces->count);
    assert_same_function(&stitched, netlist);
    const unsigned depth = circuit_depth(&stitched, false);
    for (struct piece *piece = pieces->all; piece < pieces->all + pieces->count; piece++) {
        delay(piece, random_below(seed, piece->circuit.ports.num_outputs), 1);
        assert_false(result_is_on_time(&timing, piece));
    }
    circuit_free(&stitched);
    timing_free(&timing);
    free(bound);
    return depth;
}

/* The bound is `slack` above the netlist's depth. Returns the most that any trial grew by. */
static unsigned most_growth(int slack)
{
    uint64_t seed = 1;
    unsigned most = 0;
    for (unsigned trial = 0; trial < 20; trial++) {
        struct circuit netlist = random_netlist(&seed, 8, 300, trial & 1);
        struct pieces pieces = trial & 2 ? small_windows(&netlist, &seed)
                                         : cut_parts(&netlist, 6, 6, random_stream(&seed));
        const unsigned before = circuit_depth(&netlist, false);
        const unsigned after = slowest_depth(&netlist, &pieces, before + slack, &seed);
        most = greater(most, after - before);
        pieces_free(&pieces);
        circuit_free(&netlist);
    }
    return most;
}

static void pieces_on_time_keep_a_tight_bound(void **state)
{
    (void)state;
    assert_int_equal(most_growth(0), 0);
}

static void slack_is_given_out_but_only_once(void **state)
{
    (void)state;
    assert_int_equal(most_growth(1), 1);
    assert_int_equal(most_growth(9), 9);
}

static void a_late_output_gets_no_later(void **state)
{
    (void)state;
    assert_int_equal(most_growth(-3), 0);
}

static void only_overdue_roots_are_urged(void **state)
{
    (void)state;
    uint64_t seed = 2;
    struct circuit netlist = circuit_new(3, 2);
    netlist.outputs[0] = circuit_and(&netlist, input_literal(0), input_literal(1));
    netlist.outputs[1] = circuit_and(&netlist, input_literal(1), input_literal(2));
    struct pieces whole = cut_parts(&netlist, 1, 1, random_stream(&seed));
    const uint32_t bound[] = {0, 0, 0, 5, 1, 3}; /* the last input arrives after it is needed */
    const uint32_t plain[] = {0, 0, 0, 5, 1, 6}, urged[] = {0, 0, 0, 5, 1, 5};
    struct timing timing = timing_for(&netlist, bound, &whole, 1, random_stream(&seed));
    for (unsigned urging = 0; urging < 2; urging++) {
        uint32_t *times = piece_times(&timing, whole.all, urging);
        assert_memory_equal(times, urging ? urged : plain, sizeof plain);
        free(times);
    }
    timing_free(&timing);
    pieces_free(&whole);
    circuit_free(&netlist);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pieces_on_time_keep_a_tight_bound),
                                       cmocka_unit_test(slack_is_given_out_but_only_once),
                                       cmocka_unit_test(a_late_output_gets_no_later),
                                       cmocka_unit_test(only_overdue_roots_are_urged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
