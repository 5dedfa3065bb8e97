#include "netlist/stitching.h"

#include "core/memory.h"
#include "netlist/sorting.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { NO_PIECE = -1 };

/* The netlist's nodes, and after them the gates of the results. A root of a piece with a result
 * only passes that result's output on. */
struct patchwork {
    struct gate *gates; /* by node */
    int32_t *root_of;   /* by node: the piece with a result that it is a root of */
    uint32_t nodes;
    const struct pieces *pieces;
};

static uint32_t placed_literal(const struct piece *piece, uint32_t first_new, uint32_t literal)
{
    const uint32_t node = literal / 2, first = circuit_first_gate(&piece->result);
    const uint32_t placed = node >= first ? first_new + node - first
                            : node        ? piece->leaves[node - 1]
                                          : 0;
    return 2 * placed + (literal & 1);
}

static void patch(struct patchwork *work, const struct piece *piece, int32_t number)
{
    const struct circuit *result = &piece->result;
    const uint32_t first_new = work->nodes;
    for (uint32_t g = 0; g < result->num_gates; g++) {
        const struct gate gate = result->gates[g];
        work->gates[work->nodes++] =
            (struct gate){placed_literal(piece, first_new, gate.a),
                          placed_literal(piece, first_new, gate.b), gate.type};
    }
    for (unsigned output = 0; output < result->ports.num_outputs; output++) {
        const uint32_t literal = placed_literal(piece, first_new, result->outputs[output]);
        work->gates[piece->roots[output]] = alias_of(literal);
        work->root_of[piece->roots[output]] = number;
    }
}

static struct patchwork patch_all(const struct circuit *netlist, const struct pieces *pieces)
{
    size_t room = circuit_nodes(netlist);
    for (uint32_t i = 0; i < pieces->count; i++)
        room += pieces->all[i].result.num_gates;
    struct patchwork work = {reallocate(NULL, room, sizeof *work.gates),
                             reallocate(NULL, room, sizeof *work.root_of), circuit_nodes(netlist),
                             pieces};
    if (netlist->num_gates)
        memcpy(work.gates + circuit_first_gate(netlist), netlist->gates,
               netlist->num_gates * sizeof *work.gates);
    memset(work.root_of, NO_PIECE, room * sizeof *work.root_of);
    for (uint32_t i = 0; i < pieces->count; i++)
        if (piece_has_result(pieces->all + i))
            patch(&work, pieces->all + i, (int32_t)i);
    return work;
}

/* The netlist had no loop, so this one goes through a root of some result. If that is dropped
 * already, the next walk will tell whether the loop is gone. */
static void break_loop(const uint32_t *nodes, uint32_t count, void *context)
{
    const struct patchwork *work = context;
    struct piece *last = NULL;
    for (const uint32_t *node = nodes; node < nodes + count; node++) {
        if (work->root_of[*node] == NO_PIECE)
            continue;
        last = work->pieces->all + work->root_of[*node];
        if (!piece_has_result(last))
            return;
    }
    assert(last);
    circuit_free(&last->result);
}

struct circuit stitch(const struct circuit *netlist, struct pieces *pieces, struct stream stream)
{
    struct circuit stitched = {0};
    while (!stitched.outputs) {
        struct patchwork work = patch_all(netlist, pieces);
        const struct unsorted unsorted = {netlist, work.gates, work.nodes, break_loop, &work};
        stitched = sort_gates(&unsorted, stream);
        free(work.gates);
        free(work.root_of);
    }
    return stitched;
}
