#include "netlist/sorting.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <stdlib.h>

static const uint32_t UNSEEN = UINT32_MAX, ON_PATH = UINT32_MAX - 1;

struct walk {
    const struct unsorted *unsorted;
    struct circuit built;
    uint32_t *literals; /* of each node in `built`, or UNSEEN or ON_PATH */
    uint32_t *path, length;
    uint32_t salt;
    bool met_loop;
};

static uint32_t built_operand(struct walk *walk, uint32_t literal)
{
    if (walk->literals[literal / 2] != ON_PATH)
        return moved_literal(walk->literals, literal);
    uint32_t start = walk->length - 1;
    while (walk->path[start] != literal / 2)
        start--;
    walk->unsorted->on_loop(walk->path + start, walk->length - start, walk->unsorted->context);
    walk->met_loop = true;
    return 0;
}

static void build_cone(struct walk *walk, uint32_t top)
{
    uint32_t *const literals = walk->literals;
    if (literals[top] == UNSEEN)
        walk->path[walk->length++] = top;
    while (walk->length) {
        const uint32_t node = walk->path[walk->length - 1];
        const struct gate gate = walk->unsorted->gates[node];
        const bool a_first = (node * walk->salt) >> 31;
        const uint32_t first = (a_first ? gate.a : gate.b) / 2;
        const uint32_t second = (a_first ? gate.b : gate.a) / 2;
        literals[node] = ON_PATH;
        if (literals[first] == UNSEEN || literals[second] == UNSEEN) {
            walk->path[walk->length++] = literals[first] == UNSEEN ? first : second;
            continue;
        }
        const uint32_t a = built_operand(walk, gate.a), b = built_operand(walk, gate.b);
        literals[node] = (gate.type == GATE_XOR ? circuit_xor : circuit_and)(&walk->built, a, b);
        walk->length--;
    }
}

struct circuit sort_gates(const struct unsorted *unsorted, struct stream stream)
{
    const struct circuit *outline = unsorted->outline;
    const uint32_t outputs = outline->ports.num_outputs;
    struct walk walk = {.unsorted = unsorted,
                        .built = circuit_new(outline->ports.num_inputs, outputs),
                        .literals = reallocate(NULL, unsorted->nodes, sizeof(uint32_t)),
                        .path = reallocate(NULL, unsorted->nodes, sizeof(uint32_t)),
                        .salt = draw(&stream) | 1};
    circuit_reserve(&walk.built, unsorted->nodes);
    for (uint32_t node = 0; node < unsorted->nodes; node++)
        walk.literals[node] = node < circuit_first_gate(outline) ? 2 * node : UNSEEN;
    const uint32_t step = draw(&stream) & 1 ? 1 : outputs - 1;
    for (uint32_t i = 0, output = draw_below(&stream, outputs); i < outputs; i++) {
        build_cone(&walk, outline->outputs[output] / 2);
        walk.built.outputs[output] = moved_literal(walk.literals, outline->outputs[output]);
        output = (output + step) % outputs;
    }
    const struct circuit sorted =
        walk.met_loop ? (struct circuit){0} : circuit_lower(&walk.built, true);
    circuit_free(&walk.built);
    free(walk.literals);
    free(walk.path);
    return sorted;
}
