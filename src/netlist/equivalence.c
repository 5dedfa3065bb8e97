/* The miter has both circuits on the same inputs, and the XOR of each pair of outputs. Simulation
 * finds most differences. Rounds of rising effort then merge its gates, and ask about its outputs.
 */
#include "netlist/equivalence.h"

#include "core/affine.h"
#include "core/gate_form.h"
#include "core/memory.h"
#include "netlist/merging.h"
#include "netlist/merging/classes.h"
#include "netlist/merging/prover.h"

#include <assert.h>
#include <stdlib.h>

enum {
    IDLE_BLOCKS = 30, /* that end the simulation */
    FIRST_CONFLICTS = 100,
    CONFLICTS_GROWTH = 4,
    MOST_CONFLICTS = 1 << 26,
    OUTPUT_CONFLICTS_FACTOR = 10,
    OUTPUT_WORK_A_CONFLICT = 50000 /* a round's outputs may take this for each conflict allowed */
};

struct check {
    struct circuit miter;
    struct comparison result;
    uint64_t most_work;
    const struct deadline *deadline;
    uint32_t passes;
    unsigned next_output; /* to be asked about */
};

/* Returns the miter's literal for each of the circuit's nodes. */
static uint32_t *append(struct circuit *miter, const struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit);
    uint32_t *moved = allocate(first + circuit->num_gates, sizeof *moved);
    for (uint32_t node = 0; node < first; node++)
        moved[node] = 2 * node;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        moved[first + g] = circuit_add(miter, gate.type, moved_literal(moved, gate.a),
                                       moved_literal(moved, gate.b));
    }
    return moved;
}

static struct circuit build_miter(const struct circuit *first, const struct circuit *second)
{
    struct circuit both = circuit_new(first->ports.num_inputs, first->ports.num_outputs);
    uint32_t *in_first = append(&both, first), *in_second = append(&both, second);
    for (unsigned output = 0; output < both.ports.num_outputs; output++)
        both.outputs[output] = circuit_xor(&both, moved_literal(in_first, first->outputs[output]),
                                           moved_literal(in_second, second->outputs[output]));
    const struct circuit miter = circuit_lower(&both, true);
    free(in_first);
    free(in_second);
    circuit_free(&both);
    return miter;
}

static uint32_t outputs_left(const struct circuit *miter)
{
    uint32_t left = 0;
    for (unsigned output = 0; output < miter->ports.num_outputs; output++)
        left += miter->outputs[output] != 0;
    return left;
}

static uint64_t work_left(const struct check *check)
{
    return check->most_work > check->result.work ? check->most_work - check->result.work : 0;
}

static bool is_open(const struct check *check)
{
    return !check->result.inputs && outputs_left(&check->miter) && work_left(check) &&
           !deadline_passed(check->deadline);
}

static bool block_bit(const block *values, unsigned pattern)
{
    return (*values)[pattern / 64] >> pattern % 64 & 1;
}

/* A pattern of the last block on which an output is 1, or BLOCK_PATTERNS. */
static unsigned differing_pattern(const struct circuit *miter, const block *values)
{
    block differs = {0};
    for (unsigned output = 0; output < miter->ports.num_outputs; output++)
        differs |= values[miter->outputs[output] / 2] ^ -(uint64_t)(miter->outputs[output] & 1);
    unsigned pattern = 0;
    while (pattern < BLOCK_PATTERNS && !block_bit(&differs, pattern))
        pattern++;
    return pattern;
}

static void simulate(struct check *check)
{
    const unsigned num_inputs = check->miter.ports.num_inputs;
    struct classes classes = classes_new(&check->miter, (struct stream){0});
    unsigned pattern, idle = 0;
    do {
        idle = classes_explore_once(&classes) ? 0 : idle + 1;
        pattern = differing_pattern(&check->miter, classes.values);
    } while (pattern == BLOCK_PATTERNS && idle < IDLE_BLOCKS &&
             classes.work < check->most_work / 4 && !deadline_passed(check->deadline));
    if (pattern < BLOCK_PATTERNS) {
        check->result.inputs = allocate(num_inputs, sizeof(bool));
        for (unsigned input = 0; input < num_inputs; input++)
            check->result.inputs[input] = block_bit(&classes.values[1 + input], pattern);
    }
    check->result.work += classes.work;
    classes_free(&classes);
}

/* The first circuit's gates come first, and end with the last of its outputs that is still read. */
static uint32_t gates_of_first(const struct circuit *miter)
{
    const uint32_t first = circuit_first_gate(miter);
    uint32_t end = first;
    for (unsigned output = 0; output < miter->ports.num_outputs; output++) {
        const uint32_t node = miter->outputs[output] / 2;
        if (node >= first && miter->gates[node - first].a / 2 >= end)
            end = miter->gates[node - first].a / 2 + 1;
    }
    return end - first;
}

static void merge_gates(struct check *check, int conflicts, uint32_t first_gate)
{
    if (!is_open(check))
        return;
    const struct merging_rules rules = {.conflicts = conflicts,
                                        .most_work = work_left(check),
                                        .first_gate = first_gate,
                                        .stream = {++check->passes, 0}};
    struct merging_effort effort;
    merge_equal_gates(&check->miter, &rules, check->deadline, &effort);
    check->result.work += effort.work;
}

