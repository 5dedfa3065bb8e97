#include "wide_trial.h"

#include "tests/search/trial.h"

#include <stdlib.h>

struct search_settings brief_settings(const char *gates)
{
    struct search_settings settings = quiet_settings(2, 1);
    settings.goal.gates = gate_set_of(gates, NULL);
    settings.tuning.window_work = 500;
    settings.tuning.window_passes = 3;
    settings.tuning.part_work = 500;
    settings.tuning.least_part_work = 50000;
    return settings;
}

struct wide_trial wide_trial_open(const struct circuit *netlist,
                                  const struct search_settings *settings)
{
    struct error err;
    const struct device device = device_cpu(1);
    struct wide_trial trial = {.ranks = ranks_alone()};
    trial.search = wide_create(&device, trial.ranks, netlist, settings, &err);
    assert_non_null(trial.search);
    return trial;
}

void wide_trial_close(struct wide_trial *trial)
{
    wide_destroy(trial->search);
    ranks_finish(trial->ranks);
}

void wide_trial_advance(struct wide_trial *trial, unsigned epochs)
{
    struct error err;
    while (epochs--)
        assert_int_equal(wide_epoch(trial->search, NULL, &err), OUTCOME_DONE);
}

void assert_same_search(const struct wide_trial *a, const struct wide_trial *b)
{
    assert_same_champion(wide_champion(a->search), wide_champion(b->search));
    assert_true(circuit_same_gates(&a->search->netlist, &b->search->netlist));
    assert_int_equal(wide_status(a->search)->epochs, wide_status(b->search)->epochs);
    assert_int_equal(wide_status(a->search)->moves, wide_status(b->search)->moves);
    assert_memory_equal(wide_effort(a->search), wide_effort(b->search), sizeof(struct wide_effort));
    assert_memory_equal(&a->search->progress.rota, &b->search->progress.rota, sizeof(struct rota));
    size_t a_count, b_count;
    uint32_t *a_words = wide_save(a->search, &a_count), *b_words = wide_save(b->search, &b_count);
    assert_int_equal(a_count, b_count);
    assert_memory_equal(a_words, b_words, a_count * sizeof *a_words);
    free(a_words);
    free(b_words);
}
