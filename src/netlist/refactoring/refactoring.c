#include "netlist/refactoring/refactoring.h"

#include "core/truth_words.h"
#include "netlist/cones.h"
#include "netlist/proof.h"
#include "netlist/refactoring/factoring.h"
#include "netlist/regrouping/regrouping.h"
#include "netlist/stitching.h"
#include "netlist/timing.h"

#include <stdlib.h>

_Static_assert((int)MOST_CUT_LEAVES <= MOST_COVER_VARIABLES, "a cone has a cover");

enum { CONE_LEVELS = 6, MOST_GROWTH = 2 };

/* From the shorter of the covers of the function and of its complement; zeroed if neither has one.
 */
static struct circuit factored_form(const struct circuit *cone)
{
    const unsigned inputs = cone->ports.num_inputs;
    const size_t words = words_for(inputs);
    uint64_t *values = evaluate_all_rows(cone, words), *rows = values + *cone->outputs / 2 * words;
    struct products covers[2];
    for (unsigned inverted = 0; inverted < 2; inverted++) {
        find_cover(rows, inputs, covers + inverted);
        for (size_t w = 0; w < words; w++)
            rows[w] = ~rows[w];
    }
    free(values);
    const bool inverted = covers[1].count < covers[0].count;
    if (covers[inverted].count > MOST_CUBES)
        return (struct circuit){0};
    struct circuit built = circuit_new(inputs, 1);
    *built.outputs = build_factored(&built, covers + inverted) ^ inverted;
    const struct circuit form = circuit_lower(&built, false);
    circuit_free(&built);
    return form;
}

static void flatten_result(const struct timing *timing, struct piece *cone, struct stream stream)
{
    uint32_t *times = piece_times(timing, cone, false);
    const struct circuit flat = regroup(&cone->result, times, 0, stream);
    circuit_free(&cone->result);
    cone->result = flat;
    free(times);
}

struct circuit refactor(const struct circuit *netlist, const uint32_t *bound, uint32_t leaves,
                        struct stream stream)
{
    struct pieces cones = cut_cones(netlist, (struct mapping_rules){leaves, 1, 0}, 3);
    struct timing timing = timing_for(netlist, bound, &cones, CONE_LEVELS, substream(stream, 0));
    for (struct piece *cone = cones.all; cone < cones.all + cones.count; cone++) {
        cone->result = factored_form(&cone->circuit);
        if (bound && piece_has_result(cone))
            flatten_result(&timing, cone, substream(stream, *cone->roots));
        if (piece_has_result(cone) &&
            (cone->result.num_gates > MOST_GROWTH * cone->circuit.num_gates ||
             !result_is_on_time(&timing, cone) || !window_is_proved(&cone->circuit, &cone->result)))
            circuit_free(&cone->result);
    }
    const struct circuit refactored = stitch(netlist, &cones, stream);
    timing_free(&timing);
    pieces_free(&cones);
    return refactored;
}