static void keep_counterexample(struct check *check, const struct prover *prover)
{
    const unsigned num_inputs = check->miter.ports.num_inputs;
    uint32_t *literals = allocate(num_inputs, sizeof *literals);
    check->result.inputs = allocate(num_inputs, sizeof(bool));
    for (size_t i = prover_counterexample(prover, literals); i-- > 0;)
        check->result.inputs[literals[i] / 2 - 1] = !(literals[i] & 1);
    free(literals);
}

/* Goes on where the last round stopped, so that hard outputs cannot hide the others. */
static void ask_outputs(struct check *check, int conflicts, uint64_t budget)
{
    struct circuit *miter = &check->miter;
    struct prover prover =
        prover_new(miter, circuit_first_gate(miter) + miter->num_gates, check->deadline);
    for (unsigned asked = 0; asked < miter->ports.num_outputs; asked++) {
        if (check->result.inputs || prover_work(&prover) >= budget ||
            deadline_passed(check->deadline))
            break;
        uint32_t *output = &miter->outputs[check->next_output];
        check->next_output = (check->next_output + 1) % miter->ports.num_outputs;
        if (!*output)
            continue;
        const struct proof_limits limits = {WHOLE_CONE, conflicts, budget - prover_work(&prover)};
        const enum answer answer = prover_can_differ(&prover, *output, 0, limits);
        if (answer == ANSWER_IMPOSSIBLE)
            *output = 0;
        if (answer == ANSWER_SATISFIABLE)
            keep_counterexample(check, &prover);
    }
    check->result.work += prover_work(&prover);
    prover_free(&prover);
    circuit_sweep(miter);
}

static void prove_in_rounds(struct check *check)
{
    int conflicts = FIRST_CONFLICTS;
    while (is_open(check)) {
        merge_gates(check, conflicts, 0);
        /* Hard pairs within the first circuit may have used up what that pass could spend. */
        merge_gates(check, conflicts, gates_of_first(&check->miter));
        const uint64_t share = (uint64_t)OUTPUT_WORK_A_CONFLICT * (uint64_t)conflicts;
        ask_outputs(check, OUTPUT_CONFLICTS_FACTOR * conflicts,
                    share < work_left(check) ? share : work_left(check));
        if (conflicts <= MOST_CONFLICTS / CONFLICTS_GROWTH)
            conflicts *= CONFLICTS_GROWTH;
    }
}

static bool literal_value(const bool *values, uint32_t literal)
{
    return values[literal / 2] ^ (literal & 1);
}

/* Returns the value of each node. */
static bool *evaluate(const struct circuit *circuit, const bool *inputs)
{
    const uint32_t first = circuit_first_gate(circuit);
    bool *values = allocate(first + circuit->num_gates, sizeof *values);
    for (uint32_t node = 1; node < first; node++)
        values[node] = inputs[node - 1];
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        values[first + g] =
            1 & gate_apply(gate.type, literal_value(values, gate.a), literal_value(values, gate.b));
    }
    return values;
}

static void confirm_difference(struct comparison *result, const struct circuit *first,
                               const struct circuit *second)
{
    bool *in_first = evaluate(first, result->inputs), *in_second = evaluate(second, result->inputs);
    for (; result->output < first->ports.num_outputs; result->output++) {
        result->first_value = literal_value(in_first, first->outputs[result->output]);
        if (result->first_value != literal_value(in_second, second->outputs[result->output])) {
            result->verdict = CIRCUITS_DIFFERENT;
            break;
        }
    }
    assert(result->verdict == CIRCUITS_DIFFERENT);
    free(in_first);
    free(in_second);
}

static struct comparison compare_affine(const struct circuit *first, const struct circuit *second)
{
    const struct ports *ports = &first->ports;
    const struct basis_difference difference = compare_on_basis(first, second);
    if (!difference.found)
        return (struct comparison){CIRCUITS_EQUAL, .by_basis = true};
    struct comparison result = {.by_basis = true,
                                .outputs_left = ports->num_outputs,
                                .inputs = allocate(ports->num_inputs + 1, sizeof(bool))};
    result.inputs[difference.row] = true;
    confirm_difference(&result, first, second);
    return result;
}

struct comparison compare_circuits(const struct circuit *first, const struct circuit *second,
                                   uint64_t most_work, const struct deadline *deadline)
{
    if (basis_decides(first, second))
        return compare_affine(first, second);
    struct check check = {
        .miter = build_miter(first, second), .most_work = most_work, .deadline = deadline};
    simulate(&check);
    prove_in_rounds(&check);
    check.result.outputs_left = outputs_left(&check.miter);
    if (check.result.inputs)
        confirm_difference(&check.result, first, second);
    else if (!check.result.outputs_left)
        check.result.verdict = CIRCUITS_EQUAL;
    circuit_free(&check.miter);
    return check.result;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->inputs);
    comparison->inputs = NULL;
}
