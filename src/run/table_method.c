/* The search on a table: one instance in a batch, which is its own or the machine's. */
#include "core/memory.h"
#include "run/method.h"
#include "run/populations.h"
#include "run/timeline.h"
#include "search/batch.h"

#include <stdlib.h>

struct table_search {
    struct method_setup setup;
    struct batch *batch;
    struct populations populations;
};

static void *create(const struct method_setup *setup)
{
    struct table_search *search = allocate(1, sizeof *search);
    search->setup = *setup;
    search->populations = (struct populations){
        .ranks = setup->machine->ranks, .record = setup->record, .levels = setup->settings->levels};
    return search;
}

static void destroy(void *state)
{
    struct table_search *search = state;
    if (!search->setup.machine->shared_batch)
        batch_destroy(search->batch);
    else if (search->populations.instance)
        batch_remove(search->batch, search->populations.instance);
    free(search);
}

static struct search_view view(const void *state)
{
    const struct table_search *search = state;
    const struct instance *instance = search->populations.instance;
    struct search_view seen = {.status = *instance_status(instance),
                               .traffic = batch_traffic(search->batch)};
    for (unsigned level = 0; level < search->setup.settings->levels; level++)
        seen.champions[level] = instance_champion(instance, level);
    seen.exhausted = seen.status.prepared && instance_exhausted(instance);
    return seen;
}

static enum outcome prepare(void *state, const struct deadline *deadline, struct error *err)
{
    struct table_search *search = state;
    const struct machine *machine = search->setup.machine;
    const struct checkpoint *record = search->setup.record;
    const struct given_circuits given = {search->setup.from, search->setup.netlist};
    search->batch = machine->shared_batch
                        ? machine->shared_batch
                        : batch_create(machine->device, machine->ranks, machine->transport, err);
    if (machine->joining)
        pthread_mutex_lock(machine->joining);
    struct instance *instance = search->batch ? batch_add(search->batch, &record->table,
                                                          search->setup.settings, &given, err)
                                              : NULL;
    if (machine->joining)
        pthread_mutex_unlock(machine->joining);
    search->populations.instance = instance;
    const enum outcome outcome =
        instance ? instance_prepare(instance, deadline, err) : OUTCOME_FAILED;
    return ranks_worst_outcome(machine->ranks, outcome, err);
}

static bool restore(void *state, const struct resumption *saved, struct error *err)
{
    const struct table_search *search = state;
    return populations_restore(&search->populations, saved, err);
}

static enum outcome epoch(void *state, const struct deadline *deadline, struct error *err)
{
    const struct table_search *search = state;
    return search->setup.machine->shared_batch ? OUTCOME_DONE
                                               : batch_epoch(search->batch, deadline, err);
}

static void add_to_timeline(void *state)
{
    const struct populations *populations = &((struct table_search *)state)->populations;
    timeline_add(populations->record, populations->ranks, populations->instance);
}

static bool save(void *state, const char *path, const char *previous, struct failure *failure,
                 struct error *err)
{
    const struct table_search *search = state;
    return populations_save(&search->populations, path, previous, failure, err);
}

const struct method table_method = {.create = create,
                                    .destroy = destroy,
                                    .view = view,
                                    .prepare = prepare,
                                    .restore = restore,
                                    .epoch = epoch,
                                    .add_to_timeline = add_to_timeline,
                                    .save = save};
