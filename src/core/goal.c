#include "core/goal.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/network.h"

#include <stdlib.h>

enum { ANDS_PER_XOR = 3 };

static void charge(struct circuit_size *size, const struct gate_set *set, enum gate_type type,
                   uint32_t count)
{
    size->gates += count;
    size->cost += (uint64_t)count * set->cost[type];
}

void circuit_count_ands(const struct circuit *circuit, struct circuit_size *size)
{
    const uint32_t first = circuit_first_gate(circuit);
    unsigned *level = allocate(first + circuit->num_gates, sizeof *level);
    size->ands = size->and_depth = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate_form form = gate_form(circuit->gates[g]);
        const uint32_t a = form.a / 2, b = form.b / 2;
        const bool is_and = !form.is_xor && a && b && a != b;
        size->ands += is_and;
        level[first + g] = (level[a] > level[b] ? level[a] : level[b]) + is_and;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        if (level[circuit->outputs[output] / 2] > size->and_depth)
            size->and_depth = level[circuit->outputs[output] / 2];
    free(level);
}

bool size_within(struct circuit_size size, const struct bounds *bounds)
{
    return (!bounds->max_depth || size.depth <= bounds->max_depth) &&
           (!bounds->max_ands || size.ands <= bounds->max_ands) &&
           (!bounds->max_and_depth || size.and_depth <= bounds->max_and_depth);
}

static struct circuit_size measure_with_free_inverters(const struct circuit *circuit,
                                                       const struct gate_set *set)
{
    struct circuit_size size = {.in_set = true};
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        if (circuit->gates[g].type == GATE_NOT)
            continue;
        if (!gate_form(circuit->gates[g]).is_xor) {
            charge(&size, set, GATE_AND, 1);
        } else if (set->has[GATE_XOR]) {
            charge(&size, set, GATE_XOR, 1);
        } else {
            charge(&size, set, GATE_AND, ANDS_PER_XOR);
            size.in_set = false;
        }
    }
    if (size.in_set) {
        size.depth = circuit_depth(circuit, false);
        circuit_count_ands(circuit, &size);
    } else {
        struct circuit lowered = circuit_lower(circuit, false);
        size.depth = circuit_depth(&lowered, false);
        circuit_count_ands(&lowered, &size);
        circuit_free(&lowered);
    }
    return size;
}

static bool needs_inverter(uint32_t literal)
{
    return literal > 1 && (literal & 1);
}

static struct circuit_size measure_cells(const struct circuit *circuit,
                                         const struct technology *technology)
{
    struct error foreign;
    if (!circuit->network || !network_validate(circuit->network, technology, &foreign))
        return (struct circuit_size){0};
    const struct network_size size = network_measure(circuit->network, technology);
    return (struct circuit_size){.gates = circuit->network->num_cells,
                                 .cost = size.cost,
                                 .depth = size.depth,
                                 .delay = size.delay,
                                 .in_set = true};
}

struct circuit_size circuit_measure(const struct circuit *circuit, const struct gate_set *set)
{
    if (set->technology)
        return measure_cells(circuit, set->technology);
    if (set->free_inverters)
        return measure_with_free_inverters(circuit, set);
    struct circuit_size size = {.depth = circuit_depth(circuit, true), .in_set = true};
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        charge(&size, set, gate.type, 1);
        size.in_set &= set->has[gate.type] && !needs_inverter(gate.a) && !needs_inverter(gate.b);
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        size.in_set &= !needs_inverter(circuit->outputs[output]);
    circuit_count_ands(circuit, &size);
    return size;
}

struct circuit_size circuit_measure_any(const struct circuit *circuit, const struct gate_set *set)
{
    struct circuit_size size = circuit_measure(circuit, set);
    if (size.in_set || !set->technology)
        return size;
    const struct gate_set nodes = gate_set_of_nodes(true);
    size = circuit_measure(circuit, &nodes);
    size.in_set = false;
    return size;
}

struct gate_set gate_set_of_nodes(bool has_xor)
{
    struct gate_set set = {.free_inverters = true,
                           .has = {[GATE_AND] = true, [GATE_XOR] = has_xor}};
    for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++)
        set.cost[type] = COST_SCALE;
    return set;
}

void gate_set_free(struct gate_set *set)
{
    technology_free((struct technology *)set->technology);
    set->technology = NULL;
}

bool table_is_numeric(const struct table *table, struct error *err)
{
    const unsigned outputs = table->ports.num_outputs;
    if (outputs > MAX_NUMBER_OUTPUTS)
        return refuse(err, "the table has %u outputs, and a number has at most %d bits", outputs,
                      MAX_NUMBER_OUTPUTS);
    for (size_t word = 0; word < table->num_words; word++) {
        uint64_t partly_free = 0;
        for (unsigned output = 1; output < outputs; output++)
            partly_free |=
                table->specified[word] ^ table->specified[output * table->num_words + word];
        if (partly_free)
            return refuse(err, "row %zu has both free and specified outputs, so it is not a number",
                          64 * word + (size_t)__builtin_ctzll(partly_free));
    }
    return true;
}

bool goal_reads_numbers(const struct goal *goal, const struct table *table)
{
    return bounds_are_numeric(&goal->bounds) || (table->weights && bounds_have_mean(&goal->bounds));
}

bool goal_fits_table(const struct goal *goal, const struct table *table, struct error *err)
{
    return !goal_reads_numbers(goal, table) || table_is_numeric(table, err) ||
           fail_context(err, "--exact-zero, --weights and all error bounds but rate read the "
                             "outputs as a number");
}

static bool has_only(const struct gate_set *set, unsigned types)
{
    for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++)
        if (set->has[type] && !(types >> type & 1))
            return false;
    return !set->free_inverters;
}

bool gate_set_is_monotone(const struct gate_set *set)
{
    return has_only(set, 1U << GATE_AND | 1U << GATE_OR);
}

static bool is_linear(const struct gate_set *set)
{
    return has_only(set, 1U << GATE_XOR | 1U << GATE_XNOR | 1U << GATE_NOT);
}

/* With the constants for nothing, a set is complete unless all of its gates are monotone or all of
 * them are linear (Post's criterion). */
bool gate_set_is_complete(const struct gate_set *set)
{
    return !gate_set_is_monotone(set) && !is_linear(set);
}
