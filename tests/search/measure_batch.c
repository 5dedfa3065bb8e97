/* A benchmark, not a test: the moves a second of many tables with a walker each, against those of
 * one such table with all the walkers. Usage: measure_batch [cuda] */
#include "trial.h"

#include "core/clock.h"
#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum { INPUTS = 10, SINGLES = 8 };

/* Like a piece cut from a netlist: gates that mostly read recent ones, and an output for each that
 * nothing reads. */
static struct circuit random_logic(uint64_t *seed)
{
    const uint32_t gates = 10 + random_below(seed, 51), nodes = 1 + INPUTS + gates;
    struct circuit logic = circuit_new(INPUTS, gates);
    bool *is_read = allocate(nodes, sizeof *is_read);
    for (uint32_t node = 1 + INPUTS; node < nodes; node++) {
        const uint32_t a = node - 1 - random_below(seed, 4);
        const uint32_t b = node <= 2 * INPUTS ? node - INPUTS : 1 + random_below(seed, node - 5);
        is_read[a] = is_read[b] = true;
        circuit_add(&logic, random_below(seed, 4) ? GATE_AND : GATE_XOR,
                    2 * a + random_below(seed, 2), 2 * b + random_below(seed, 2));
    }
    logic.ports.num_outputs = 0;
    for (uint32_t node = 1 + INPUTS; node < nodes; node++)
        if (!is_read[node])
            logic.outputs[logic.ports.num_outputs++] = 2 * node;
    free(is_read);
    return logic;
}

static double moves_a_second(const struct device *device, uint64_t first_seed, unsigned count,
                             struct search_settings settings, double seconds)
{
    struct circuit *circuits = allocate(count, sizeof *circuits);
    struct table *tables = allocate(count, sizeof *tables);
    struct instance **instances = allocate(count, sizeof(struct instance *));
    struct trial trial;
    struct error err;
    trial_open_empty(&trial, device);
    for (unsigned i = 0; i < count; i++) {
        uint64_t seed = (first_seed + i) << 20;
        circuits[i] = random_logic(&seed);
        tables[i] = table_of(circuits + i);
        settings.seed = i;
        const struct given_circuits given = {.from = circuits + i};
        instances[i] = batch_add(trial.batch, tables + i, &settings, &given, &err);
        assert_non_null(instances[i]);
    }
#pragma omp parallel for schedule(dynamic) private(err)
    for (unsigned i = 0; i < count; i++)
        assert_int_equal(instance_prepare(instances[i], NULL, &err), OUTCOME_DONE);
    const double began = clock_seconds();
    while (clock_seconds() - began < seconds)
        trial_advance(&trial, 1);
    seconds = clock_seconds() - began;
    uint64_t moves = 0;
    for (unsigned i = 0; i < count; i++)
        moves += instance_status(instances[i])->moves;
    trial_close(&trial);
    for (unsigned i = 0; i < count; i++) {
        circuit_free(circuits + i);
        table_free(tables + i);
    }
    free(circuits);
    free(tables);
    free(instances);
    return (double)moves / seconds;
}

static void compare(const struct device *device, enum start start, const char *name)
{
    const unsigned population = search_default_population(device);
    const unsigned islands = search_default_islands(device, population, device->threads);
    struct search_settings one = quiet_settings(islands, population), each = quiet_settings(1, 1);
    one.start = each.start = start;
    one.selection_interval = DEFAULT_SELECTION_INTERVAL;
    double single = 0;
    for (unsigned i = 0; i < SINGLES; i++)
        single += moves_a_second(device, i, 1, one, 0.5) / SINGLES;
    const double many = moves_a_second(device, 0, islands * population, each, 2);
    printf("%s: one table %.1f M moves/s (mean of %d), %u tables %.1f M moves/s, ratio %.2f\n",
           name, single / 1e6, SINGLES, islands * population, many / 1e6, many / single);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    struct device device;
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    compare(&device, START_CIRCUIT, "from their circuits");
    compare(&device, START_EXPANSION, "from expansions");
    return 0;
}
