#include "trial.h"

#include "mpi/transport.h"

#include <stdio.h>
#include <stdlib.h>

bool open_test_device(int argc, char **argv, struct device *device)
{
    struct error why;
    *device = device_cpu(1);
    if (argc > 1 && !device_count_gpus(&why)) {
        printf("skipped %s: %s\n", argv[1], why.message);
        return false;
    }
    if (argc > 1 && !device_open_gpu(device, 0, &why)) {
        puts(why.message);
        abort();
    }
    return true;
}

struct table multiplier_table(unsigned bits)
{
    struct table table;
    struct error err;
    assert_true(table_init_full(&table, 2 * bits, 2 * bits, &err));
    for (size_t row = 0; row < table.num_rows; row++) {
        const size_t product = (row >> bits) * (row % (1u << bits));
        for (unsigned output = 0; output < 2 * bits; output++)
            table_set(&table, row, output, product >> output & 1 ? VALUE_1 : VALUE_0);
    }
    return table;
}

struct search_settings quiet_settings(unsigned islands, unsigned population)
{
    return (struct search_settings){.goal.gates = gate_set_of("xaig", NULL),
                                    .levels = 1,
                                    .seed = 1,
                                    .islands = islands,
                                    .population = population,
                                    .topology = TOPOLOGY_NONE,
                                    .migration_interval = 1,
                                    .migrants = 1,
                                    .tuning = default_tuning};
}

void trial_open_empty(struct trial *trial, const struct device *device)
{
    struct error err;
    *trial = (struct trial){.device = *device, .ranks = ranks_alone()};
    trial->transport = transport_open(trial->ranks, &trial->device, TRANSPORT_AUTO, &err);
    assert_non_null(trial->transport);
    trial->batch = batch_create(&trial->device, trial->ranks, trial->transport, &err);
    assert_non_null(trial->batch);
}

struct instance *add_prepared(struct batch *batch, const struct table *table,
                              const struct search_settings *settings, const struct circuit *from)
{
    struct error err;
    struct instance *instance =
        batch_add(batch, table, settings, &(struct given_circuits){.from = from}, &err);
    assert_non_null(instance);
    assert_int_equal(instance_prepare(instance, NULL, &err), OUTCOME_DONE);
    return instance;
}

void trial_open(struct trial *trial, const struct table *table,
                const struct search_settings *settings)
{
    const struct device device = device_cpu(1);
    trial_open_empty(trial, &device);
    trial->settings = *settings;
    trial->instance = add_prepared(trial->batch, table, settings, NULL);
}

void trial_close(struct trial *trial)
{
    batch_destroy(trial->batch);
    transport_close(trial->transport);
    ranks_finish(trial->ranks);
}

void trial_advance(struct trial *trial, unsigned epochs)
{
    struct error err;
    while (epochs--)
        assert_int_equal(batch_epoch(trial->batch, NULL, &err), OUTCOME_DONE);
}

void assert_same_champion(const struct champion *a, const struct champion *b)
{
    const struct circuit *x = &a->circuit, *y = &b->circuit;
    assert_int_equal(a->found, b->found);
    assert_int_equal(x->num_gates, y->num_gates);
    assert_memory_equal(x->gates, y->gates, x->num_gates * sizeof *x->gates);
    assert_memory_equal(x->outputs, y->outputs, x->ports.num_outputs * sizeof *x->outputs);
    assert_memory_equal(&a->pedigree, &b->pedigree, sizeof a->pedigree);
}
