#include "netlist/piece.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>

struct piece *next_piece(struct pieces *pieces)
{
    if (pieces->count == pieces->capacity) {
        pieces->capacity = 2 * pieces->capacity + 16;
        pieces->all = reallocate(pieces->all, pieces->capacity, sizeof *pieces->all);
    }
    return pieces->all + pieces->count++;
}

/* Only the piece's gates are marked. */
static bool is_root(const struct readers *readers, uint32_t node, const uint32_t *marks)
{
    bool read_outside = readers->is_output[node];
    for (uint32_t i = readers->starts[node]; !read_outside && i < readers->starts[node + 1]; i++)
        read_outside = !marks[readers->nodes[i]];
    return read_outside;
}

void pieces_add(struct pieces *pieces, const struct circuit *netlist, const struct readers *readers,
                const uint32_t *nodes, uint32_t count, uint32_t *marks)
{
    uint32_t *leaves = reallocate(NULL, 3 * (size_t)count, sizeof *leaves);
    uint32_t *roots = leaves + 2 * (size_t)count, num_leaves = 0, num_roots = 0;
    for (uint32_t i = 0; i < count; i++)
        marks[nodes[i]] = 1;
    for (uint32_t i = 0; i < count; i++)
        if (is_root(readers, nodes[i], marks))
            roots[num_roots++] = nodes[i];
    /* From here on, a mark is the node's literal in the piece. */
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t operand = node_operand(netlist, nodes[i / 2], i % 2) / 2;
        if (operand && !marks[operand]) {
            marks[operand] = input_literal(num_leaves);
            leaves[num_leaves++] = operand;
        }
    }
    struct circuit circuit = circuit_new(num_leaves, num_roots);
    circuit_reserve(&circuit, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct gate gate = node_gate(netlist, nodes[i]);
        marks[nodes[i]] = circuit_add(&circuit, gate.type, moved_literal(marks, gate.a),
                                      moved_literal(marks, gate.b));
    }
    for (uint32_t root = 0; root < num_roots; root++)
        circuit.outputs[root] = marks[roots[root]];
    for (uint32_t i = 0; i < count; i++)
        marks[nodes[i]] = 0;
    for (uint32_t leaf = 0; leaf < num_leaves; leaf++)
        marks[leaves[leaf]] = 0;
    *next_piece(pieces) = (struct piece){.circuit = circuit, .leaves = leaves, .roots = roots};
}

void pieces_free(struct pieces *pieces)
{
    for (uint32_t i = 0; i < pieces->count; i++) {
        circuit_free(&pieces->all[i].circuit);
        circuit_free(&pieces->all[i].result);
        free(pieces->all[i].leaves); /* the roots are in the same block */
    }
    free(pieces->all);
    *pieces = (struct pieces){0};
}
