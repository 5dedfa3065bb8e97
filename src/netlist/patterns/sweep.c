#include "netlist/patterns/sweep.h"

#include "core/memory.h"
#include "netlist/patterns/move.h"
#include "netlist/shuffling.h"
#include "netlist/sorting.h"
#include "netlist/timing.h"

#include <stdlib.h>
#include <string.h>

enum { MOVES_BETWEEN_LOOKS = 64, WORK_GATE = 20 };

struct sweeper {
    struct pattern_sweep sweep;
    struct divisors divisors;
    struct miter miter;
    const uint32_t *times;
    const struct deadline *deadline;
    uint64_t moves;
};

static void open_sweeper(struct sweeper *sweeper, const struct circuit *part)
{
    struct pattern_sweep *sweep = &sweeper->sweep;
    const uint32_t room = circuit_nodes(part) + part->num_gates + 4 * MOST_NEW_GATES;
    sweep->first_gate = circuit_first_gate(part);
    sweep->room = room;
    sweep->gates = allocate(room, sizeof *sweep->gates);
    sweep->references = allocate(room, sizeof *sweep->references);
    sweep->stack = allocate(room + 2, sizeof *sweep->stack);
    sweep->levels = allocate(room, sizeof *sweep->levels);
    sweep->due = allocate(room, sizeof *sweep->due);
    sweep->replacements = allocate(room, sizeof *sweep->replacements);
    sweep->demands = allocate(2 * (size_t)room + 1, sizeof *sweep->demands);
    sweep->last_demand = allocate(room, sizeof *sweep->last_demand);
    sweep->values = allocate((size_t)room * sweep->rules->words, sizeof *sweep->values);
    sweep->care = allocate((size_t)room * sweep->rules->words, sizeof *sweep->care);
    sweeper->divisors = divisors_new(room);
    sweeper->miter = miter_new(room, sweeper->deadline);
    pool_fill(sweep);
}

static void close_sweeper(struct sweeper *sweeper)
{
    const struct pattern_sweep *sweep = &sweeper->sweep;
    void *const blocks[] = {sweep->gates,  sweep->references,   sweep->stack,   sweep->levels,
                            sweep->due,    sweep->replacements, sweep->demands, sweep->last_demand,
                            sweep->values, sweep->care};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    divisors_free(&sweeper->divisors);
    miter_free(&sweeper->miter);
}

static void begin_sweep(struct sweeper *sweeper, const struct circuit *circuit)
{
    struct pattern_sweep *sweep = &sweeper->sweep;
    const uint32_t *times = sweeper->times;
    sweep->circuit = circuit;
    sweep->readers = readers_of(circuit);
    sweep->nodes = circuit_nodes(circuit);
    sweep->num_demands = 0;
    memcpy(sweep->gates + sweep->first_gate, circuit->gates,
           circuit->num_gates * sizeof *sweep->gates);
    uint32_t *levels = node_levels(circuit, times);
    memcpy(sweep->levels, levels, sweep->nodes * sizeof *levels);
    free(levels);
    for (uint32_t node = 0; node < sweep->room; node++) {
        sweep->references[node] = node < sweep->nodes ? count_readers(&sweep->readers, node) : 0;
        sweep->due[node] = UINT32_MAX;
        sweep->replacements[node] = 2 * node;
        sweep->last_demand[node] = NO_DEMAND;
        sweeper->divisors.seen_from[node] = 0;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        const uint32_t node = circuit->outputs[output] / 2;
        sweep->references[node]++;
        if (times)
            sweep->due[node] = lesser(sweep->due[node], times[sweep->first_gate + output]);
    }
    miter_forget(&sweeper->miter, sweep);
    pool_simulate(sweep);
    sweep->work += (uint64_t)WORK_GATE * circuit->num_gates;
}

static struct circuit end_sweep(struct pattern_sweep *sweep)
{
    readers_free(&sweep->readers);
    for (uint32_t node = sweep->first_gate; node < sweep->nodes; node++)
        if (sweep->replacements[node] != 2 * node)
            sweep->gates[node] = alias_of(sweep->replacements[node]);
    const struct unsorted swept = {sweep->circuit, sweep->gates, sweep->nodes, NULL, NULL};
    return sort_gates(&swept, sweep->stream);
}

static uint32_t temperature_now(const struct pattern_sweep *sweep)
{
    const struct pattern_rules *rules = sweep->rules;
    const int64_t fall = (int64_t)rules->first_temperature - rules->last_temperature;
    const uint64_t spent = sweep->work < rules->work ? sweep->work : rules->work;
    return (uint32_t)(rules->first_temperature - fall * (int64_t)spent / (int64_t)rules->work);
}

/* The gates that a sweep does not reach stay as they are, which meets every demand. */
static struct circuit sweep_once(struct sweeper *sweeper, const struct circuit *circuit)
{
    struct pattern_sweep *sweep = &sweeper->sweep;
    struct circuit shuffled = shuffle_gates(circuit, &sweep->stream);
    begin_sweep(sweeper, &shuffled);
    for (uint32_t node = circuit_nodes(&shuffled); node-- > sweep->first_gate;) {
        if (sweep->work >= sweep->rules->work || sweep->nodes + MOST_NEW_GATES > sweep->room ||
            (node % MOVES_BETWEEN_LOOKS == 0 && deadline_passed(sweeper->deadline)))
            break;
        if (!sweep->references[node])
            continue;
        move_gate(sweep, &sweeper->divisors, &sweeper->miter, node, temperature_now(sweep));
        sweeper->moves++;
    }
    const struct circuit swept = end_sweep(sweep);
    circuit_free(&shuffled);
    return swept;
}

static uint64_t cost_of(const struct circuit *circuit, const struct pattern_rules *rules)
{
    return netlist_price(circuit, rules->and_cost, rules->xor_cost);
}

struct circuit sweep_on_patterns(const struct circuit *part, const uint32_t *times,
                                 const struct pattern_rules *rules, struct stream stream,
                                 const struct deadline *deadline, uint64_t *moves)
{
    struct sweeper sweeper = {
        .sweep = {.rules = rules, .stream = stream}, .times = times, .deadline = deadline};
    open_sweeper(&sweeper, part);
    struct circuit best = circuit_copy(part), present = circuit_copy(part);
    while (present.num_gates && sweeper.sweep.work < rules->work && !deadline_passed(deadline)) {
        const struct circuit swept = sweep_once(&sweeper, &present);
        circuit_free(&present);
        present = swept;
        if (cost_of(&present, rules) <= cost_of(&best, rules)) {
            circuit_free(&best);
            best = circuit_copy(&present);
        }
    }
    *moves += sweeper.moves;
    circuit_free(&present);
    close_sweeper(&sweeper);
    return best;
}
