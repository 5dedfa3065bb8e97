#include "trial.h"

#include "mpi/transport.h"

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

void trial_open(struct trial *trial, const struct table *table,
                const struct search_settings *settings)
{
    struct error err;
    *trial = (struct trial){.settings = *settings, .device = device_cpu(1), .ranks = ranks_alone()};
    trial->transport = transport_open(trial->ranks, &trial->device, TRANSPORT_AUTO, &err);
    assert_non_null(trial->transport);
    trial->batch = batch_create(&trial->device, trial->ranks, trial->transport, &err);
    assert_non_null(trial->batch);
    trial->instance = batch_add(trial->batch, table, settings, NULL, &err);
    assert_non_null(trial->instance);
    assert_int_equal(instance_prepare(trial->instance, NULL, &err), OUTCOME_DONE);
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
