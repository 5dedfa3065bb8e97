#include "starts/cones/cones.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/truth_words.h"
#include "starts/expansion/expansion.h"

#include <stdlib.h>
#include <string.h>

/* The variables within a word are kept whether they matter or not, and this many besides. */
enum { FEWEST_INPUTS = 17, MOST_KEPT = 8 };

/* An output, with free values as 0, over the inputs that it depends on. */
struct cone {
    unsigned variables;
    uint8_t inputs[WORD_VARIABLES + MOST_KEPT];
    uint64_t words[1 << MOST_KEPT];
};

bool cones_apply(const struct table *table, const struct goal *goal)
{
    return expansion_applies(table, goal) && !table->inputs &&
           table->ports.num_inputs >= FEWEST_INPUTS && table->ports.num_outputs > 1;
}

/* Whether the halves of every block agree. A kept variable doubles the blocks, and one that does
 * not matter leaves only their first halves to look at. */
static bool halves_agree(const uint64_t *column, const size_t *blocks, size_t count, size_t half)
{
    for (size_t i = 0; i < count; i++)
        if (memcmp(column + blocks[i], column + blocks[i] + half, half * sizeof *column) != 0)
            return false;
    return true;
}

static bool find_cone(const struct table *table, unsigned output, struct cone *cone)
{
    const uint64_t *column = table->values + output * table->num_words;
    size_t blocks[1 << MOST_KEPT] = {0}, count = 1;
    cone->variables = WORD_VARIABLES;
    for (unsigned input = 0; input < WORD_VARIABLES; input++)
        cone->inputs[input] = (uint8_t)input;
    for (unsigned input = table->ports.num_inputs; input-- > WORD_VARIABLES;) {
        if (halves_agree(column, blocks, count, words_for(input)))
            continue;
        if (count == COUNT_OF(blocks))
            return false;
        for (size_t i = 0; i < count; i++)
            blocks[count + i] = blocks[i] + words_for(input);
        count *= 2;
        cone->inputs[cone->variables++] = (uint8_t)input;
    }
    for (size_t i = 0; i < count; i++)
        cone->words[i] = column[blocks[i]];
    return true;
}

/* Returns the literal of the part's one output. */
static uint32_t graft(struct circuit *circuit, const struct circuit *part, const struct cone *cone)
{
    const uint32_t first = circuit_first_gate(part);
    uint32_t *moved = allocate(first + part->num_gates, sizeof *moved);
    for (unsigned variable = 0; variable < cone->variables; variable++)
        moved[1 + variable] = input_literal(cone->inputs[variable]);
    for (uint32_t g = 0; g < part->num_gates; g++)
        moved[first + g] =
            circuit_add(circuit, part->gates[g].type, moved_literal(moved, part->gates[g].a),
                        moved_literal(moved, part->gates[g].b));
    const uint32_t literal = moved_literal(moved, part->outputs[0]);
    free(moved);
    return literal;
}

static bool expand_cone(const struct start_request *request, struct cone *cone,
                        struct circuit *circuit, uint32_t *literal)
{
    uint64_t specified[COUNT_OF(cone->words)];
    memset(specified, 0xff, sizeof specified);
    const struct table table = {.ports = {cone->variables, 1, NULL},
                                .num_rows = (size_t)1 << cone->variables,
                                .num_words = words_for(cone->variables),
                                .values = cone->words,
                                .specified = specified};
    struct start_request small = *request;
    small.table = &table;
    struct circuit part;
    if (!build_davio(&small, &part))
        return false;
    *literal = graft(circuit, &part, cone);
    circuit_free(&part);
    return circuit->num_gates <= request->most_gates;
}

bool build_cones(const struct start_request *request, struct circuit *circuit)
{
    const struct ports *ports = &request->table->ports;
    struct cone *cones = allocate(ports->num_outputs, sizeof *cones);
    bool ok = true;
    for (unsigned output = 0; ok && output < ports->num_outputs; output++)
        ok = find_cone(request->table, output, cones + output) &&
             !deadline_passed(request->deadline);
    *circuit = circuit_new(ports->num_inputs, ports->num_outputs);
    for (unsigned output = 0; ok && output < ports->num_outputs; output++)
        ok = expand_cone(request, cones + output, circuit, circuit->outputs + output);
    free(cones);
    if (!ok)
        circuit_free(circuit);
    return ok;
}
