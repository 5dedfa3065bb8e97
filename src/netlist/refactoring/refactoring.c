#include "netlist/refactoring/refactoring.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "netlist/mapping.h"
#include "netlist/proof.h"
#include "netlist/refactoring/factoring.h"
#include "netlist/regrouping/regrouping.h"
#include "netlist/stitching.h"
#include "netlist/timing.h"

#include <stdlib.h>

_Static_assert((int)MOST_CUT_LEAVES <= MOST_COVER_VARIABLES, "a cone has a cover");

enum { CONE_LEVELS = 6, MOST_GROWTH = 2 };

/* `marks` has a 0 for each node, before and after. `pending` has room for them all. */
static struct piece cone_piece(const struct circuit *netlist, uint32_t top, const struct cut *cut,
                               uint32_t *marks, uint32_t *pending)
{
    struct piece cone = {.circuit = circuit_new(cut->count, 1),
                         .leaves = allocate(cut->count + 1, sizeof *cone.leaves)};
    cone.roots = cone.leaves + cut->count;
    *cone.roots = top;
    /* A cover splits on its last input first. Forms come out smaller if that is the earliest leaf.
     */
    for (uint32_t i = 0; i < cut->count; i++)
        marks[cone.leaves[i] = cut->leaves[cut->count - 1 - i]] = input_literal(i);
    /* The path grows from the front of `pending`, and the finished gates from its back. */
    uint32_t *const end = pending + circuit_nodes(netlist), *finished = end, length = 0;
    for (pending[length++] = top; length;) {
        const struct gate gate = node_gate(netlist, pending[length - 1]);
        if (!marks[gate.a / 2] || !marks[gate.b / 2]) {
            pending[length++] = (marks[gate.a / 2] ? gate.b : gate.a) / 2;
            continue;
        }
        *--finished = pending[--length];
        marks[*finished] = circuit_add(&cone.circuit, gate.type, moved_literal(marks, gate.a),
                                       moved_literal(marks, gate.b));
    }
    *cone.circuit.outputs = marks[top];
    while (finished < end)
        marks[*finished++] = 0;
    for (uint32_t i = 0; i < cut->count; i++)
        marks[cut->leaves[i]] = 0;
    return cone;
}

/* From the shorter of the covers of the function and of its complement; zeroed if neither has one.
 */
static struct circuit factored_form(const struct circuit *cone)
{
    const unsigned inputs = cone->ports.num_inputs;
    const size_t words = (((size_t)1 << inputs) + 63) / 64;
    uint64_t *values = evaluate_all_rows(cone, words), *rows = values + *cone->outputs / 2 * words;
    struct cover covers[2];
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

static struct pieces cut_cones(const struct circuit *netlist, uint32_t leaves)
{
    struct cut *cuts = map_to_cones(netlist, leaves);
    uint32_t *marks = allocate(circuit_nodes(netlist), sizeof *marks);
    uint32_t *pending = allocate(circuit_nodes(netlist), sizeof *pending);
    struct pieces cones = {0};
    for (uint32_t node = 0; node < circuit_nodes(netlist); node++)
        if (cuts[node].count > 2)
            *next_piece(&cones) = cone_piece(netlist, node, cuts + node, marks, pending);
    free(pending);
    free(marks);
    free(cuts);
    return cones;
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
    struct pieces cones = cut_cones(netlist, leaves);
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
