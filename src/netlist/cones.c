#include "netlist/cones.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>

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

struct pieces cut_cones(const struct circuit *netlist, struct mapping_rules rules,
                        uint32_t least_leaves)
{
    struct cut *cuts = map_to_cones(netlist, rules);
    uint32_t *marks = allocate(circuit_nodes(netlist), sizeof *marks);
    uint32_t *pending = allocate(circuit_nodes(netlist), sizeof *pending);
    struct pieces cones = {0};
    for (uint32_t node = 0; node < circuit_nodes(netlist); node++)
        if (cuts[node].count >= least_leaves)
            *next_piece(&cones) = cone_piece(netlist, node, cuts + node, marks, pending);
    free(pending);
    free(marks);
    free(cuts);
    return cones;
}
