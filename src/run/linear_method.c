/* The search on a linear map. The record has its netlist, as for the search on any other. */
#include "core/memory.h"
#include "linear/linear_search.h"
#include "run/saved_words.h"

#include <stdlib.h>

struct linear_run {
    struct method_setup setup;
    struct linear_search *search;
};

static void *create(const struct method_setup *setup)
{
    struct linear_run *run = allocate(1, sizeof *run);
    run->setup = *setup;
    return run;
}

static void destroy(void *state)
{
    linear_destroy(((struct linear_run *)state)->search);
    free(state);
}

static struct search_view view(const void *state)
{
    const struct linear_search *search = ((const struct linear_run *)state)->search;
    const struct champion *champion = linear_champion(search);
    return (struct search_view){.status = *linear_status(search),
                                .champions = {champion},
                                .exhausted = champion->found && champion->size.gates == 0,
                                .device_seconds = linear_device_seconds(search)};
}

static enum outcome prepare(void *state, const struct deadline *deadline, struct error *err)
{
    (void)deadline;
    struct linear_run *run = state;
    const struct method_setup *setup = &run->setup;
    run->search = linear_create(setup->machine->device, setup->machine->ranks,
                                (struct given_circuits){setup->from, &setup->record->netlist},
                                setup->settings, err);
    return run->search ? OUTCOME_DONE : OUTCOME_FAILED;
}

static bool restore(void *state, const struct resumption *saved, struct error *err)
{
    const struct linear_run *run = state;
    const struct checkpoint *record = run->setup.record;
    struct search_status counts;
    struct error unknown;
    if (!share_saved_words(&run->setup, saved, &counts) ||
        linear_restore(run->search, record->state, record->state_size / sizeof(uint32_t), &unknown))
        return true;
    if (!share_saved_champion(&run->setup, &unknown, saved->champions, err))
        return false;
    if (saved->champions->found)
        linear_offer(run->search, &saved->champions->circuit);
    linear_count_from(run->search, &counts);
    return true;
}

static enum outcome epoch(void *state, const struct deadline *deadline, struct error *err)
{
    return linear_epoch(((const struct linear_run *)state)->search, deadline, err);
}

static bool save(void *state, const char *path, const char *previous, struct failure *failure,
                 struct error *err)
{
    (void)err;
    const struct linear_run *run = state;
    size_t count = 0;
    uint32_t *words = linear_save(run->search, &count);
    if (ranks_self(run->setup.machine->ranks) == 0)
        save_words(run->setup.record, words, count, path, previous, failure);
    else
        free(words);
    return true;
}

const struct method linear_method = {.create = create,
                                     .destroy = destroy,
                                     .view = view,
                                     .prepare = prepare,
                                     .restore = restore,
                                     .epoch = epoch,
                                     .save = save};
